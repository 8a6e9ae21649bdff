// What a change did that the two graphs cannot show: to files that are not read, and to the gate's own config.
import { isDeepStrictEqual } from 'node:util';
import type { Config } from '../config/config.ts';
import { isTestData } from '../graph/formats.ts';
import { CONFIG_FILE, extensionOf } from '../model/paths.ts';
import {
  changedFiles,
  isInert,
  unreadReason,
  type ChangedFile,
  type Difference,
} from '../queries/doubt/changed-files.ts';
import { describeSuspect } from '../queries/doubt/index.ts';
import { importersOf, mentionsOfFile } from '../queries/doubt/paths.ts';
import type { Doubt } from './answers.ts';
import { doubtAt, topOf } from './places.ts';

/** Whether one JSON value has every key that another has, each with a value of the same type. */
function hasShapeOf(before: unknown, after: unknown): boolean {
  if (typeof before !== 'object' || typeof after !== 'object' || !before || !after)
    return typeof before === typeof after && (before === null) === (after === null);
  if (Array.isArray(before) || Array.isArray(after)) {
    const isLike = (item: unknown) => (before as unknown[]).slice(0, 100).some((each) => hasShapeOf(each, item));
    return Array.isArray(before) && Array.isArray(after) && after.every(isLike);
  }
  return Object.entries(before).every(
    ([key, value]) => Object.hasOwn(after, key) && hasShapeOf(value, Reflect.get(after, key)),
  );
}

function keepsShape({ base, head }: Difference, path: string): boolean {
  try {
    const [before, after] = [base, head].map(
      (side) => JSON.parse(side.entries.get(path)?.facts?.readText() ?? '') as unknown,
    );
    return hasShapeOf(before, after);
  } catch {
    return false;
  }
}

/** A new template offers nothing that others rely on, and one with the same words in its expressions has only new text. */
function keepsExpressions({ base, head }: Difference, path: string): boolean {
  const [before, after] = [base, head].map((side) => side.entries.get(path)?.facts?.spelledHashes);
  return !before || (after !== undefined && isDeepStrictEqual(new Set(before), new Set(after)));
}

function doubtsOfFile(difference: Difference, file: ChangedFile): Doubt[] {
  const { path, role, change, format } = file;
  const { head } = difference;
  const { nature } = format;
  const whole = doubtAt(topOf(path), unreadReason(file));
  if (role === 'unseen') return isInert(file) || nature === 'media' ? [] : [whole];
  if (role !== 'other') return [];
  const at = (found: ReturnType<typeof importersOf>, why: string) =>
    found.map((each) => doubtAt(describeSuspect(each), `${path} ${why}`));
  // A deleted file's importers are broken. A string that names it may mean another file.
  const named = change === 'removed' ? at(mentionsOfFile(head, path), 'was removed; this may be its path') : [];
  if (nature === 'code' || nature === 'schema' || nature === 'lock') return [whole, ...named];
  const importers = importersOf(change === 'removed' ? difference.base : head, path);
  if (importers.length > 0 && extensionOf(path) === '.json' && change === 'modified')
    return keepsShape(difference, path) ? [] : at(importers, 'changed; this use was not checked');
  const steers =
    (nature === 'settings' || (nature === 'template' && !keepsExpressions(difference, path))) && !isTestData(path);
  return steers && importers.length === 0 ? [whole, ...named] : named;
}

/** The changed files that could hide a break. */
export const unreadChanges = (difference: Difference): Doubt[] =>
  changedFiles(difference).flatMap((file) => doubtsOfFile(difference, file));

/** The changed files whose imports and references no rule could see. */
export const unjudgedChanges = (difference: Difference): Doubt[] =>
  changedFiles(difference)
    .filter(({ role, format, change }) => change !== 'removed' && (role === 'unseen' || format.nature === 'code'))
    .flatMap((file) => doubtsOfFile(difference, file));

const inConfig = (line: number, reason: string): Doubt => ({ file: CONFIG_FILE, line, column: 1, reason });

/** The globs by which a change keeps files from the gate that judges it. */
export function newExclusions(former: Config, { index, lineOf }: Config): Doubt[] {
  const [was, is] = [former.index.exclude, index.exclude];
  const added = is.filter((glob) => !glob.startsWith('!') && !was.includes(glob));
  const dropped = was.filter((glob) => glob.startsWith('!') && !is.includes(glob)).map((glob) => glob.slice(1));
  return [...added, ...dropped].map((glob) =>
    inConfig(lineOf(['index', 'exclude'], glob), `this change excludes ${glob}, so those files were not judged`),
  );
}

/** The rules of the base that a change took away or altered. */
export function changedRules(former: Config, config: Config): Doubt[] {
  return former.rule.flatMap((rule) => {
    const index = config.rule.findIndex(({ name }) => name === rule.name);
    const isKept = config.rule.some((each) => isDeepStrictEqual({ ...each, name: '' }, { ...rule, name: '' }));
    if (isKept) return [];
    if (index < 0) return inConfig(1, `this change removes the rule "${rule.name}", so it was not run`);
    return inConfig(
      config.lineOf(['rule', index]),
      `this change alters the rule "${rule.name}", which was run as altered`,
    );
  });
}
