;;; knockon-connection.el --- The link to the knockon server  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: MIT

;;; Commentary:

;; Eglot runs one server for each buffer, so knockon has a JSON-RPC
;; connection of its own for each project.  This file starts it, keeps
;; the server's copy of each buffer current, and converts positions.

;;; Code:

(require 'cl-lib)
(require 'jsonrpc)
(require 'project)
(require 'url-util)

(defgroup knockon nil
  "Show what a change would break."
  :group 'tools
  :prefix "knockon-")

(defcustom knockon-command '("knockon" "lsp" "--stdio")
  "The program and arguments that start the server."
  :type '(repeat string)
  :risky t)

(defcustom knockon-base ""
  "The revision that breakage is measured against, when a server starts.
The empty string stands for the merge base with the default branch."
  :type 'string)

(defcustom knockon-full-hover nil
  "Non-nil gives each figure of the summary a line, when a server starts."
  :type 'boolean)

(defcustom knockon-idle-delay 0.3
  "Seconds of idle time after which edits are sent to the server."
  :type 'number)

(defconst knockon--patience 3600
  "Seconds to wait for an answer, which may need a first index.")

(defconst knockon--linger 10
  "Seconds that a server outlives its last buffer.
Reverting a buffer or changing its mode closes it for a moment.")

(defvar knockon--notification-functions nil
  "Functions called with the connection, method and parameters of each.")

(defvar knockon--shutdown-functions nil
  "Functions called with a connection that has ended.")

(defclass knockon--connection (jsonrpc-process-connection)
  ((root :initarg :root :reader knockon--root)
   (state :initform "indexing" :accessor knockon--state)
   (buffers :initform nil :accessor knockon--buffers))
  "The server of one project.")

(defvar knockon--connections nil
  "The running connections.")

(defvar-local knockon--server nil
  "The connection that has this buffer open.")

(defvar-local knockon--uri nil
  "The URI under which the server has this buffer.")

(defvar-local knockon--sent-tick nil
  "The value of `buffer-chars-modified-tick' that the server has seen.")

(defvar knockon--timer nil
  "The timer that will send edits.")

;;;; Files and positions

(defun knockon--file-uri (file)
  "Return the URI of FILE."
  (let ((path (expand-file-name file))
        (allowed (copy-sequence url-path-allowed-chars)))
    (aset allowed ?% nil)
    (concat (if (string-prefix-p "/" path) "file://" "file:///")
            (url-hexify-string path allowed))))

(defun knockon--uri-file (uri)
  "Return the file that URI names."
  (let ((path (decode-coding-string
               (url-unhex-string (string-remove-prefix "file://" uri) t)
               'utf-8-unix)))
    (if (eq system-type 'windows-nt) (string-remove-prefix "/" path) path)))

(defun knockon--units (char)
  "Return how many UTF-16 code units CHAR takes."
  (if (<= #x10000 char #x10ffff) 2 1))

(defun knockon--position ()
  "Return point as an LSP position."
  (save-restriction
    (widen)
    (list :line (1- (line-number-at-pos))
          :character (cl-loop for at from (pos-bol) below (point)
                              sum (knockon--units (char-after at))))))

(defun knockon--point (position)
  "Return the place in this buffer of the LSP POSITION."
  (save-excursion
    (save-restriction
      (widen)
      (goto-char (point-min))
      (forward-line (plist-get position :line))
      (let ((left (plist-get position :character)))
        (while (and (> left 0) (not (eolp)))
          (cl-decf left (knockon--units (char-after)))
          (forward-char)))
      (point))))

(defun knockon--document ()
  "Return the parameters that name this buffer."
  (list :textDocument (list :uri knockon--uri)))

(defun knockon--at-point ()
  "Return the parameters that name point."
  (append (knockon--document) (list :position (knockon--position))))

;;;; Connections

(defun knockon--notified (server method params)
  "Handle the notification METHOD with PARAMS from SERVER."
  (pcase method
    ('window/showMessage (message "%s" (plist-get params :message)))
    ('knockon/didUpdate
     (setf (knockon--state server) (plist-get params :state))
     (force-mode-line-update t)))
  (run-hook-with-args 'knockon--notification-functions server method params))

(defun knockon--ended (server)
  "Forget SERVER, whose process has ended."
  (setq knockon--connections (delq server knockon--connections))
  (setf (knockon--state server) "stopped")
  (run-hook-with-args 'knockon--shutdown-functions server))

(defun knockon--start (root)
  "Start and return a connection for the directory ROOT."
  (let ((program (executable-find (car knockon-command)))
        ;; Connections of one name share buffers, which the first to end kills.
        (name (symbol-name (gensym "knockon-"))))
    (unless program
      (user-error "Cannot find `%s'.  Run `%s' with the git URL of knockon"
                  (car knockon-command) "npm install --global"))
    (let ((server (knockon--connection
                   :name name :root root
                   :notification-dispatcher #'knockon--notified
                   :on-shutdown #'knockon--ended
                   :process (lambda ()
                              (make-process
                               :name name
                               :command (cons program (cdr knockon-command))
                               :connection-type 'pipe
                               :coding 'utf-8-emacs-unix
                               :noquery t
                               :stderr (get-buffer-create
                                        (format "*%s stderr*" name)))))))
      ;; The server takes messages in order, so there is no need to keep
      ;; Emacs waiting for this answer.
      (jsonrpc-async-request
       server :initialize
       (list :processId (emacs-pid)
             :rootUri (knockon--file-uri root)
             :initializationOptions (list :base knockon-base
                                          :fullHover (if knockon-full-hover t :json-false))
             :capabilities '(:textDocument (:hover (:contentFormat ["plaintext"]))))
       :success-fn #'ignore :timeout knockon--patience)
      (jsonrpc-notify server :initialized (make-hash-table))
      (push server knockon--connections)
      server)))

(defun knockon--stop-if-unused (server)
  "End SERVER, unless it has a buffer open."
  (when (and (memq server knockon--connections) (not (knockon--buffers server)))
    (setq knockon--connections (delq server knockon--connections))
    (jsonrpc-async-request server :shutdown nil
                           :success-fn (lambda (_) (jsonrpc-notify server :exit nil)))))

;;;; Buffers

(defun knockon--text ()
  "Return all the text of this buffer, and note that it is being sent."
  (setq knockon--sent-tick (buffer-chars-modified-tick))
  (save-restriction
    (widen)
    ;; Raw bytes have no spelling in JSON.
    (replace-regexp-in-string
     "[\x3fff80-\x3fffff]" "\ufffd"
     (buffer-substring-no-properties (point-min) (point-max)) t t)))

(defun knockon--live-p ()
  "Return non-nil if a running server has this buffer open."
  (and knockon--server (jsonrpc-running-p knockon--server)))

(defun knockon--open ()
  "Open this buffer in the server of its project, starting that if need be."
  (let* ((project (project-current))
         (root (expand-file-name (if project (project-root project) default-directory))))
    (setq knockon--server (or (cl-find root knockon--connections
                                       :key #'knockon--root :test #'equal)
                              (knockon--start root))
          knockon--uri (knockon--file-uri buffer-file-name))
    (push (current-buffer) (knockon--buffers knockon--server))
    (jsonrpc-notify knockon--server :textDocument/didOpen
                    (list :textDocument
                          (list :uri knockon--uri
                                :languageId (or (file-name-extension buffer-file-name) "")
                                :version (buffer-chars-modified-tick)
                                :text (knockon--text))))))

(defun knockon--close ()
  "Close this buffer in its server, and stop a server that has no other."
  (when-let* ((server knockon--server))
    (when (knockon--live-p)
      (jsonrpc-notify server :textDocument/didClose (knockon--document)))
    (setq knockon--server nil)
    (unless (setf (knockon--buffers server)
                  (delq (current-buffer) (knockon--buffers server)))
      (run-with-timer knockon--linger nil #'knockon--stop-if-unused server))))

(defun knockon--send-edits ()
  "Send each buffer that has changed to its server."
  (dolist (server knockon--connections)
    (dolist (buffer (knockon--buffers server))
      (with-current-buffer buffer
        (unless (eql knockon--sent-tick (buffer-chars-modified-tick))
          (jsonrpc-notify server :textDocument/didChange
                          (list :textDocument (list :uri knockon--uri
                                                    :version (buffer-chars-modified-tick))
                                :contentChanges (vector (list :text (knockon--text))))))))))

(defun knockon--send-edits-soon (&rest _)
  "Send the edits once Emacs is idle."
  (when knockon--timer (cancel-timer knockon--timer))
  (setq knockon--timer (run-with-idle-timer knockon-idle-delay nil #'knockon--send-edits)))

(defun knockon--request (method params)
  "Return the server's answer to METHOD with PARAMS.
Wait for as long as indexing takes, or until the user quits."
  (knockon--send-edits)
  (jsonrpc-request knockon--server method params :timeout knockon--patience))

(provide 'knockon-connection)
;;; knockon-connection.el ends here
