// The whole graph as JSON Lines, sorted by code unit. Every line starts with its file, so sorting
// the files and then each file's lines sorts all of them without ever holding more than one file's.
import { edgesOf, type Links } from '../contracts/http/join.ts';
import { linksIn } from '../contracts/index.ts';
import type { Graph } from '../graph/graph.ts';
import type { SourceFile } from '../graph/source-file.ts';
import { compareText } from '../model/hash.ts';
import { pathOfId } from '../model/ids.ts';
import { EdgeFlag } from '../model/kinds.ts';
import type { Task } from '../scheduler/task.ts';
import { describeSymbol } from './describe.ts';

/** The lines about one file. */
export interface Section {
  file: string;
  /** Makes the lines, each with its line break. */
  text(): string;
}

const FLAG_NAMES = Object.entries(EdgeFlag).flatMap(([name, bit]) =>
  // An enum also maps its numbers to their names.
  typeof bit === 'number' ? [[name.replace(/\B[A-Z]/g, '-$&').toLowerCase(), bit] as const] : [],
);

const flagNames = (flags: number): string[] | undefined =>
  flags === 0 ? undefined : FLAG_NAMES.filter(([, bit]) => flags & bit).map(([name]) => name);

/** The external packages that any edge leads to. */
export function* packagesOf(graph: Graph): Task<string[]> {
  const packages = new Set<string>();
  for (const { resolution } of graph.entries.values()) {
    for (const id of resolution?.packages ?? []) packages.add(id);
    yield;
  }
  return [...packages];
}

/** The symbols whose ids start with this file. */
function symbolsAtHome(graph: Graph, { path, decls }: SourceFile): Set<string> {
  const { merges } = graph.entries.get(path)!.resolution!;
  return new Set(decls.flatMap((decl) => (decl.key === '' || merges.has(decl.index) ? [] : graph.idOf(decl))));
}

function symbolRecord(graph: Graph, id: string): object {
  const { file, name, kind, line, column } = describeSymbol(graph.symbol(id)!);
  return { file, type: 'symbol', id, name, kind, line, column, container: graph.container(id) };
}

function recordsOf(graph: Graph, source: SourceFile, links: Links): object[] {
  const { path: file, facts } = source;
  const edges = [...graph.edgesIn(file), ...links.in(file).flatMap(edgesOf)].map(
    ({ from, to, kind, name, start, end, flags, route }) => {
      const detail = {
        length: end - start,
        flags: flagNames(flags & ~EdgeFlag.NamesBase),
        route: route.length > 0 ? route : undefined,
      };
      return { file, type: 'edge', from, to, kind, name, ...facts.position(start), ...detail };
    },
  );
  const unbound = graph.unboundIn(file).map(({ from, kind, name, start, reason }) => {
    return { file, type: 'unbound', from, kind, name, ...facts.position(start), reason };
  });
  return [...Array.from(symbolsAtHome(graph, source), (id) => symbolRecord(graph, id)), ...edges, ...unbound];
}

const asLines = (records: readonly object[]): string =>
  records
    .map((record) => `${JSON.stringify(record)}\n`)
    .toSorted()
    .join('');

/** In the order that they are printed. */
export function* exportSections(graph: Graph): Task<Section[]> {
  const links = yield* linksIn(graph);
  const sections = graph
    .filesAndTemplates()
    .map((source) => ({ file: source.path, text: () => asLines(recordsOf(graph, source, links)) }));
  const packages = yield* packagesOf(graph);
  if (packages.length > 0)
    sections.push({ file: pathOfId(packages[0]!), text: () => asLines(packages.map((id) => symbolRecord(graph, id))) });
  const keyed = sections.map((section) => ({ section, key: JSON.stringify(section.file) }));
  return keyed.toSorted((a, b) => compareText(a.key, b.key)).map(({ section }) => section);
}
