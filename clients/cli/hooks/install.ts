// Puts the gate into git's pre-commit hook, and takes it out again. A shell script that is already there gets a marked
// block for each root, after its first line. Any other hook is set aside, and run after the gate.
import fs from 'node:fs';
import path from 'node:path';
import { UserError } from '../../../server/model/errors.ts';
import { git } from '../../../server/workspace/git.ts';
import { pathInside, realPath } from '../../../server/workspace/root.ts';

const BEGIN = '# >>> knockon (remove with `knockon hook uninstall`)';
const END = '# <<< knockon';
const BLOCKS = /^# >>> knockon[^]*?^# <<< knockon\r?\n/gm;
const SHELL = /^#!.*\b(?:ba|da|k|z)?sh\b.*\n/;
const SET_ASIDE = '.before-knockon';
const WRAPPER = {
  head: '#!/bin/sh\n# Written by knockon.\n',
  tail: `if [ -x "$0${SET_ASIDE}" ]; then exec "$0${SET_ASIDE}" "$@"; fi\n`,
};

const quote = (word: string): string => `'${word.replaceAll("'", `'\\''`)}'`;
const forShell = (file: string): string => quote(file.replaceAll(path.sep, '/'));

const asLatin1 = (text: string): string => Buffer.from(text).toString('latin1');

const gateFor = (prefix: string): string => `hook run pre-commit --root ${quote(`./${prefix}`)} ||`;

/** Only exit code 1 blocks, so a knockon that is missing or cannot run never stands in the way of a commit. */
function blockFor({ prefix, isPrivate }: Hook): string {
  const [node, script] = [forShell(process.execPath), forShell(fs.realpathSync(process.argv[1]!))];
  const run = `${gateFor(prefix)} [ $? -ne 1 ] || exit 1`;
  // A git client with a window often lacks the user's PATH.
  const thisCopy = isPrivate ? [`if [ -x ${node} ] && [ -f ${script} ]; then`, `  ${node} ${script} ${run}`] : [];
  const lines = [
    BEGIN,
    ...thisCopy,
    `${isPrivate ? 'elif' : 'if'} command -v knockon >/dev/null 2>&1; then`,
    `  knockon ${run}`,
    'else',
    '  echo "knockon was not found, so this commit is not checked" >&2',
    'fi',
    END,
  ];
  return asLatin1(`${lines.join('\n')}\n`);
}

const blockIn = (text: string, { prefix }: Hook): string | undefined =>
  text.match(BLOCKS)?.find((block) => block.includes(asLatin1(gateFor(prefix))));

interface Hook {
  file: string;
  /** Under Husky: the hook that git runs, which Husky writes anew at each install, and which runs `file` with sh. */
  generated?: string;
  /** The root, from the top of the work tree. */
  prefix: string;
  /** In the git directory, so that no commit can hold it. */
  isPrivate: boolean;
  /** It runs in the user's other repositories too. */
  isGlobal: boolean;
}

const revParse = async (root: string, flag: string): Promise<string> =>
  (await git(root, ['rev-parse', flag])).toString().replace(/\n$/, '');

async function findHook(root: string): Promise<Hook> {
  const top = await revParse(root, '--show-toplevel');
  const gitDir = path.resolve(root, await revParse(root, '--git-common-dir'));
  const settings = await git(root, ['config', '-z', '--show-scope', '--type=path', '--get-all', 'core.hooksPath']);
  const fields = settings.toString().split('\0');
  // `git` overrides core.hooksPath on its command line, so the setting of that scope is passed over.
  const at = fields.findLastIndex((_, index) => index % 2 === 1 && fields[index - 1] !== 'command');
  const [scope, custom] = [fields[at - 1], fields[at]];
  const dir = custom ? path.resolve(top, custom) : path.join(gitDir, 'hooks');
  if (fs.statSync(dir, { throwIfNoEntry: false })?.isDirectory() === false)
    throw new UserError(`hooks are switched off: ${dir} is not a directory`);
  const isIn = (outer: string) => pathInside(realPath(outer)!, realPath(dir) ?? dir) !== undefined;
  const isHusky =
    path.basename(dir) === '_' && (path.basename(path.dirname(dir)) === '.husky' || fs.existsSync(path.join(dir, 'h')));
  return {
    file: path.join(isHusky ? path.dirname(dir) : dir, 'pre-commit'),
    generated: isHusky ? path.join(dir, 'pre-commit') : undefined,
    prefix: await revParse(root, '--show-prefix'),
    isPrivate: isIn(gitDir),
    isGlobal: (scope === 'global' || scope === 'system') && !isIn(top) && !isIn(gitDir),
  };
}

// Latin-1 keeps every byte of someone else's script as it was.
const readHook = (file: string): string => (fs.existsSync(file) ? fs.readFileSync(file, 'latin1') : '');
const writeHook = (file: string, text: string): void =>
  fs.writeFileSync(file, text, { encoding: 'latin1', mode: 0o755 });

export interface HookChange {
  file: string;
  changed: boolean;
}

function refuseGlobal({ file, prefix }: Hook, isAsked: boolean): void {
  const cause = `${file} is the hook of all your repositories (core.hooksPath)`;
  if (prefix !== '') throw new UserError(`${cause}, so it cannot gate one folder of this one`);
  if (!isAsked) throw new UserError(`${cause}: pass --global to gate them all`);
}

export async function installHook(root: string, { global = false } = {}): Promise<HookChange> {
  const hook = await findHook(root);
  const { file, generated } = hook;
  if (hook.isGlobal) refuseGlobal(hook, global);
  if (generated) removeBlock(generated, hook);
  const block = blockFor(hook);
  const stats = fs.lstatSync(file, { throwIfNoEntry: false });
  const text = readHook(file);
  const isLive = stats?.isFile() && (process.platform === 'win32' || (stats.mode & 0o100) !== 0);
  const former = blockIn(text, hook);
  if (former === block) return { file, changed: false };
  let edited = WRAPPER.head + block + WRAPPER.tail;
  if (former) edited = text.replace(former, () => block);
  else if (generated) edited = text.replace(/^(#!.*\r?\n)?/, (line) => line + block);
  else if (isLive && SHELL.test(text)) edited = text.replace(SHELL, (line) => line + block);
  else {
    if (stats && fs.existsSync(file + SET_ASIDE)) throw new UserError(`${file + SET_ASIDE} is in the way`);
    if (stats) fs.renameSync(file, file + SET_ASIDE);
  }
  fs.mkdirSync(path.dirname(file), { recursive: true });
  writeHook(file, edited);
  return { file, changed: true };
}

function removeBlock(file: string, hook: Hook): boolean {
  const text = readHook(file);
  const block = blockIn(text, hook);
  if (!block) return false;
  const rest = text.replace(block, '');
  if (rest !== '' && rest !== WRAPPER.head + WRAPPER.tail) writeHook(file, rest);
  else if (fs.lstatSync(file + SET_ASIDE, { throwIfNoEntry: false })) fs.renameSync(file + SET_ASIDE, file);
  else fs.rmSync(file);
  return true;
}

/** The gates of other roots stay, and are counted in `others`. */
export async function uninstallHook(root: string): Promise<HookChange & { others: number }> {
  const hook = await findHook(root);
  const { file, generated = file } = hook;
  const changed = [file, generated].map((each) => removeBlock(each, hook)).includes(true);
  return { file, changed, others: readHook(file).match(BLOCKS)?.length ?? 0 };
}
