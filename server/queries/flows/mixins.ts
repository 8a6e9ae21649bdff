// Where a class has several bases, `super` in one of them leads to the next, which only that class shows.
import type { Graph } from '../../graph/graph.ts';
import type { Decl, SourceFile } from '../../graph/source-file.ts';
import { isOwner } from '../../model/declaration.ts';
import { isCallableKind } from '../../model/kinds.ts';
import type { Network } from './network.ts';
import { remembered } from './suites.ts';

const mixturesIn = remembered((file: SourceFile): Decl[] =>
  file.exposure.isDynamic?.(file)
    ? file.decls.filter((decl) => decl.kind === 'class' && decl.bases.length > 1 && isOwner(decl))
    : [],
);

const callsSuper = remembered(({ file, start, end }: Decl) =>
  /\bsuper\b/.test(file.facts.readText().slice(start, end)),
);

/** Pairs of such a class and a method that it may run in that way. A package's base may pass on to any constructor. */
export function mixinLinks(graph: Graph, network: Network): number[] {
  const pairs: number[] = [];
  for (const mixture of graph.files().flatMap(mixturesIn)) {
    const lineage = new Set(network.nodes([graph.idOf(mixture)]));
    for (const each of lineage) for (const base of network.links('out', 'bases').of(each)) lineage.add(base);
    const [heir, ...bases] = lineage;
    const methods = bases.flatMap((base) => graph.members(network.id(base))).filter(({ kind }) => isCallableKind(kind));
    for (const method of methods) {
      const isPassedTo = methods.some(
        (other) => other !== method && other.name === method.name && callsSuper(other.decl!),
      );
      if (isPassedTo || method.kind === 'constructor') pairs.push(heir!, ...network.nodes([method.id]));
    }
  }
  return pairs;
}
