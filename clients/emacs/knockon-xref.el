;;; knockon-xref.el --- Consumers and impact in xref buffers  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: MIT

;;; Commentary:

;; Shows the server's listings with xref, and is the xref backend of a
;; buffer that has no main language server.

;;; Code:

(require 'xref)
(require 'knockon-connection)

;; A location of its own, since `xref-file-location' counts characters,
;; not UTF-16 units, and can only be grouped by its file.
(cl-defstruct (knockon--location (:constructor knockon--location (uri range group)))
  uri range group)

(cl-defmethod xref-location-marker ((location knockon--location))
  "Visit the file of LOCATION and return a marker there."
  (with-current-buffer (find-file-noselect (knockon--uri-file (knockon--location-uri location)))
    (copy-marker (knockon--point (plist-get (knockon--location-range location) :start)))))

(cl-defmethod xref-location-group ((location knockon--location))
  "Return the heading that LOCATION is listed under."
  (knockon--location-group location))

(cl-defmethod xref-location-line ((location knockon--location))
  "Return the line of LOCATION."
  (1+ (plist-get (plist-get (knockon--location-range location) :start) :line)))

(defun knockon--row-xref (row section)
  "Return an xref item for ROW, which is in the section titled SECTION."
  (cl-destructuring-bind (&key label note name file uri range &allow-other-keys) row
    (when-let* ((start (and name (let ((case-fold-search nil))
                                   (string-match (rx symbol-start (literal name) symbol-end)
                                                 label)))))
      (add-face-text-property start (+ start (length name)) 'xref-match nil label))
    (xref-make (if (string-empty-p note)
                   label
                 (concat label "  " (propertize note 'face 'shadow)))
               (knockon--location uri range (format "%s: %s" section file)))))

(defun knockon--listing-xrefs (listing)
  "Return the rows of LISTING as xref items."
  (cl-loop for section across (plist-get listing :sections)
           nconc (cl-loop for row across (plist-get section :rows)
                          collect (knockon--row-xref row (plist-get section :title)))))

(defun knockon--choose (candidates)
  "Ask for one of the symbols CANDIDATES, and return its id."
  (completing-read "Which symbol? "
                   (mapcar (lambda (symbol) (plist-get symbol :id)) candidates)
                   nil t))

(defun knockon--listing (name params)
  "Return the listing of the request NAME with PARAMS."
  (condition-case failure
      (knockon--request :knockon/list (cl-list* :of name params))
    (jsonrpc-error
     (let* ((details (cddr failure))
            (data (alist-get 'jsonrpc-error-data details))
            (key (intern (concat ":" (or (plist-get data :parameter) "target")))))
       (if-let* ((candidates (plist-get data :candidates)))
           (knockon--listing name (plist-put (copy-sequence params) key (knockon--choose candidates)))
         (user-error "%s" (alist-get 'jsonrpc-error-message details)))))))

(defun knockon--show (name params)
  "Show the listing of the request NAME with PARAMS in an xref buffer."
  (let* ((listing (knockon--listing name params))
         (xrefs (knockon--listing-xrefs listing))
         (source (current-buffer)))
    (when xrefs
      ;; The first call draws the buffer; later ones revert it.
      (xref-show-xrefs (lambda ()
                         (or (prog1 xrefs (setq xrefs nil))
                             (with-current-buffer source
                               (knockon--listing-xrefs (knockon--listing name params)))))
                       nil))
    (message "%s: %s" (plist-get listing :title) (plist-get listing :summary))))

;;;; The backend

(defun knockon-xref-backend ()
  "Return knockon's xref backend, unless a main server manages this buffer."
  (and (knockon--live-p)
       (not (bound-and-true-p eglot--managed-mode))
       (not (bound-and-true-p lsp-managed-mode))
       'knockon))

(cl-defmethod xref-backend-identifier-at-point ((_ (eql 'knockon)))
  "Return the name at point, with its place as a text property."
  (when-let* ((name (thing-at-point 'symbol t)))
    (propertize name 'knockon-params (knockon--at-point))))

(cl-defmethod xref-backend-identifier-completion-table ((_ (eql 'knockon)))
  "Return a table of the project's symbols."
  (knockon--symbol-table))

(defun knockon--search (query)
  "Return the symbols that match QUERY best."
  (unless (string-empty-p query)
    (plist-get (knockon--request :knockon/search (list :query query :limit 100)) :results)))

(defun knockon--symbol-table ()
  "Return a completion table of the names of the project's symbols."
  (completion-table-dynamic
   (lambda (query)
     (mapcar (lambda (symbol) (plist-get symbol :qualifiedName)) (knockon--search query)))
   t))

(cl-defmethod xref-backend-definitions ((_ (eql 'knockon)) identifier)
  "Return the declarations of IDENTIFIER."
  (mapcar (lambda (location)
            (let ((uri (plist-get location :uri)))
              (xref-make (substring-no-properties identifier)
                         (knockon--location uri (plist-get location :range)
                                            (knockon--uri-file uri)))))
          (if-let* ((params (get-text-property 0 'knockon-params identifier)))
              (knockon--request :textDocument/definition params)
            (cl-loop with name = (car (last (split-string identifier "\\.")))
                     for symbol across (knockon--request :workspace/symbol
                                                         (list :query identifier))
                     when (equal (plist-get symbol :name) name)
                     collect (plist-get symbol :location)))))

(cl-defmethod xref-backend-references ((_ (eql 'knockon)) identifier)
  "Return the consumers of IDENTIFIER."
  (knockon--listing-xrefs
   (knockon--listing "usages" (or (get-text-property 0 'knockon-params identifier)
                                  (list :target identifier)))))

(provide 'knockon-xref)
;;; knockon-xref.el ends here
