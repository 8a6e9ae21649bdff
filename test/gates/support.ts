// Runs the gates on graphs built in this process, from `{ path: text }` and an edit of it.
import { expect } from 'vitest';
import { checkTypes } from '../../server/gates/checked/index.ts';
import { checkAny } from '../../server/early/index.ts';
import { parseConfig } from '../../server/config/config.ts';
import { audit } from '../../server/gates/audit/audit.ts';
import { breakageOf } from '../../server/gates/diff/breakage.ts';
import { compare } from '../../server/gates/diff/comparison.ts';
import { diff } from '../../server/gates/diff/diff.ts';
import { unreadChanges } from '../../server/gates/unseen.ts';
import { hasGlance } from '../../server/resolve/database/inputs.ts';
import { finish } from '../../server/scheduler/task.ts';
import { earlyOf } from '../support/early.ts';
import { edit, graphOf, inputOf, installedAs } from '../support/graph.ts';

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
  const breakage = finish(checkTypes(comparison, finish(breakageOf(comparison)), checkAny));
  return [NAMES, comparison, breakage, unreadChanges({ ...comparison, listed: [] })];
}

/** It ranks no risk. */
export const diffBetween = (base, head) => finish(diff(...sidesOf(finish(compare(base, head))), false));

/** Asks for the diff before there is a graph. Returns whether there was an answer, which must be that of the whole. */
export async function compareEarlyDiff(files, changes, whole) {
  const paths = Object.keys(changes);
  if (paths.some(installedAs) || !Object.keys(files).some(hasGlance)) return false;
  const formerInput = async (path) => [path, files[path] === undefined ? undefined : await inputOf(path, files[path])];
  const former = new Map(await Promise.all(paths.map(formerInput)));
  const early = await earlyOf({ ...files, ...changes });
  const baseOf = (head) => head.revised(former, async () => former);
  const looked = await early.ask(async (head) => head.changedSince(baseOf(head)));
  if (looked)
    expect(looked.answer, 'the files that an early diff reads').toEqual(expect.arrayContaining(whole.affected));
  const result = looked && (await early.ask(async (head) => diffBetween(baseOf(head), head)));
  if (result) expect(result.answer, 'the early diff').toEqual(diffBetween(whole.base, whole.head));
  return !!result;
}

export async function diffOf(files, edits) {
  const comparison = await comparisonOf(files, edits);
  await compareEarlyDiff(files, applied(files, edits), comparison);
  return finish(diff(...sidesOf(comparison), true));
}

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
