// Which of several declarations is meant where a use suits them all alike.
import type { Decl, SourceFile } from '../../graph/source-file.ts';

import { Shape, SwiftField } from '../../../workers/languages/swift/terms.ts';
import type { Target } from '../../resolve/evaluator/binding.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import type { Type } from '../../resolve/evaluator/types.ts';
import { fitConstraints, Rank } from './fit.ts';
import { headOf, isAbstract, isProtocol } from './forms.ts';
import { constraintsOf } from './generics.ts';
import { inherits, isExtension, ownerOf } from './lineage.ts';
import { closeness, moduleOf, sightOf } from './modules.ts';

/** Whether the receiver may be what the member's extension asks for. */
export function applies(ev: Evaluator, { decl, env, receiver }: Target): boolean {
  const block = decl.parent!;
  if (!receiver || !isExtension(block)) return true;
  return fitConstraints(ev, block, env, receiver) > (decl.file.isModel ? Rank.Unknown : Rank.None);
}

/** An extension that names a type is more special than one that names a protocol. */
function strictness(ev: Evaluator, { parent }: Decl): number {
  if (!isExtension(parent)) return 0;
  return constraintsOf(ev, parent!).reduce(
    (sum, { name }) => sum + (name === Shape.Equals ? 2 : 1),
    parent!.params.length,
  );
}

/** Positive if the first is in a nearer type or a more special extension, and negative if the second is. */
export function byOwner(ev: Evaluator, a: Decl, b: Decl, receiver?: Type): number {
  if (a.parent === b.parent) return 0;
  const [x, y] = [ownerOf(ev, a), ownerOf(ev, b)];
  const [first, second] = [headOf(x), headOf(y)];
  if (first === undefined || second === undefined) return 0;
  if (isProtocol(x) !== isProtocol(y)) return isProtocol(x) ? -1 : 1;
  // A value of a known type calls the default itself, and any other the requirement.
  const requirement = isProtocol(x) ? Number(isExtension(b.parent)) - Number(isExtension(a.parent)) : 0;
  if (requirement !== 0) return receiver && !isAbstract(receiver) && !isProtocol(receiver) ? -requirement : requirement;
  return (
    Number(inherits(ev, first, second)) - Number(inherits(ev, second, first)) || strictness(ev, a) - strictness(ev, b)
  );
}

/** The same for the modules where they are declared. */
export function bySight(ev: Evaluator, from: SourceFile, a: Decl, b: Decl): number {
  if (a.file === b.file) return 0;
  const order = sightOf(ev, from, a) - sightOf(ev, from, b);
  if (order !== 0 || !a.file.isOurs || a.key !== b.key || strictness(ev, a) > 0) return order;
  // In one target, namesakes are for different platforms.
  const [x, y] = [moduleOf(ev, a.file), moduleOf(ev, b.file)];
  return x.name !== '' && x.dir === y.dir ? 0 : closeness(from, a.file) - closeness(from, b.file);
}

export function preferred(ev: Evaluator, from: SourceFile, all: readonly Target[]): readonly Target[] {
  const applying = all.filter((each) => applies(ev, each));
  const targets = applying.length > 0 ? applying : all;
  ev.memo.scan(targets.length ** 2);
  const best = targets.filter(({ decl }) =>
    targets.every(
      (other) =>
        SwiftField.labels.of(other.decl) !== SwiftField.labels.of(decl) ||
        (byOwner(ev, other.decl, decl, other.receiver) || bySight(ev, from, other.decl, decl)) <= 0,
    ),
  );
  // Which of a library's is meant makes no difference.
  return best.length === 0 ? targets : best.every(({ decl }) => decl.file.isModel) ? best.slice(0, 1) : best;
}
