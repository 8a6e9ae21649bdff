// The modules that export a symbol: its own, and those that pass it on.
import type { Edge } from '../graph/entry.ts';
import type { Graph, GraphSymbol } from '../graph/graph.ts';
import { perGraph } from '../graph/per-graph.ts';
import type { SourceFile } from '../graph/source-file.ts';
import { cached } from '../model/collections.ts';
import { moduleId } from '../model/ids.ts';
import { DeclFlag } from '../model/kinds.ts';

export interface Door {
  path: string;
  /** What the symbol goes by there. */
  names: string[];
}

/** The names under which a file's export lists have what they spell as `name`. */
function exportedAs(file: SourceFile, name: string): string[] {
  return file.childrenOf(file.module).flatMap((decl) => {
    const source = decl.kind === 'export' ? file.facts.expr(decl.type) : undefined;
    return source && (decl.name === name || ('name' in source && source.name === name)) ? decl.name : [];
  });
}

/** `export * from`, with or without a name for the whole. */
function passesAllOn({ kind, file, site }: Edge): boolean {
  if (kind !== 're-exports' || site < 0) return false;
  const { expr } = file.facts.site(site);
  return file.childrenOf(file.module).some((decl) => decl.type === expr);
}

const passersOf = perGraph((graph, path: string) => graph.incoming(moduleId(path)).filter(passesAllOn));

function find(graph: Graph, { id, name, decl }: GraphSymbol): Door[] {
  const { file, flags, parent } = decl!;
  const isDefault = (flags & DeclFlag.NamedByFile) !== 0 || (file.exposure.isDefaultExport?.(decl!) ?? false);
  if (parent?.kind !== 'module' || !(isDefault || flags & DeclFlag.Exported)) return [];
  const doors = new Map([[file.path, new Set(isDefault ? [name, 'default'] : [name])]]);
  for (const edge of graph.incoming(id)) {
    if (edge.kind !== 're-exports') continue;
    const names = cached(doors, edge.file.path, () => new Set());
    for (const each of exportedAs(edge.file, edge.name)) names.add(each);
  }
  for (const [path, names] of doors) {
    const passed = [...names].filter((each) => each !== 'default');
    for (const edge of passersOf(graph, path)) {
      const there = cached(doors, edge.file.path, () => new Set());
      for (const each of passed) there.add(each);
    }
  }
  return Array.from(doors, ([path, names]) => ({ path, names: [...names] }));
}

const doorsById = perGraph((graph, id: string) => find(graph, graph.symbol(id)!));

/** None for what is no export. Its own module comes first. */
export const doorsOf = (graph: Graph, { id }: GraphSymbol): Door[] => doorsById(graph, id);
