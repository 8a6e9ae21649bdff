// Keywords and strings that name fields: `User(email=...)`, `row["email"]`.
import type { Parameter, SourceFile } from '../../graph/source-file.ts';
import { flatMap } from '../../model/collections.ts';
import type { ExprId } from '../../model/expr.ts';
import { DeclFlag, ParameterFlag } from '../../model/kinds.ts';
import { LOCAL, MEMBER_NOT_FOUND, withTargets, type Binding } from '../../resolve/evaluator/binding.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { findMember, staticSideOf } from '../../resolve/kit/members.ts';
import { declaresAlias, UNKNOWN, type Type } from '../../resolve/evaluator/types.ts';
import { asStandard, casesOf, instanceOf } from './classes.ts';

/** The field of the repository's own that any of the types has. */
function fieldOf(ev: Evaluator, owners: readonly Type[], name: string): Binding {
  const own = owners.filter((each) => each.kind === 'named' && each.decl.file.isOursOrDerived);
  if (own.length === 0) return LOCAL;
  const found = findMember(ev, ev.types.union(own), name);
  const targets = found.targets.filter(({ decl }) => decl.kind === 'field' && decl.file.isOursOrDerived);
  return targets.length > 0 ? withTargets(found, targets) : MEMBER_NOT_FOUND;
}

export function dictionaryKey(ev: Evaluator, type: Type, name: string): Binding {
  const typedDicts = casesOf(ev, type).filter((each) => asStandard(ev, each, 'TypedDict'));
  return fieldOf(ev, typedDicts, name);
}

/** Whether a keyword sets a field, as it does in any class whose `__init__` is a package's that does not name it. */
function takesField(ev: Evaluator, instance: Type, name: string): boolean {
  const constructor = findMember(ev, instance, '__init__').targets[0]?.decl;
  if (!constructor || constructor.flags & DeclFlag.Local) return true;
  const isNamed = ({ name: each, flags }: Parameter) =>
    each === name && !(flags & (ParameterFlag.Rest | ParameterFlag.Receiver));
  // The constructor in a message's stub lists its fields.
  if (constructor.file.generatedFrom !== '') return true;
  return !constructor.file.isOurs && !constructor.file.parametersOf(constructor).some(isNamed);
}

export function keyword(ev: Evaluator, file: SourceFile, callee: ExprId, first: ExprId, name: string): Binding {
  const target = ev.bind(file, callee).targets[0];
  const model = target?.decl.file.isModel ? target.decl : undefined;
  if (model?.name === 'dataclasses__replace') return fieldOf(ev, casesOf(ev, ev.type(file, first)), name);
  if (model?.name === '_replace') return fieldOf(ev, [target!.receiver ?? UNKNOWN], name);
  const classes = flatMap(casesOf(ev, ev.type(file, callee)), (each) => {
    if (each.kind !== 'static' && each.kind !== 'applied') return [];
    const isAlias = each.kind === 'static' && declaresAlias(each.decl);
    return casesOf(ev, instanceOf(ev, isAlias ? staticSideOf(ev, each) : each));
  });
  const records = classes.filter((each) => takesField(ev, each, name));
  return fieldOf(ev, records, name);
}
