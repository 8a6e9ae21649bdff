// Puts the MCP server and the edit hooks into the settings that coding agents read from a repository, or takes them out.
import { isUtf8 } from 'node:buffer';
import fs from 'node:fs';
import path from 'node:path';
import { groupBy } from '../../../server/model/collections.ts';
import { messageOf, UserError } from '../../../server/model/errors.ts';
import { pathInside, realPath } from '../../../server/workspace/root.ts';
import { SETTINGS, type Agent, type Setting } from './hosts.ts';
import { addJson, removeJson } from './json.ts';
import { addToml, removeToml } from './toml.ts';

const BOM = '\uFEFF';

/** A repository must not be able to steer a write into the user's own settings. */
function staysInside(root: string, file: string): boolean {
  if (!fs.lstatSync(file, { throwIfNoEntry: false })) return staysInside(root, path.dirname(file));
  const real = realPath(file);
  return real !== undefined && pathInside(root, real) !== undefined;
}

/** Undefined if nothing changes, and '' if nothing is left. */
function edited(root: string, file: string, settings: readonly Setting[], undo: boolean): string | undefined {
  const bytes = fs.existsSync(file) ? fs.readFileSync(file) : Buffer.alloc(0);
  if (undo && !bytes.includes('knockon')) return undefined;
  if (!staysInside(root, file)) throw new UserError('a link leads out of the repository');
  if (!isUtf8(bytes)) throw new UserError('it is not UTF-8');
  const whole = bytes.toString();
  const mark = whole.startsWith(BOM) ? BOM : '';
  const [add, remove] = file.endsWith('.toml') ? [addToml, removeToml] : [addJson, removeJson];
  const text = settings.reduce((each, setting) => (undo ? remove : add)(each, setting), whole.slice(mark.length));
  return mark + text === whole ? undefined : text && mark + text;
}

function removeFile(root: string, file: string): void {
  fs.rmSync(file);
  for (let dir = path.dirname(file); dir !== root && fs.readdirSync(dir).length === 0; dir = path.dirname(dir)) {
    if (fs.lstatSync(dir).isSymbolicLink()) return;
    fs.rmdirSync(dir);
  }
}

/** Returns the files that changed. If one cannot be edited, none is. */
export function register(root: string, agents: readonly Agent[], undo: boolean): string[] {
  const settings = agents.flatMap((agent) => SETTINGS[agent]);
  const plan = [...groupBy(settings, ({ file }) => file)].flatMap(([name, own]) => {
    const file = path.join(root, name);
    try {
      const text = edited(root, file, own, undo);
      return text === undefined ? [] : { name, file, text };
    } catch (error) {
      throw new UserError(`cannot edit ${name}, so nothing was changed: ${messageOf(error)}`);
    }
  });
  for (const { file, text } of plan) {
    fs.mkdirSync(path.dirname(file), { recursive: true });
    if (text === '') removeFile(root, file);
    else fs.writeFileSync(file, text);
  }
  return plan.map(({ name }) => name);
}
