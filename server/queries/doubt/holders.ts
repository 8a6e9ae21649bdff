// Which code can have a value of a type in hand, where a compiler knows every type. It has to use something whose own
// type is made from that one: a field, a variable, a function that declares or infers it, or what contains those.
import type { Edge } from '../../graph/entry.ts';
import type { Graph } from '../../graph/graph.ts';
import { cached } from '../../model/collections.ts';
import { DeclFlag, EdgeFlag, isCallableKind } from '../../model/kinds.ts';
import type { Task } from '../../scheduler/task.ts';
import { isImportLine, isModuleId } from '../consumers.ts';

/** Where the type of one symbol goes. */
interface Step {
  holders: string[];
  /** Those that pass it on, and the symbol's container. */
  carriers: string[];
  /** It may add to an interface of a library, which gets everywhere with no edge. */
  isEverywhere: boolean;
}

function passesOn({ file, site, kind, flags }: Edge): boolean {
  if (site < 0) return true;
  const owner = file.decls[file.facts.site(site).owner]!;
  if (owner.kind === 'test') return false;
  const isDeclared = !isCallableKind(owner.kind) || kind === 'uses-type' || (flags & EdgeFlag.TypeOnly) !== 0;
  return isDeclared || (owner.flags & DeclFlag.Inferred) !== 0;
}

function stepFrom(graph: Graph, id: string): Step {
  const { kind, decl } = graph.symbol(id) ?? {};
  const [holders, carriers] = [new Set<string>(), new Set<string>()];
  const container = graph.container(id);
  if (container !== undefined) carriers.add(container);
  for (const edge of graph.incoming(id)) {
    if (edge.kind === 'imports') continue;
    if (!isImportLine(edge)) holders.add(edge.from);
    if (!carriers.has(edge.from) && passesOn(edge)) carriers.add(edge.from);
  }
  const isEverywhere = kind === 'interface' && (decl!.file.exposure.isAmbient?.(decl!.file) ?? false);
  return { holders: [...holders], carriers: [...carriers], isEverywhere };
}

/** The searches of a graph mostly run into the same symbols. */
const steps = new WeakMap<Graph, Map<string, Step>>();

/** A search outwards from some symbols. It goes only as far as the questions so far have needed. */
export class Holders {
  private readonly steps: Map<string, Step>;
  private readonly holders: Set<string>;
  private readonly carriers: Set<string>;
  private readonly pending: Iterator<string>;
  private isEverything = false;

  constructor(
    private readonly graph: Graph,
    ids: readonly string[],
  ) {
    this.steps = cached(steps, graph, () => new Map());
    this.holders = new Set(ids.filter((id) => !isModuleId(id)));
    this.carriers = new Set(ids);
    this.pending = this.carriers.values();
  }

  /** Code inside a holder can use its locals and what it inherits. */
  *has(id: string): Task<boolean> {
    const { graph, holders, carriers } = this;
    if (this.isEverything || holders.has(id)) return true;
    const around = [id];
    for (let at = graph.container(id); at !== undefined && !around.includes(at); at = graph.container(at))
      around.push(at);
    while (!this.isEverything && !around.some((each) => holders.has(each))) {
      const { value: next, done } = this.pending.next();
      if (done) return false;
      const isNew = !this.steps.has(next);
      const step = cached(this.steps, next, () => stepFrom(graph, next));
      for (const each of step.holders) holders.add(each);
      for (const each of step.carriers) carriers.add(each);
      this.isEverything = step.isEverywhere;
      if (isNew) yield;
    }
    return true;
  }
}
