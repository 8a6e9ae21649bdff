// The method that an operator or a format calls: that of the repository's own impl of a standard trait.
import { flatMap } from '../../model/collections.ts';
import { NO_EXPR } from '../../model/expr.ts';
import { EdgeFlag } from '../../model/kinds.ts';
import { Published } from '../../../workers/languages/rust/terms.ts';
import { bound, BUILTIN, targetOf, withFlags, type Binding } from '../../resolve/evaluator/binding.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import type { Type } from '../../resolve/evaluator/types.ts';
import { isApplied, plain, WRAPPER } from './forms.ts';
import { implsOf, traitOfImpl } from './impls.ts';
import { isStandard, lastSegment } from './library.ts';

function standardName(trait: Type): string | undefined {
  if (isApplied(trait, WRAPPER)) return standardName(trait.args[0]!);
  if (isStandard(trait)) return lastSegment(trait.value);
  return trait.kind === 'named' && trait.decl.file.isModel ? trait.decl.name : undefined;
}

/** `text` is the trait and the method. Impls for different right operands are not told apart. */
export function traitMethod(ev: Evaluator, value: () => Type, text: string): Binding {
  const [trait, method] = text.split(' ') as [string, string];
  // Few of these traits have an impl at all, and then the operand need not be typed.
  if (!ev.view.published(Published.implicit(trait)).some(({ file }) => file.isOurs)) return BUILTIN;
  const type = plain(ev, value());
  if (type.kind !== 'named' || !type.decl.file.isOurs) return BUILTIN;
  const decls = flatMap(implsOf(ev, type), ({ block }) =>
    block.type !== NO_EXPR && standardName(traitOfImpl(ev, block)) === trait ? ev.view.child(block, method) : [],
  );
  const flags = decls.length > 1 ? EdgeFlag.Ambiguous : 0;
  return decls.length > 0 ? bound(decls.map((decl) => withFlags(targetOf(decl), flags))) : BUILTIN;
}
