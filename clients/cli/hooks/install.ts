// Puts the gate into git's pre-commit hook, and takes it out again. A shell script that is already
// there gets a marked block after its first line. Any other hook is set aside, and run after the gate.
import fs from 'node:fs';
import path from 'node:path';
import { UserError } from '../../../server/model/errors.ts';
import { git } from '../../../server/workspace/git.ts';

const BEGIN = '# >>> knockon (remove with `knockon hook uninstall`)';
const END = '# <<< knockon';
const BLOCK = /^# >>> knockon.*\n[^]*?^# <<< knockon\n/m;
const SHELL = /^#!.*\b(?:ba|da|k|z)?sh\b.*\n/;
const SET_ASIDE = '.before-knockon';
const WRAPPER = {
  head: '#!/bin/sh\n# Written by knockon.\n',
  tail: `if [ -x "$0${SET_ASIDE}" ]; then exec "$0${SET_ASIDE}" "$@"; fi\n`,
};

const quote = (word: string): string => `'${word.replaceAll("'", `'\\''`)}'`;
const forShell = (file: string): string => quote(file.replaceAll(path.sep, '/'));

/** Only exit code 1 blocks, so a knockon that is missing or cannot run never stands in the way of a commit. */
function blockFor(prefix: string): string {
  const [node, script] = [forShell(process.execPath), forShell(fs.realpathSync(process.argv[1]!))];
  const run = `hook run pre-commit --root ${quote(`./${prefix}`)} || [ $? -ne 1 ] || exit 1`;
  const lines = [
    BEGIN,
    `if [ -x ${node} ] && [ -f ${script} ]; then`,
    `  ${node} ${script} ${run}`,
    'elif command -v knockon >/dev/null 2>&1; then',
    `  knockon ${run}`,
    'else',
    '  echo "knockon was not found, so this commit is not checked" >&2',
    'fi',
    END,
  ];
  return `${lines.join('\n')}\n`;
}

const revParse = async (root: string, flag: string): Promise<string> =>
  (await git(root, ['rev-parse', flag])).toString().replace(/\n$/, '');

/** `git` overrides core.hooksPath on its command line, so the setting of that scope is passed over. */
async function hookFile(root: string): Promise<string> {
  const top = await revParse(root, '--show-toplevel');
  const settings = await git(root, ['config', '-z', '--show-scope', '--type=path', '--get-all', 'core.hooksPath']);
  const fields = settings.toString().split('\0');
  const custom = fields.findLast((_, index) => index % 2 === 1 && fields[index - 1] !== 'command');
  const dir = custom
    ? path.resolve(top, custom)
    : path.resolve(root, await revParse(root, '--git-common-dir'), 'hooks');
  if (fs.statSync(dir, { throwIfNoEntry: false })?.isDirectory() === false)
    throw new UserError(`hooks are switched off: ${dir} is not a directory`);
  return path.join(dir, 'pre-commit');
}

// Latin-1 keeps every byte of someone else's script as it was.
const readHook = (file: string): string => (fs.existsSync(file) ? fs.readFileSync(file, 'latin1') : '');
const writeHook = (file: string, text: string): void =>
  fs.writeFileSync(file, text, { encoding: 'latin1', mode: 0o755 });

export async function installHook(root: string): Promise<{ file: string; changed: boolean }> {
  const file = await hookFile(root);
  const block = Buffer.from(blockFor(await revParse(root, '--show-prefix'))).toString('latin1');
  const stats = fs.lstatSync(file, { throwIfNoEntry: false });
  const text = readHook(file);
  const isLive = stats?.isFile() && (process.platform === 'win32' || (stats.mode & 0o100) !== 0);
  if (text.includes(block)) return { file, changed: false };
  let edited = WRAPPER.head + block + WRAPPER.tail;
  if (BLOCK.test(text)) edited = text.replace(BLOCK, () => block);
  else if (isLive && SHELL.test(text)) edited = text.replace(SHELL, (line) => line + block);
  else {
    if (stats && fs.existsSync(file + SET_ASIDE)) throw new UserError(`${file + SET_ASIDE} is in the way`);
    if (stats) fs.renameSync(file, file + SET_ASIDE);
    fs.mkdirSync(path.dirname(file), { recursive: true });
  }
  writeHook(file, edited);
  return { file, changed: true };
}

export async function uninstallHook(root: string): Promise<{ file: string; changed: boolean }> {
  const file = await hookFile(root);
  const text = readHook(file);
  if (!BLOCK.test(text)) return { file, changed: false };
  const rest = text.replace(BLOCK, '');
  if (rest !== WRAPPER.head + WRAPPER.tail) writeHook(file, rest);
  else if (fs.lstatSync(file + SET_ASIDE, { throwIfNoEntry: false })) fs.renameSync(file + SET_ASIDE, file);
  else fs.rmSync(file);
  return { file, changed: true };
}
