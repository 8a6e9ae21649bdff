// Where the bases of a class pass a call along, `super().save()` in one base may end up in the next, which it does not inherit from.
import type { Graph } from '../../graph/graph.ts';
import { cached } from '../../model/collections.ts';
import type { Task } from '../../scheduler/task.ts';
import { namesBase } from '../consumers.ts';
import { extendedBy, subtypesOf, supertypesOf } from '../foreign.ts';
import type { Subject } from './subject.ts';
import { Likelihood, type Suspect } from './suspect.ts';

const lineOf = (graph: Graph, id: string): string[] => [id, ...supertypesOf(graph, id)];

const known = new WeakMap<Graph, Map<string, Set<string>>>();

/** The classes that some subclass puts before a class. */
function* classesBefore(graph: Graph, owner: string): Task<Set<string>> {
  const byOwner = cached(known, graph, () => new Map<string, Set<string>>());
  if (byOwner.has(owner)) return byOwner.get(owner)!;
  const heirs = new Set([owner, ...subtypesOf(graph, owner)]);
  const found = new Set<string>();
  for (const heir of heirs) {
    const bases = extendedBy(graph, heir);
    const last = bases.findLastIndex((base) => heirs.has(base));
    for (const base of bases.slice(0, Math.max(last, 0))) for (const each of lineOf(graph, base)) found.add(each);
    yield;
  }
  for (const own of found.size > 0 ? lineOf(graph, owner) : []) found.delete(own);
  byOwner.set(owner, found);
  return found;
}

export function* siblingSuspects(graph: Graph, { symbol, decl, file, containers }: Subject): Task<Suspect[]> {
  const isMethod = symbol.kind === 'method' || symbol.kind === 'constructor';
  const [owner] = file.exposure.hasCooperativeBases && isMethod ? containers() : [];
  const found: Suspect[] = [];
  for (const id of owner ? yield* classesBefore(graph, owner.id) : []) {
    const { file: home, start, end } = graph.symbol(id)!.decl!;
    const entry = graph.entries.get(home.path)!;
    const named = home.facts.sitesIn(start, end).filter((each) => home.facts.site(each).name === decl.name);
    for (const site of named.map((each) => entry.openSite(each))) {
      if (!namesBase(site)) continue;
      if (entry.edgesAt(site.start).some(({ to }) => to === symbol.id)) continue;
      found.push({ ...site, entry, reason: 'base type unknown', likelihood: Likelihood.Medium });
    }
  }
  return found;
}
