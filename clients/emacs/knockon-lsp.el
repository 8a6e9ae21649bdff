;;; knockon-lsp.el --- Knockon as an add-on server of lsp-mode  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: MIT

;;; Commentary:

;; Load this file to have lsp-mode start knockon beside the main server,
;; and show its hover, code lenses and diagnostics in the usual places.

;;; Code:

(require 'knockon)

(declare-function lsp-get "ext:lsp-protocol")
(declare-function lsp-register-client "ext:lsp-mode")
(declare-function lsp-stdio-connection "ext:lsp-mode")
(declare-function lsp-find-workspace "ext:lsp-mode")
(declare-function make-lsp-client "ext:lsp-mode")

(defun knockon-lsp--show-usages (command)
  "List the consumers that the code lens with COMMAND counts."
  (knockon--ensure)
  (knockon--show "usages"
                 (list :target (lsp-get (elt (lsp-get command :arguments) 0) :target))))

(defun knockon-lsp--take-over ()
  "Keep `knockon-mode' from repeating the add-on in this buffer."
  (when (setq knockon--add-on (and (lsp-find-workspace 'knockon buffer-file-name) t))
    (let ((knockon--server nil)) (knockon--report-buffer))
    (setq knockon--report nil)
    (remove-hook 'flymake-diagnostic-functions #'knockon-flymake-backend t)))

(defun knockon-lsp--table (key value)
  "Return a hash table in which the string KEY has VALUE."
  (let ((table (make-hash-table :test #'equal)))
    (puthash key value table)
    table))

(defun knockon-lsp--register ()
  "Register knockon with lsp-mode."
  (add-hook 'lsp-configure-hook #'knockon-lsp--take-over)
  (lsp-register-client
   (make-lsp-client
    :server-id 'knockon
    :add-on? t
    :new-connection (lsp-stdio-connection (lambda () knockon-command))
    :activation-fn (lambda (file _mode) (string-match-p knockon-file-regexp file))
    :initialization-options (lambda () (list :companion t :base knockon-base))
    :notification-handlers (knockon-lsp--table "knockon/didUpdate" #'ignore)
    :action-handlers (knockon-lsp--table "knockon.showUsages" #'knockon-lsp--show-usages))))

(with-eval-after-load 'lsp-mode (knockon-lsp--register))

(provide 'knockon-lsp)
;;; knockon-lsp.el ends here
