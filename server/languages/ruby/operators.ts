// The operators of Ruby's placeholders.
import { Key, Op, RbFlag, Side } from '../../../workers/languages/ruby/terms.ts';
import type { Decl, SourceFile } from '../../graph/source-file.ts';
import { NONE } from '../../model/collections.ts';
import type { ExprOf } from '../../model/expr.ts';
import { lazilyTyped, RECEIVER_UNKNOWN, typed, type Binding } from '../../resolve/evaluator/binding.ts';
import { declaredType } from '../../resolve/evaluator/declarations.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { UNKNOWN, type Type } from '../../resolve/evaluator/types.ts';
import { conventionalConstant, OBJECT, pathOf, undeclared } from './constants.ts';
import { sharedGroup, soleFor } from './groups.ts';
import { superMethod } from './methods.ts';
import { attribute } from './rails.ts';
import { instanceOf } from './results.ts';
import { isCollection, itemOf, listOf, mapCases, typeOfHolder } from './values.ts';

function selfOf(ev: Evaluator, owner: Decl, side: string): Type {
  if (owner.flags & RbFlag.Group) return ev.types.declared(side === Side.Instance ? 'named' : 'static', owner, NONE);
  return typeOfHolder(ev, pathOf(ev, owner) + side);
}

export function operator(
  ev: Evaluator,
  file: SourceFile,
  { name, args: [first = 0, second = 0], text }: ExprOf<'operator'>,
): Binding {
  const decl = () => file.decls[(file.facts.expr(first) as ExprOf<'declaration'>).decl]!;
  const value = () => ev.type(file, first);
  switch (name as Op) {
    case Op.Self:
      return first ? typed(selfOf(ev, decl(), text)) : RECEIVER_UNKNOWN;
    case Op.BlockSelf:
      return typed(ev.bind(file, second).targets.some((each) => each.decl.flags & RbFlag.Rebinds) ? UNKNOWN : value());
    case Op.Sent:
      return lazilyTyped(value);
    case Op.Root:
      return typed(undeclared(ev, OBJECT));
    case Op.Super:
      return superMethod(ev, decl());
    case Op.Instance:
      return typed(instanceOf(ev, value()));
    case Op.Item:
      return typed(itemOf(ev, value()));
    case Op.Mapped:
      return typed(mapCases(ev, value(), (each) => (isCollection(each) ? listOf(ev, ev.type(file, second)) : UNKNOWN)));
    case Op.Attribute:
      return attribute(ev, value(), text);
    case Op.Conventional:
      return conventionalConstant(ev, decl(), text);
    case Op.SharedGroup:
      return sharedGroup(ev, decl(), text);
    case Op.Factory:
      return soleFor(ev, file, ev.view.published(Key.factory(text)));
    case Op.Made: {
      const [factory] = ev.bind(file, first).targets;
      return typed(factory ? declaredType(ev, factory.decl) : UNKNOWN);
    }
  }
}
