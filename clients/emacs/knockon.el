;;; knockon.el --- Show what a change would break  -*- lexical-binding: t; -*-

;; Version: 0.1.0
;; Package-Requires: ((emacs "29.1"))
;; Keywords: tools, languages
;; SPDX-License-Identifier: MIT

;;; Commentary:

;; `knockon-mode' shows who uses the symbol at point in ElDoc, lists
;; consumers and impact in xref buffers, and marks what an edit breaks
;; with Flymake.  It runs beside Eglot or lsp-mode, or alone.
;;
;;   (require 'knockon)
;;   (global-knockon-mode)
;;   (keymap-set knockon-mode-map "C-c k" knockon-command-map)

;;; Code:

(eval-and-compile
  (when (version< emacs-version "29.1")
    (error "Knockon needs Emacs 29.1 or later, and this is %s" emacs-version)))

(require 'eldoc)
(require 'knockon-connection)
(require 'knockon-edit)
(require 'knockon-flymake)
(require 'knockon-xref)

(defcustom knockon-file-regexp
  (rx "." (or "ts" "tsx" "mts" "cts" "js" "jsx" "mjs" "cjs" "vue" "svelte" "astro"
              "go" "c" "h" "cc" "cpp" "cxx" "c++" "C"
              "hh" "hpp" "hxx" "h++" "H" "inl" "ipp" "tcc" "tpp"
              "py" "pyi" "rb" "rake" "ru" "rs" "java" "kt" "cs" "lua" "swift" "php" "phtml")
      eos)
  "The files in which `global-knockon-mode' turns `knockon-mode' on."
  :type 'regexp
  :group 'knockon)

(defvar-local knockon--add-on nil
  "Non-nil if lsp-mode already shows knockon's hover and diagnostics here.")

;;;; ElDoc

(defun knockon-eldoc-function (callback &rest _)
  "Pass the impact summary of the symbol at point to CALLBACK."
  (when (and (knockon--live-p) (not knockon--add-on))
    (knockon--send-edits)
    (let ((buffer (current-buffer)))
      (cl-flet ((answer (&optional hover)
                  (when (buffer-live-p buffer)
                    (with-current-buffer buffer
                      (let ((summary (plist-get (plist-get hover :contents) :value)))
                        (funcall callback summary
                                 :echo (and summary (string-replace "\n" ". " summary))))))))
        ;; ElDoc holds the other sources' text until each has answered.
        (jsonrpc-async-request knockon--server :textDocument/hover (knockon--at-point)
                               :success-fn #'answer
                               :error-fn (lambda (_) (answer))
                               :timeout-fn #'answer
                               :timeout 2)))
    t))

;;;; The mode

(defvar-keymap knockon-mode-map
  :doc "The keymap of `knockon-mode'.  Bind `knockon-command-map' in it.")

(defun knockon--lighter ()
  "Return the mode line's text, which has the state of an index that is not ready."
  (let ((state (and knockon--server (knockon--state knockon--server))))
    (if (member state '(nil "ready")) " Knockon" (format " Knockon[%s]" state))))

(defun knockon--join ()
  "Add knockon to this buffer's ElDoc and Flymake.
Eglot replaces their settings when it starts and stops, so this runs again then."
  (add-hook 'eldoc-documentation-functions #'knockon-eldoc-function 50 t)
  (when (eq eldoc-documentation-strategy #'eldoc-documentation-default)
    (setq-local eldoc-documentation-strategy #'eldoc-documentation-compose))
  (eldoc-mode 1)
  (unless knockon--add-on
    (add-hook 'flymake-diagnostic-functions #'knockon-flymake-backend nil t)
    (if flymake-mode (flymake-start t) (flymake-mode 1))))

(defun knockon--leave ()
  "Close this buffer in the server, and take its diagnostics out of Flymake."
  (knockon--close)
  (knockon--report-buffer)
  (knockon--list-closed-files))

(defun knockon--reopen ()
  "Open this buffer afresh, after its file or its server has changed."
  (knockon--leave)
  (when buffer-file-name
    (knockon--open)
    (knockon--list-closed-files)))

(defconst knockon--hooks
  '((after-change-functions . knockon--send-edits-soon)
    (after-revert-hook . knockon--send-edits-soon)
    (after-set-visited-file-name-hook . knockon--reopen)
    (change-major-mode-hook . knockon--leave)
    (kill-buffer-hook . knockon--leave)
    (eglot-managed-mode-hook . knockon--join)
    (xref-backend-functions . knockon-xref-backend))
  "What `knockon-mode' adds to the hooks of a buffer.")

;;;###autoload
(define-minor-mode knockon-mode
  "Show who uses the symbol at point, and what your edits break."
  :lighter (:eval (knockon--lighter))
  :group 'knockon
  (cond
   (knockon-mode
    ;; The mode stays off if the server cannot be started.
    (setq knockon-mode nil)
    (when (or (not buffer-file-name) (file-remote-p buffer-file-name))
      (user-error "Knockon needs a buffer that visits a local file"))
    (unless (knockon--live-p) (knockon--reopen))
    (setq knockon-mode t)
    (pcase-dolist (`(,hook . ,function) knockon--hooks)
      (add-hook hook function nil t))
    (knockon--join))
   (t
    (knockon--leave)
    (setq knockon--report nil)
    (pcase-dolist (`(,hook . ,function) knockon--hooks)
      (remove-hook hook function t))
    (remove-hook 'eldoc-documentation-functions #'knockon-eldoc-function t)
    (remove-hook 'flymake-diagnostic-functions #'knockon-flymake-backend t))))

(defun knockon--turn-on ()
  "Turn `knockon-mode' on if this buffer is a source file of a local project."
  (when (and buffer-file-name
             (string-match-p knockon-file-regexp buffer-file-name)
             (not (file-remote-p buffer-file-name))
             (project-current))
    (condition-case failure
        (knockon-mode 1)
      (user-error (message "%s" (error-message-string failure))))))

;;;###autoload
(define-globalized-minor-mode global-knockon-mode knockon-mode knockon--turn-on
  :group 'knockon)

;;;; Commands

(defun knockon--ensure ()
  "Turn `knockon-mode' on, and start its server again if it has ended."
  (unless (and knockon-mode (knockon--live-p)) (knockon-mode 1)))

(defun knockon--target ()
  "Return the parameters for the symbol at point, or ask for one if there is none."
  (knockon--ensure)
  (if (thing-at-point 'symbol)
      (knockon--at-point)
    (list :target (completing-read "Symbol: " (knockon--symbol-table)))))

(defun knockon--depth (depth)
  "Return the parameters for the raw prefix argument DEPTH."
  (and depth (list :depth (prefix-numeric-value depth))))

;;;###autoload
(defun knockon-usages ()
  "List the consumers of the symbol at point, those under another name first."
  (interactive)
  (knockon--show "usages" (knockon--target)))

;;;###autoload
(defun knockon-impact (&optional depth)
  "List what a change to the symbol at point can break.
Follow consumers for DEPTH steps: the prefix argument, or else 3."
  (interactive "P")
  (knockon--show "impact" (append (knockon--target) (knockon--depth depth))))

;;;###autoload
(defun knockon-path (to)
  "List the shortest chains by which the symbol at point depends on TO.
Away from a symbol, start from this file."
  (interactive (progn (knockon--ensure)
                      (list (completing-read "Path to: " (knockon--symbol-table)))))
  (knockon--ensure)
  (knockon--show "path" (append (if (thing-at-point 'symbol) (knockon--at-point) (knockon--document))
                                (list :to to))))

;;;###autoload
(defun knockon-radius (&optional depth)
  "List the dependents and dependencies of this file.
Follow them for DEPTH steps: the prefix argument, or else 2."
  (interactive "P")
  (knockon--ensure)
  (knockon--show "radius" (append (knockon--document) (knockon--depth depth))))

;;;###autoload
(defun knockon-tests ()
  "List each test that reaches the symbol at point, nearest first."
  (interactive)
  (knockon--show "tests" (knockon--target)))

;;;###autoload
(defun knockon-flows (&optional all)
  "List the flows through this file, most critical first.
With the prefix argument ALL, list those of the whole project."
  (interactive "P")
  (knockon--ensure)
  (knockon--show "flows" (unless all (knockon--document))))

;;;###autoload
(defun knockon-diff (&optional base)
  "List the sites that broke and the symbols that changed since BASE.
BASE is `knockon-base', unless a prefix argument asks for a revision."
  (interactive (list (and current-prefix-arg (read-string "Since revision: "))))
  (knockon--ensure)
  (knockon--show "diff" (and base (list :base base))))

;;;###autoload
(defun knockon-fix ()
  "Finish the rename that is marked on this line, in all files."
  (interactive)
  (knockon--ensure)
  (knockon--fix))

;;;###autoload
(defun knockon-rename (name)
  "Give the symbol at point the new NAME, in all files."
  (interactive (progn (knockon--ensure)
                      (knockon--ask :textDocument/prepareRename (knockon--at-point))
                      (list (read-string "Rename to: " (thing-at-point 'symbol t)))))
  (knockon--ensure)
  (knockon--apply (knockon--ask :textDocument/rename
                                (append (knockon--at-point) (list :newName name)))))

(defvar-keymap knockon-command-map
  :doc "The commands of knockon, to bind under a prefix of your choice."
  "u" #'knockon-usages
  "i" #'knockon-impact
  "p" #'knockon-path
  "r" #'knockon-radius
  "t" #'knockon-tests
  "f" #'knockon-flows
  "d" #'knockon-diff
  "x" #'knockon-fix
  "n" #'knockon-rename)

(provide 'knockon)
;;; knockon.el ends here
