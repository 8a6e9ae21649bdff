// The Emacs package in a batch Emacs, against the real daemon.
import fs from 'node:fs';
import path from 'node:path';
import { expect, inject, it } from 'vitest';
import { CLIENTS, program, runScript } from './programs.ts';
import { editorRepo } from './project.ts';

const PACKAGE = path.join(CLIENTS, 'emacs');
const emacs = program('emacs');
const repo = editorRepo();

// The recipe of the manual. Nothing is asked of a package archive.
const manual = fs.readFileSync(path.join(CLIENTS, '../docs/editors.md'), 'utf8');
const recipe = /^\(use-package knockon[^`]*/m.exec(manual)[0].replace(/https:[^"]*/, inject('url'));
const init = path.join(repo.scratch, 'init.el');
fs.writeFileSync(init, `(setq package-archives nil create-lockfiles nil)\n(package-initialize)\n${recipe}`);

function run(forms) {
  const options = ['-Q', '--batch', '-l', init, '-l', path.join(import.meta.dirname, 'emacs.el')];
  return runScript(repo, emacs, [...options, '--eval', `(run '(progn ${forms}))`]);
}

it('says that an Emacs is too old', async () => {
  const load = `(let ((emacs-version "28.2")) (load "${path.join(PACKAGE, 'knockon.el')}"))`;
  expect(await run(`(condition-case failure ${load} (error (cadr failure)))`)).toContain('needs Emacs 29.1');
});

it.each(fs.readdirSync(PACKAGE).filter((file) => file.endsWith('.el')))(
  '%s compiles and passes checkdoc',
  async (file) => {
    expect(await run(`(require 'bytecomp) (lint "${path.join(PACKAGE, file)}")`)).toEqual([]);
  },
);

it('shows the summary in ElDoc', async () => {
  const text = await run(`(visit "src/mail é.ts" "Account) {") (documentation-with "consumers")`);
  expect(text).toMatch(/User: \d consumers, \d sites in \d files. \d renamed, as Account/);
});

it('lists a consumer behind an alias first, and goes to it', async () => {
  const { lines, reached } = await run(`
    (visit "src/user.ts" "User")
    (list :lines (listed 'knockon-usages)
          :reached (with-current-buffer xref-buffer-name
                     (search-forward "function send")
                     (xref-goto-xref)
                     (with-current-buffer "mail é.ts" (buffer-substring (point) (pos-eol)))))`);
  expect(lines[0]).toMatch(/^Under another name: /);
  expect(lines).toContainEqual(expect.stringMatching(/4: ?export function send.* as Account$/));
  expect(reached).toBe('Account) {');
});

it('marks what an unsaved rename breaks, in closed files too, until it is undone', async () => {
  const { closed, open } = await run(`
    (visit "src/mail é.ts" "greet")
    (visit "src/user.ts" "greet")
    (insert "re")
    (visit "src/mail é.ts" "greet")
    (flymake-start)
    (prog1 (list :open (vconcat (eventually "breakage" #'marked))
                 :closed (eventually "a closed file"
                                     (lambda () (cl-loop for (file) in flymake-list-only-diagnostics
                                                         thereis (file-name-nondirectory file)))))
      (with-current-buffer "user.ts" (delete-char -2))
      (eventually "no breakage" (lambda () (not (or (marked) flymake-list-only-diagnostics)))))`);
  expect(open).toEqual(Array(2).fill('greet: knockon: greet was renamed to regreet'));
  expect(closed).toBe('user.test.ts');
});

it('finishes a rename with the quick fix, and renames', async () => {
  const { fixed, renamed } = await run(`
    (visit "src/user.ts" "greet")
    (insert "re")
    (flymake-start)
    (eventually "breakage" #'marked)
    (press 'knockon-fix)
    (eventually "no breakage" (lambda () (not (or (marked) flymake-list-only-diagnostics))))
    (list :fixed (with-current-buffer "mail é.ts" (buffer-string))
          :renamed (progn (knockon-rename "hail") (with-current-buffer "mail é.ts" (buffer-string))))`);
  const mail = fs.readFileSync(repo.path('src/mail é.ts'), 'utf8');
  expect([fixed, renamed]).toEqual([mail.replaceAll('greet', 'regreet'), mail.replaceAll('greet', 'hail')]);
});

it('lists a path', async () => {
  const lines = await run(`(visit "src/mail é.ts" "main") (listed (lambda () (interactive) (knockon-path "greet")))`);
  expect(lines[0]).toBe('main → send → greet: src/mail é.ts');
});

it('has the other commands', async () => {
  const lists = await run(`
    (visit "src/user.ts" "greet")
    (list :impact (listed 'knockon-impact) :radius (listed 'knockon-radius)
          :tests (listed 'knockon-tests) :flows (listed 'knockon-flows)
          :diff (progn (insert "re") (listed 'knockon-diff)))`);
  expect(lists.impact).toContain('Depth 2: src/mail é.ts');
  expect(lists.radius).toContain('Dependents: src/mail é.ts');
  expect(lists.tests).toEqual(['Tests: src/user.test.ts', expect.stringContaining('greets')]);
  expect(lists.flows).toContainEqual(expect.stringContaining('main'));
  expect(lists.diff[0]).toBe('Broken: src/mail é.ts');
});

it('is the xref backend where there is no other server', async () => {
  const { references, definition } = await run(`
    (visit "src/mail é.ts" "Account) {")
    (list :references (listed 'xref-find-references)
          :definition (progn (press 'xref-find-definitions) (buffer-substring (point) (pos-eol))))`);
  expect(references).toContain('Direct: src/user.ts');
  expect(definition).toBe('User {');
});

it('runs beside Eglot and gopls', async () => {
  const { text, references, backends } = await run(`
    (require 'eglot)
    (define-derived-mode go-mode prog-mode "Go")
    (add-to-list 'auto-mode-alist (cons (rx ".go" eos) 'go-mode))
    (visit "cart.go" "Cart struct")
    (let ((eglot-sync-connect t) (eglot-connect-timeout 120))
      (eglot '(go-mode) (project-current) 'eglot-lsp-server '("gopls") '("go")))
    (list :text (documentation-with "about to be bought" "consumers")
          :references (listed 'xref-find-references)
          :backends (format "%s" flymake-diagnostic-functions))`);
  expect(text).toContain('renamed, as Basket');
  expect(references.map((line) => line.trim().split(':')[0])).toEqual(['cart.go', '4', '6', 'pay.go', '3']);
  expect(backends).toContain('knockon-flymake-backend');
  expect(backends).toContain('eglot-flymake-backend');
});

it('starts the server again after it has ended', async () => {
  const lines = await run(`
    (visit "src/user.ts" "greet")
    (delete-process (jsonrpc--process knockon--server))
    (listed 'knockon-usages)`);
  expect(lines).toContain('Direct: src/user.test.ts');
});

it('says how to install a missing server, and stays off', async () => {
  const { message, isOn } = await run(`
    (setq knockon-command '("no-such-knockon"))
    (visit "src/user.ts" "User")
    (list :message (condition-case failure (knockon-usages) (user-error (cadr failure)))
          :isOn (or knockon-mode :false))`);
  expect(message).toContain('npm install --global');
  expect(isOn).toBe(false);
});
