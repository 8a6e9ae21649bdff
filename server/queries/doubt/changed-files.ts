// Sorts the paths that a change touched by what knockon knows of them. Every gate starts from git's own list, so a
// file that no graph has is accounted for too.
import { formatOf, isTestData, type Format, type Nature } from '../../graph/formats.ts';
import type { Graph } from '../../graph/graph.ts';
import type { ChangedPath } from '../../model/changed-path.ts';
import { compareText } from '../../model/hash.ts';

export interface ChangedFile extends ChangedPath {
  /** `unseen` is in no graph, or could not be compared; `obstacle` then says why. */
  role: 'source' | 'config' | 'skipped' | 'other' | 'unseen';
  format: Format;
}

export interface Difference {
  base: Graph;
  head: Graph;
  /** The paths at which the two graphs' inputs differ. They include unsaved buffers, which git does not see. */
  edited: readonly string[];
  listed: readonly ChangedPath[];
}

/** Whether neither a program nor a test can depend on it. */
export function isInert({ path, role, format }: ChangedFile): boolean {
  const isDocument = format.nature === 'prose' || format.nature === 'tooling';
  return (
    isDocument && (role === 'other' || role === 'unseen') && (!isTestData(path) || /(^|\/)tests?\/README/.test(path))
  );
}

/** A link steers how modules are found, as a config does. */
const ROLES = {
  source: 'source',
  config: 'config',
  link: 'config',
  skipped: 'skipped',
  unread: 'other',
  asset: 'other',
  folder: 'other',
} as const;

function classify({ base, head }: Difference, changed: ChangedPath): ChangedFile {
  const { path } = changed;
  const format = formatOf(path);
  if (changed.obstacle) return { ...changed, role: 'unseen', format };
  const entry = head.entries.get(path) ?? (changed.change === 'removed' ? base.entries.get(path) : undefined);
  // Too little of a template is read to say what a change to it does.
  if (entry) return { ...changed, role: entry.source?.isTemplate ? 'other' : ROLES[entry.input.kind], format };
  const obstacle = path.startsWith('../') ? 'it is outside the root' : 'it is excluded from the index';
  return { ...changed, role: 'unseen', format, obstacle };
}

/** By path. */
export function changedFiles(difference: Difference): ChangedFile[] {
  const { base, head, edited, listed } = difference;
  const paths = new Map<string, ChangedPath>();
  for (const path of edited) {
    paths.set(path, {
      path,
      change: head.entries.has(path) ? (base.entries.has(path) ? 'modified' : 'added') : 'removed',
    });
  }
  for (const each of listed) if (each.obstacle || !paths.has(each.path)) paths.set(each.path, each);
  return [...paths.values()].map((each) => classify(difference, each)).toSorted((a, b) => compareText(a.path, b.path));
}

const KINDS: Partial<Record<Nature, string>> = {
  template: 'templates are not read',
  schema: 'schemas are not read',
  lock: 'what the packages do is not read',
};

/** Why what a change did to a file is not known, as the rest of a sentence that starts with its path. */
export function unreadReason({ change, role, obstacle, format: { name, nature } }: ChangedFile): string {
  const unread = name ? `${name} is not read` : (KINDS[nature] ?? 'what depends on it is not known');
  return `${change === 'modified' ? 'changed' : `was ${change}`}, and ${obstacle ?? (role === 'skipped' ? 'it is skipped' : unread)}`;
}
