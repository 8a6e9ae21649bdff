// Which code can have a value of a type in hand, where a compiler knows every type. It has to use something whose own
// type is made from that one: a field, a variable, a function that declares or infers it, or what contains those.
import type { Edge } from '../../graph/entry.ts';
import type { Graph } from '../../graph/graph.ts';
import { DeclFlag, EdgeFlag, isCallableKind } from '../../model/kinds.ts';
import { isImportLine, isModuleId } from '../consumers.ts';

/** A search outwards from some symbols. It goes only as far as the questions so far have needed. */
export class Holders {
  private readonly graph: Graph;
  private readonly holders: Set<string>;
  /** The symbols through which the type gets to others. */
  private readonly carriers = new Set<string>();
  private readonly pending = this.carriers.values();
  private isEverything = false;

  constructor(graph: Graph, ids: readonly string[]) {
    this.graph = graph;
    this.holders = new Set(ids.filter((id) => !isModuleId(id)));
    for (const id of ids) this.carry(id);
  }

  private carry(id: string | undefined): void {
    for (; id !== undefined && !this.carriers.has(id); id = this.graph.container(id)) this.carriers.add(id);
  }

  private passesOn({ from, kind, flags }: Edge): boolean {
    const symbol = this.graph.symbol(from);
    if (!symbol || symbol.kind === 'test') return false;
    if (!isCallableKind(symbol.kind) || kind === 'uses-type' || flags & EdgeFlag.TypeOnly) return true;
    return (symbol.decl!.flags & DeclFlag.Inferred) !== 0;
  }

  private step(id: string): void {
    const { kind, decl } = this.graph.symbol(id) ?? {};
    // It may add to an interface of a library, which gets everywhere with no edge.
    this.isEverything = kind === 'interface' && (decl!.file.exposure.isAmbient?.(decl!.file) ?? false);
    for (const edge of this.graph.incoming(id)) {
      if (edge.kind === 'imports') continue;
      if (!isImportLine(edge)) this.holders.add(edge.from);
      if (this.passesOn(edge)) this.carry(edge.from);
    }
  }

  /** Code inside a holder can use its locals and what it inherits. */
  has(id: string): boolean {
    const around = new Set<string>();
    for (let at: string | undefined = id; at !== undefined && !around.has(at); at = this.graph.container(at))
      around.add(at);
    const ids = [...around];
    while (!this.isEverything && !ids.some((each) => this.holders.has(each))) {
      // A finished iterator does not see what is added later, but then nothing is.
      const { value: next, done } = this.pending.next();
      if (done) return false;
      this.step(next);
    }
    return true;
  }
}
