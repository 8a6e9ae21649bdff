// The uses of a field in clients that know it by its name in JSON, and the places that may be such uses.
import type { Link } from '../contracts/http/join.ts';
import { ownerAt } from '../contracts/units.ts';
import { wireOf } from '../contracts/wire.ts';
import type { Edge } from '../graph/entry.ts';
import type { Graph, GraphSymbol } from '../graph/graph.ts';
import { unique } from '../model/collections.ts';
import { hashText } from '../model/hash.ts';
import { pathOfId } from '../model/ids.ts';
import { DeclFlag, EdgeFlag } from '../model/kinds.ts';
import type { Task } from '../scheduler/task.ts';
import { Likelihood, type Suspect } from './doubt/suspect.ts';

/** A twin's declaration, and each of its uses. */
export function usesOfTwin(graph: Graph, { id, name, decl }: GraphSymbol): Edge[] {
  const { file, nameStart: start, nameEnd: end } = decl!;
  const own: Edge = {
    from: id,
    to: id,
    kind: 'references',
    flags: EdgeFlag.Implicit,
    file,
    start,
    end,
    name,
    site: -1,
    route: [],
  };
  return [own, ...graph.incoming(id)];
}

export function* wireUses(graph: Graph, field: GraphSymbol): Task<Edge[]> {
  return (yield* wireOf(graph, field))?.twins.flatMap((twin) => usesOfTwin(graph, twin)) ?? [];
}

/** What a response is handed on to: the files of the requests, of their callers, and of those callers' callers. */
export function filesAround(graph: Graph, links: readonly Link[]): string[] {
  const callers = (ids: string[]) => unique(ids.flatMap((id) => graph.incoming(id).map(({ from }) => from)));
  const own = unique(links.map(({ from }) => from));
  return unique([...own, ...callers(own), ...callers(callers(own))].map(pathOfId));
}

const suspect = { reason: 'its name on the wire', likelihood: Likelihood.Medium } as const;

/** The places in some files that spell a name on a value of no known type: a member, a string or the key of a literal. */
export function untypedUses(graph: Graph, paths: readonly string[], names: readonly string[]): Suspect[] {
  return paths.flatMap((path) => {
    const entry = graph.entries.get(path);
    const file = graph.file(path);
    if (!entry || !file) return [];
    const sites = Array.from({ length: file.facts.siteCount }, (_, at) => entry.openSite(at)).filter(
      ({ kind, outcome }) => kind === 'accesses-property' && outcome !== 'bound',
    );
    return names.flatMap((name) => {
      const isLoose = ({ nameStart }: { nameStart: number }) =>
        !entry.edgesAt(nameStart).some(({ flags }) => flags & EdgeFlag.Key);
      const keys = file.decls.filter(
        (decl) =>
          decl.name === name && decl.kind === 'field' && decl.flags & (DeclFlag.Key | DeclFlag.Local) && isLoose(decl),
      );
      return [
        ...sites.filter((site) => site.name.replaceAll(/['"]/g, '') === name),
        ...file.facts
          .spellingsOf(hashText(name))
          .map((each) => ({ ...each, from: entry.idOf(file.decls[each.owner]!) })),
        ...keys.map(({ nameStart: start, nameEnd: end }) => ({ start, end, from: entry.idOf(ownerAt(file, start)) })),
      ].map(({ start, end, from }) => ({ ...suspect, entry, start, end, from, name }));
    });
  });
}

export const suspectField = (graph: Graph, { id, name, decl }: GraphSymbol): Suspect => ({
  ...suspect,
  entry: graph.entries.get(decl!.file.path)!,
  start: decl!.nameStart,
  end: decl!.nameEnd,
  from: id,
  name,
});

export function* wireSuspects(graph: Graph, field: GraphSymbol): Task<Suspect[]> {
  const wire = yield* wireOf(graph, field);
  if (!wire) return [];
  return [
    ...wire.namesakes.map((each) => suspectField(graph, each)),
    ...untypedUses(graph, filesAround(graph, wire.links), wire.names),
  ];
}
