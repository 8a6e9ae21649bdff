// The forms of Swift's types. Aliases are always expanded, and function types, tuples and metatypes are `applied`.
import type { Decl } from '../../graph/source-file.ts';
import { NONE } from '../../model/collections.ts';
import { Published, SELF_TYPE, Shape, SwiftFlag } from '../../../workers/languages/swift/terms.ts';
import { shared } from '../../resolve/database/memo.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { instanceWith } from '../../resolve/evaluator/generics.ts';
import { argsOf, isModelled, UNKNOWN, type AppliedType, type Type } from '../../resolve/evaluator/types.ts';

/** What a type's members are declared in or added to: a declaration, or the name of a library's type. */
export type Head = Decl | string;

type Formed<Name> = AppliedType & { form?: Name; id: number & { form: Name } };

const hasForm = (type: Type, form: string): boolean => type.kind === 'applied' && type.name.startsWith(form);

export const isFunction = (type: Type): type is Formed<'function'> => hasForm(type, Shape.Function);
export const isMeta = (type: Type): type is Formed<'meta'> => hasForm(type, Shape.Meta);
export const isTuple = (type: Type): type is Formed<'tuple'> => hasForm(type, Shape.Tuple);
export const isLibrary = (type: Type): type is Formed<'library'> => hasForm(type, Shape.Library);
export const isProjection = (type: Type): type is Formed<'projection'> => hasForm(type, Shape.Projection);

export const isKeyPath = (type: Type): type is Formed<'key path'> =>
  isLibrary(type) && type.name.endsWith('KeyPath') && type.args.length > 0;

/** Whether it stands for some type that is known only by its constraints. */
export const isAbstract = (type: Type): boolean =>
  type.kind === 'parameter' || isProjection(type) || (type.kind === 'intersection' && isAbstract(type.parts[0]!));

export const isProtocol = (type: Type): boolean => type.kind === 'named' && type.decl.kind === 'interface';

export const isSelf = (type: Type): boolean => type.kind === 'parameter' && type.decl.name === SELF_TYPE;

export const isOptional = (type: Type): boolean => isModelled(type, 'Optional');

/** Whether it may have members that are not known. */
export const isOpen = (type: Type): boolean =>
  type.kind !== 'named' || (type.decl.file.isModel && (type.decl.flags & SwiftFlag.Open) !== 0);

export const headOf = (type: Type): Head | undefined =>
  type.kind === 'named' ? type.decl : isLibrary(type) ? type.name.slice(1) : undefined;

export const metatype = (ev: Evaluator, type: Type): Type =>
  type === UNKNOWN ? UNKNOWN : ev.types.applied(Shape.Meta, [type]);

export const instanceOf = (type: Type): Type => (isMeta(type) ? type.args[0]! : UNKNOWN);

export const library = (ev: Evaluator, name: string, args: readonly Type[] = NONE): Type =>
  ev.types.applied(Shape.Library + name, args);

const standard = shared(undefined, (ev: Evaluator, name: string): Decl | undefined =>
  ev.view.published(Published.top(name)).find(({ file }) => file.isModel),
);

export const builtin = (ev: Evaluator, name: string, args: readonly Type[] = NONE): Type =>
  instanceWith(ev, standard(ev, name), args);

export function unwrapped(type: Type): Type {
  while (isOptional(type)) type = argsOf(type)[0]!;
  return type;
}

export const optional = (ev: Evaluator, type: Type): Type =>
  isOptional(type) || type === UNKNOWN ? type : builtin(ev, 'Optional', [type]);

/** The same form with other types inside. */
export function mapped(ev: Evaluator, type: Type, change: (inner: Type) => Type): Type {
  if (type.kind === 'named') return ev.types.declared('named', type.decl, type.args.map(change));
  if (type.kind === 'applied') return ev.types.applied(type.name, type.args.map(change));
  return type.kind === 'intersection' || type.kind === 'union'
    ? ev.types.compound(type.kind, type.parts.map(change))
    : type;
}
