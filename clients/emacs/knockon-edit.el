;;; knockon-edit.el --- Rename, and finish a rename  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: MIT

;;; Commentary:

;; Asks the server for edits and makes them.  Files that were closed are
;; visited, and no buffer is saved.

;;; Code:

(require 'knockon-connection)

(defun knockon--ask (method params)
  "Return the server's answer to METHOD with PARAMS, or say why it refuses."
  (condition-case failure
      (knockon--request method params)
    (jsonrpc-error (user-error "%s" (alist-get 'jsonrpc-error-message (cddr failure))))))

(defun knockon--apply (edit)
  "Make the LSP workspace EDIT, unless one of its buffers is read-only."
  (let ((files (cl-loop for (uri edits) on (plist-get edit :changes) by #'cddr
                        collect (cons (find-file-noselect
                                       (knockon--uri-file (substring (symbol-name uri) 1)))
                                      edits))))
    (pcase-dolist (`(,buffer . ,_) files)
      (with-current-buffer buffer (barf-if-buffer-read-only)))
    (pcase-dolist (`(,buffer . ,edits) files)
      (with-current-buffer buffer
        (without-restriction
          (save-excursion
            ;; They come in order, and each moves those after it.
            (dolist (each (reverse (append edits nil)))
              (let ((range (plist-get each :range)))
                (delete-region (goto-char (knockon--point (plist-get range :start)))
                               (knockon--point (plist-get range :end)))
                (insert (plist-get each :newText))))))))
    (knockon--send-edits)))

(defun knockon--fix ()
  "Apply the quick fix of this line."
  (let* ((position (knockon--position))
         (params (append (knockon--document)
                         (list :range (list :start position :end position)
                               :context (list :diagnostics []))))
         (fixes (mapcar (lambda (action) (cons (plist-get action :title) (plist-get action :edit)))
                        (knockon--ask :textDocument/codeAction params)))
         (title (cond ((cdr fixes) (completing-read "Fix: " fixes nil t))
                      (fixes (caar fixes))
                      (t (user-error "No rename is unfinished on this line")))))
    (knockon--apply (cdr (assoc title fixes)))
    (message "%s" title)))

(provide 'knockon-edit)
;;; knockon-edit.el ends here
