// The members that an ORM gives to a model as it runs: managers, the other ends of relations, and keys.
import { is } from '../../frameworks/kit/known.ts';
import type { Decl } from '../../graph/source-file.ts';
import { flatMap } from '../../model/collections.ts';
import { EdgeFlag } from '../../model/kinds.ts';
import { Form, ModelKey, PyField, PyFlag } from '../../../workers/languages/python/terms.ts';
import {
  bound,
  external,
  MEMBER_NOT_FOUND,
  readFrom,
  RECEIVER_UNKNOWN,
  targetOf,
  withFlags,
  withType,
  type Binding,
} from '../../resolve/evaluator/binding.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { selfType } from '../../resolve/evaluator/generics.ts';
import { UNKNOWN, type AppliedType, type DeclaredType, type Type } from '../../resolve/evaluator/types.ts';
import { findMember, typeOfMember } from '../../resolve/kit/members.ts';
import { classObjects, isSubclass, resolutionOrder } from './classes.ts';
import { rowsOf } from './queries.ts';
import { libraryNameOf, packageOf, standard } from './standard.ts';

const inherits = (order: readonly Type[], library: string, names: RegExp): boolean =>
  order.some((each) => libraryNameOf(each)?.package === library && names.test(libraryNameOf(each)!.name));

export const isDjangoModel = (ev: Evaluator, type: Type): boolean =>
  inherits(resolutionOrder(ev, type), 'django', /^(Model|Abstract(Base)?User|User)$/);

/** A field of the class's body. What only a method assigns is not in the table. */
export const isColumn = ({ kind, flags, file }: Decl): boolean =>
  kind === 'field' && file.isOurs && !(flags & PyFlag.Assigned);

/** The site spells a name that is made of the field's, or of its class's. */
const madeFrom = (fields: readonly Decl[], type: () => Type): Binding =>
  bound(
    fields.map((each) => withFlags(targetOf(each), EdgeFlag.Implicit)),
    type,
  );

/** The relations to a model that publish a key. Their rows are those of the classes that declare them. */
export function reverseRelation(
  ev: Evaluator,
  model: Type,
  key: string,
  shape = (row: Type) => row,
): Binding | undefined {
  const fields = ev.view.published(key).filter((field) => {
    const other = ev.type(field.file, PyField.related.of(field));
    return other !== UNKNOWN && isSubclass(ev, model, other);
  });
  if (fields.length === 0) return undefined;
  return madeFrom(fields, () => ev.types.union(fields.map(({ parent }) => shape(selfType(ev, parent!)))));
}

/** `order.line_set` has the methods of the lines' own manager. */
function managerOf(ev: Evaluator, row: Type): Type {
  const own = typeOfMember(ev, classObjects(ev, row), 'objects');
  return rowsOf(ev, own) ? own : ev.types.applied(Form.Manager, [UNKNOWN, row]);
}

export const reverseAccessor = (ev: Evaluator, model: Type, name: string): Binding | undefined =>
  reverseRelation(ev, model, ModelKey.accessor(name, true)) ??
  reverseRelation(ev, model, ModelKey.accessor(name, false), (row) => managerOf(ev, row));

/** Whether each class is Django's, or is one of the repository's that makes up no attributes. */
const areKnown = (ev: Evaluator, order: readonly Type[]): boolean =>
  order.every(
    (each) =>
      each.kind === 'named' &&
      (each.decl.file.isOurs
        ? ev.view.child(each.decl, '__getattr__').length === 0
        : packageOf(each.decl) === 'django'),
  );

/** A member that no class declares. Undefined if the type is no model, or if a base that is not known may have it. */
export function modelMember(
  ev: Evaluator,
  receiver: DeclaredType,
  order: readonly Type[],
  name: string,
): Binding | undefined {
  const instance = ev.types.declared('named', receiver.decl, receiver.args);
  if (name === 'query' && inherits(order, 'flask_sqlalchemy', /^Model$/))
    return withType(external(ev.types.external('flask_sqlalchemy', name)), () =>
      standard(ev, 'sqlalchemy__Query', [instance]),
    );
  if (!receiver.decl.file.isOurs || is('modelMembers', name) || !isDjangoModel(ev, instance)) return undefined;
  const [, stem = ''] =
    /^(?:get_(?=\w+_display$)|get_(?:next|previous)_by_|(?=\w+_id$))(\w+?)(?:_id|_display)?$/.exec(name) ?? [];
  const fields = flatMap(stem ? findMember(ev, instance, stem).targets : [], ({ decl }) =>
    isColumn(decl) ? decl : [],
  );
  if (fields.length > 0) return madeFrom(fields, () => UNKNOWN);
  return reverseAccessor(ev, instance, name) ?? (areKnown(ev, order) ? MEMBER_NOT_FOUND : undefined);
}

/** A manager that a model holds is that model's, though its class does not say so. */
export function heldManager(ev: Evaluator, type: Type, owner: DeclaredType): Type {
  if (type.kind !== 'named' || !inherits(resolutionOrder(ev, type), 'django', /^(QuerySet|Manager)$/)) return type;
  const model = ev.types.declared('named', owner.decl, owner.args);
  const isPlain = !type.decl.file.isOurs && rowsOf(ev, type) !== UNKNOWN;
  return isPlain || !isDjangoModel(ev, model) ? type : ev.types.applied(Form.Manager, [type, model]);
}

/** Its own methods, and then those of any query. Each keeps the manager as its `Self`. */
export function managerMember(ev: Evaluator, type: AppliedType, name: string): Binding {
  const [manager = UNKNOWN, model = UNKNOWN] = type.args;
  const own = findMember(ev, manager, name);
  if (own.targets[0]?.decl.file.isOurs) return own;
  const { targets } = findMember(ev, standard(ev, 'django__QuerySet', [model]), name);
  if (targets.length > 0) return bound(targets.map((each) => readFrom(each, each.env, type)));
  const order = resolutionOrder(ev, manager);
  // What a query set inherits from the standard library has no public names.
  const ownOrder = order.filter((each) => each.kind !== 'named' || each.decl.file.isOurs || packageOf(each.decl));
  return manager === UNKNOWN || is('managerMembers', name) || !areKnown(ev, ownOrder)
    ? RECEIVER_UNKNOWN
    : MEMBER_NOT_FOUND;
}
