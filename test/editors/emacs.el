;;; emacs.el --- Helpers for the tests in emacs.test.ts  -*- lexical-binding: t; -*-

(require 'cl-lib)

(defun run (form)
  "Evaluate FORM and record its value."
  (let ((json (json-serialize (eval form t)))
        (coding-system-for-write 'utf-8-unix))
    (write-region json nil (getenv "RESULT") nil 'quiet)))

(defun eventually (what probe)
  "Wait for PROBE to return non-nil, and return that.  WHAT names it."
  (let ((deadline (+ (float-time) (/ (string-to-number (getenv "PATIENCE_MS")) 1000))))
    (cl-loop thereis (funcall probe)
             when (> (float-time) deadline) do (error "Never saw %s" what)
             do (accept-process-output nil 0.05)
             ;; Emacs is never idle in batch mode.
             (mapc #'timer-event-handler (copy-sequence timer-idle-list)))))

(defun visit (file text)
  "Visit FILE of the repository, with point at TEXT."
  (find-file (expand-file-name file command-line-default-directory))
  (goto-char (point-min))
  (let ((case-fold-search nil)) (search-forward text))
  (goto-char (match-beginning 0)))

(defun documentation-with (&rest texts)
  "Ask ElDoc until what it would display has all TEXTS, and return that."
  (let ((shown ""))
    (setq-local eldoc-display-functions
                (list (lambda (docs _) (setq shown (mapconcat #'car docs "\n")))))
    (eventually "the documentation"
                (lambda ()
                  (eldoc-print-current-symbol-info t)
                  (cl-loop repeat 20
                           thereis (and (seq-every-p (lambda (text) (string-search text shown)) texts)
                                        shown)
                           do (accept-process-output nil 0.05))))))

(defun press (command)
  "Call COMMAND as a key would, taking the default at any prompt."
  (let ((this-command command)
        (xref-prompt-for-identifier nil))
    (call-interactively command)))

(defun listed (command)
  "Call COMMAND, and return the lines of the xref buffer."
  (save-current-buffer
    (save-window-excursion
      (press command)
      (with-current-buffer xref-buffer-name
        (vconcat (split-string (buffer-string) "\n" t))))))

(defun marked ()
  "Return the text that Flymake marks in this buffer, each with its message."
  (mapcar (lambda (diagnostic)
            (format "%s: %s"
                    (buffer-substring (flymake-diagnostic-beg diagnostic) (flymake-diagnostic-end diagnostic))
                    (flymake-diagnostic-text diagnostic)))
          (flymake-diagnostics)))

(defun lint (file)
  "Return what the byte compiler and checkdoc have to say about FILE."
  (require 'checkdoc)
  (defvar byte-compile-dest-file-function)
  (defvar byte-compile-log-warning-function)
  (defvar checkdoc-create-error-function)
  (let* ((faults nil)
         (note (lambda (text &rest _) (push (format "%s: %s" (file-name-nondirectory file) text) faults) nil)))
    (let ((byte-compile-dest-file-function (lambda (_) (concat (getenv "RESULT") ".elc")))
          (byte-compile-log-warning-function note)
          (checkdoc-create-error-function note))
      (byte-compile-file file)
      (checkdoc-file file))
    (vconcat faults)))
