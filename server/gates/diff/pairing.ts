// Finds out which symbol of the head each symbol of the base has become. An id that both have is
// the same symbol. The rest are paired from the outside in: files, then what they hold, then its
// members, so that a member follows its renamed type without having to look like anything.
import { isDeepStrictEqual } from 'node:util';
import type { Graph, GraphSymbol } from '../../graph/graph.ts';
import { enclosingSymbol, type Decl } from '../../graph/source-file.ts';
import { groupBy } from '../../model/collections.ts';
import { isOwner } from '../../model/declaration.ts';
import { baseOf } from '../../model/paths.ts';
import type { Task } from '../../scheduler/task.ts';
import type { Delta } from './delta.ts';
import { fingerprintOf, overlap, Specimen, textReader } from './likeness.ts';

export interface Succession {
  /** The ids that both sides have in edited files. */
  kept: string[];
  /** From base id to head id, and back, where they differ. */
  forward: ReadonlyMap<string, string>;
  backward: ReadonlyMap<string, string>;
  removed: GraphSymbol[];
  added: GraphSymbol[];
}

type Score = (before: Specimen, after: Specimen) => number;

const MOVED_LIKENESS = 0.5;
const RENAMED_LIKENESS = 0.75;
/** Past this many candidate pairs in one group, only equal declarations are paired. */
const MAX_PAIRS = 40_000;

const atLeast = (least: number, score: number): number => (score >= least ? score : 0);

/** What an edited file declares, and whatever else its symbols' other declarations belong to. */
function symbolsAround(graph: Graph, other: Graph, paths: readonly string[]): GraphSymbol[] {
  const lost = paths.flatMap((path) => other.symbolsIn(path)).filter(({ id }) => !graph.symbol(id));
  const homes = lost.flatMap(({ id }) => other.declarations(id).map(({ file }) => file.path));
  const symbols = [...new Set([...paths, ...homes])].flatMap((path) => graph.symbolsIn(path));
  return [...new Map(symbols.map((symbol) => [symbol.id, symbol])).values()];
}

function depthOf({ graph, symbol }: Specimen): number {
  const chain = new Set<string>();
  for (let id = graph.container(symbol.id); id && !chain.has(id); id = graph.container(id)) chain.add(id);
  return chain.size;
}

function fileLikeness(before: Specimen, after: Specimen): number {
  if (before.decl.file.family !== after.decl.file.family) return 0;
  const sameName = baseOf(before.symbol.name) === baseOf(after.symbol.name);
  const shared = overlap(before.members, after.members);
  // Most files of a language open alike, so text alone must be nearly equal to count.
  const score = shared >= MOVED_LIKENESS ? shared : atLeast(RENAMED_LIKENESS, before.likeness(after));
  return score > 0 && sameName ? score + 0.01 : score;
}

/** Under the same name, the same signature is enough. */
function moveScore(before: Specimen, after: Specimen): number {
  const isSameShape =
    !before.isTrivial && before.members.size === 0 && before.print.signature === after.print.signature;
  return atLeast(MOVED_LIKENESS, Math.max(before.likeness(after), isSameShape ? MOVED_LIKENESS : 0));
}

class Matcher {
  readonly forward = new Map<string, string>();
  readonly backward = new Map<string, string>();
  private readonly delta: Delta;
  /** What `slotOf` has found since the last pairs were made. */
  private readonly slots = new Map<Decl, string | undefined>();

  constructor(delta: Delta) {
    this.delta = delta;
  }

  /** The container, by its id in the head. */
  private homeOf = ({ graph, symbol }: Specimen): string => {
    const container = graph.container(symbol.id) ?? '';
    return graph === this.delta.base ? (this.forward.get(container) ?? container) : container;
  };

  /** The nearest sibling above that both sides have, by its id in the head. */
  private slotOf({ graph, decl }: Specimen): string | undefined {
    const other = graph === this.delta.base ? this.delta.head : this.delta.base;
    const outer = enclosingSymbol(decl);
    let slot: string | undefined;
    for (let index = decl.index - 1; slot === undefined && index > (outer?.index ?? 0); index--) {
      const sibling = decl.file.decls[index]!;
      if (!isOwner(sibling) || enclosingSymbol(sibling) !== outer) continue;
      const id = graph.idOf(sibling);
      slot = other.symbol(id) || (graph === this.delta.head && this.backward.has(id)) ? id : this.forward.get(id);
      if (slot !== undefined || !this.slots.has(sibling)) continue;
      slot = this.slots.get(sibling);
      break;
    }
    this.slots.set(decl, slot);
    return slot;
  }

  private renameScore: Score = (before, after) => {
    const likeness = atLeast(RENAMED_LIKENESS, before.likeness(after));
    if (likeness === 0) return 0;
    return this.slotOf(before) === this.slotOf(after) ? likeness + 0.01 : before.isTrivial ? 0 : likeness;
  };

  /** Pairs, best first, among the unpaired symbols that have the same key. Ties go by order in the file. */
  private *pair(lost: Specimen[], found: Specimen[], keyOf: (each: Specimen) => string, score: Score): Task<void> {
    const candidates = groupBy(
      found.filter(({ symbol }) => !this.backward.has(symbol.id)),
      keyOf,
    );
    for (const [key, befores] of groupBy(
      lost.filter(({ symbol }) => !this.forward.has(symbol.id)),
      keyOf,
    )) {
      const afters = candidates.get(key) ?? [];
      const printOf = ({ print, members }: Specimen) => [print.signature, print.body, ...members].join(' ');
      const equals = befores.length * afters.length > MAX_PAIRS ? groupBy(afters.toReversed(), printOf) : undefined;
      const scored: [Specimen, Specimen, number][] = [];
      for (const before of befores) {
        for (const after of equals ? (equals.get(printOf(before))?.splice(-1) ?? []) : afters) {
          const value = score(before, after);
          if (value > 0) scored.push([before, after, value]);
        }
        yield;
      }
      for (const [{ symbol: before }, { symbol: after }] of scored.toSorted((a, b) => b[2] - a[2])) {
        if (this.forward.has(before.id) || this.backward.has(after.id)) continue;
        this.forward.set(before.id, after.id);
        this.backward.set(after.id, before.id);
      }
      this.slots.clear();
    }
  }

  *run(lost: Specimen[], found: Specimen[]): Task<void> {
    const { homeOf } = this;
    const levels = groupBy(lost, depthOf);
    const modules = found.filter(({ symbol }) => symbol.kind === 'module');
    yield* this.pair(levels.get(0) ?? [], modules, ({ symbol }) => baseOf(symbol.name), fileLikeness);
    yield* this.pair(levels.get(0) ?? [], modules, () => '', fileLikeness);

    for (const depth of [...levels.keys()].filter((each) => each > 0).toSorted((a, b) => a - b)) {
      const level = levels.get(depth)!;
      // The same name in the same place: a member of a renamed type, an overload, a function that became a constant.
      const named = (each: Specimen) => `${homeOf(each)}\0${each.symbol.name}`;
      yield* this.pair(level, found, named, (a, b) => 1 + a.likeness(b) + +(a.symbol.kind === b.symbol.kind));
      const moved = ({ symbol, decl }: Specimen) => `${decl.file.family} ${symbol.kind} ${symbol.qualifiedName}`;
      yield* this.pair(level, found, moved, moveScore);
      yield* this.pair(level, found, (each) => `${homeOf(each)}\0${each.symbol.kind}`, this.renameScore);
    }
  }
}

export function* pairSymbols(delta: Delta): Task<Succession> {
  const { base, head, edited } = delta;
  const textOf = textReader();
  const isAltered = ({ id }: GraphSymbol) =>
    !head.symbol(id) || !isDeepStrictEqual(fingerprintOf(base, id), fingerprintOf(head, id));
  const keys = edited.flatMap((path) => base.keysIn(path)).filter((key) => isAltered(key) && base.isUsed(key.id));
  const before = [...symbolsAround(base, head, edited), ...keys];
  yield;
  // A key is followed only for the sake of its uses, so a new one matters only as the successor of another.
  const after = [
    ...symbolsAround(head, base, edited),
    ...(keys.length > 0 ? edited.flatMap((path) => head.keysIn(path)) : []),
  ];
  const [beforeIds, afterIds] = [new Set(before.map(({ id }) => id)), new Set(after.map(({ id }) => id))];
  const exists = (graph: Graph, id: string) => {
    const decl = graph.symbol(id)?.decl;
    return decl !== undefined && graph.idOf(decl) === id;
  };
  const lost = before.filter(({ id }) => !exists(head, id));
  const found = after.filter(({ id }) => !exists(base, id));

  const matcher = new Matcher(delta);
  yield* matcher.run(
    lost.map((symbol) => new Specimen(base, symbol, textOf)),
    found.map((symbol) => new Specimen(head, symbol, textOf)),
  );
  const { forward, backward } = matcher;
  return {
    kept: [...new Set([...beforeIds, ...afterIds])].filter((id) => exists(base, id) && exists(head, id)),
    forward,
    backward,
    removed: lost.filter(({ id }) => !forward.has(id)),
    added: found.filter(({ id, decl }) => !backward.has(id) && isOwner(decl!)),
  };
}
