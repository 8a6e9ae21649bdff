// Runs the gates on graphs built in this process, from `{ path: text }` and an edit of it.
import { checkTypes } from '../../server/gates/checked/index.ts';
import { checkGraph } from '../../server/resolve/checks/run.ts';
import { parseConfig } from '../../server/config/config.ts';
import { audit } from '../../server/gates/audit/audit.ts';
import { breakageOf } from '../../server/gates/diff/breakage.ts';
import { compare } from '../../server/gates/diff/comparison.ts';
import { diff } from '../../server/gates/diff/diff.ts';
import { unreadChanges } from '../../server/gates/unseen.ts';
import { finish } from '../../server/scheduler/task.ts';
import { edit, graphOf } from '../support/graph.ts';

const NAMES = { base: 'base', head: 'head' };

/** An edit is new text, `undefined` to delete, or `[old, new]` to replace. */
export function applied(files, edits) {
  const textOf = (path, change) => {
    if (!Array.isArray(change)) return change;
    const text = files[path].replace(change[0], change[1]);
    if (text === files[path]) throw new Error(`${path} has no ${change[0]}`);
    return text;
  };
  return Object.fromEntries(Object.entries(edits).map(([path, change]) => [path, textOf(path, change)]));
}

export async function comparisonOf(files, edits) {
  const base = await graphOf(files);
  return finish(compare(base, (await edit(base, applied(files, edits))).graph));
}

function sidesOf(comparison) {
  const breakage = finish(checkTypes(comparison, finish(breakageOf(comparison)), checkGraph));
  return [NAMES, comparison, breakage, unreadChanges({ ...comparison, listed: [] })];
}

export const diffOf = async (files, edits) => finish(diff(...sidesOf(await comparisonOf(files, edits)), true));

/** It ranks no risk. */
export const diffBetween = (base, head) => finish(diff(...sidesOf(finish(compare(base, head))), false));

export const auditOf = async (files, edits, config?) =>
  finish(audit(...sidesOf(await comparisonOf(files, edits)), parseConfig(config)));

export const at = ({ file, line, column }) => `${file}:${line}:${column}`;

export const USERS = {
  'src/user.ts': `export interface User {
  id: number;
  email: string;
}
export function load(id: number): User {
  return { id, email: '' };
}
`,
  'src/index.ts': `export { load as fetchUser, type User as Account } from './user';\n`,
  'src/mail.ts': `import { fetchUser } from './index';
export function send() {
  return fetchUser(1).email;
}
`,
};

/** Renames the field in its own file alone, which breaks `src/mail.ts:3:23`. */
export const RENAME_EMAIL = { 'src/user.ts': [/email/g, 'address'] };
