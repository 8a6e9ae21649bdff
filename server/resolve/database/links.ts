// The symbolic links of a graph.
import type { Entry } from '../../graph/entry.ts';
import type { Graph } from '../../graph/graph.ts';
import { append } from '../../model/collections.ts';
import { realPath, type Links } from '../../model/links.ts';
import { baseOf, dirOf } from '../../model/paths.ts';

/** The paths of links, sorted, under three keys. */
export interface GraphLinks {
  targets: Links;
  byDirectory: ReadonlyMap<string, string[]>;
  byName: ReadonlyMap<string, string[]>;
  byRealPath: ReadonlyMap<string, string[]>;
}

const known = new WeakMap<readonly Entry[], GraphLinks>();

export const isLink = (entry: Entry | undefined): boolean => entry?.input.kind === 'link';

export function linksOf(graph: Graph): GraphLinks {
  const entries = graph.entries.where(isLink);
  if (known.has(entries)) return known.get(entries)!;
  const targets = new Map<string, string>();
  for (const { path, input } of entries) if (input.kind === 'link') targets.set(path, input.target);
  const paths = [...targets.keys()];
  const by = (keyOf: (path: string) => string) => {
    const groups = new Map<string, string[]>();
    for (const path of paths) append(groups, keyOf(path), path);
    return groups;
  };
  const links = {
    targets,
    byDirectory: by(dirOf),
    byName: by(baseOf),
    byRealPath: by((path) => realPath(targets, path)),
  };
  known.set(entries, links);
  return links;
}
