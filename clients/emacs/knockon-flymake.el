;;; knockon-flymake.el --- Breakage in Flymake  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: MIT

;;; Commentary:

;; The server pushes the sites that edits have broken.  Those in buffers
;; go to a Flymake backend, and those in other files to the list of
;; `flymake-show-project-diagnostics'.

;;; Code:

(require 'flymake)
(require 'knockon-connection)

(defvar knockon--published nil
  "A list of (FILE SERVER . DIAGNOSTICS), as the servers sent them.")

(defvar knockon--listed nil
  "The elements of `flymake-list-only-diagnostics' that are knockon's.")

(defvar-local knockon--report nil
  "The function that Flymake last gave to report with.")

(defun knockon--diagnostic (locus beg end diagnostic)
  "Make a Flymake diagnostic in LOCUS from BEG to END of the LSP DIAGNOSTIC."
  (flymake-make-diagnostic locus beg end
                           (if (eql (plist-get diagnostic :severity) 1) :error :warning)
                           (concat "knockon: " (plist-get diagnostic :message))))

(defun knockon--report-buffer ()
  "Give Flymake the diagnostics of this buffer, in place of the earlier ones."
  (when (and knockon--report flymake-mode)
    (save-restriction
      (widen)
      (funcall knockon--report
               (mapcar (lambda (diagnostic)
                         (let ((range (plist-get diagnostic :range)))
                           (knockon--diagnostic (current-buffer)
                                                (knockon--point (plist-get range :start))
                                                (knockon--point (plist-get range :end))
                                                diagnostic)))
                       (and knockon--server
                            (cddr (assoc (knockon--uri-file knockon--uri) knockon--published))))
               :region (cons (point-min) (point-max))))))

(defun knockon--list-closed-files ()
  "Put the diagnostics of files that no server has open in the project's list."
  (let ((others (cl-set-difference flymake-list-only-diagnostics knockon--listed)))
    (setq knockon--listed
          (cl-loop for (file server . diagnostics) in knockon--published
                   unless (memq (get-file-buffer file) (knockon--buffers server))
                   collect (cons file (mapcar (apply-partially #'knockon--file-diagnostic file)
                                              diagnostics)))
          flymake-list-only-diagnostics (append others knockon--listed))))

(defun knockon--file-diagnostic (file diagnostic)
  "Make a Flymake diagnostic in the closed FILE of the LSP DIAGNOSTIC."
  (let ((start (plist-get (plist-get diagnostic :range) :start)))
    (knockon--diagnostic file
                         (cons (1+ (plist-get start :line)) (1+ (plist-get start :character)))
                         nil diagnostic)))

(defun knockon--publish (server file diagnostics)
  "Show the list DIAGNOSTICS, which SERVER has for FILE."
  (setf (alist-get file knockon--published nil t #'equal)
        (and diagnostics (cons server diagnostics)))
  (knockon--list-closed-files)
  (when-let* ((buffer (get-file-buffer file)))
    (with-current-buffer buffer (knockon--report-buffer))))

(defun knockon--take-diagnostics (server method params)
  "Show the diagnostics in PARAMS from SERVER, if METHOD publishes some."
  (when (eq method 'textDocument/publishDiagnostics)
    (knockon--publish server
                      (knockon--uri-file (plist-get params :uri))
                      (append (plist-get params :diagnostics) nil))))

(defun knockon--drop-diagnostics (server)
  "Remove the diagnostics of SERVER, which has ended."
  (pcase-dolist (`(,file ,owner . ,_) (copy-sequence knockon--published))
    (when (eq owner server) (knockon--publish server file nil))))

(defun knockon-flymake-backend (report &rest _)
  "Call REPORT with the sites that edits have broken, now and as they change."
  (setq knockon--report report)
  (knockon--report-buffer))

(add-hook 'knockon--notification-functions #'knockon--take-diagnostics)
(add-hook 'knockon--shutdown-functions #'knockon--drop-diagnostics)

(provide 'knockon-flymake)
;;; knockon-flymake.el ends here
