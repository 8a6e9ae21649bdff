// The members that Spring reads by name: for Thymeleaf's templates, and for the queries that it derives.
import type { Decl, SourceFile } from '../../graph/source-file.ts';
import { flatMap } from '../../model/collections.ts';
import { NO_EXPR, type ExprOf } from '../../model/expr.ts';
import { DeclFlag, EdgeFlag } from '../../model/kinds.ts';
import { Meaning, Published, SETTER, UNNAMED } from '../../../workers/languages/java/terms.ts';
import {
  ABSENT,
  bound,
  LOCAL,
  MEMBER_NOT_FOUND,
  withFlags,
  type Binding,
  type Target,
} from '../../resolve/evaluator/binding.ts';
import { typeOfBinding } from '../../resolve/evaluator/declarations.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { alternatives, NEVER, UNKNOWN, type Type } from '../../resolve/evaluator/types.ts';
import { declaredMember } from '../../resolve/kit/members.ts';
import { calledIfMethod, Templates } from '../../resolve/kit/templates.ts';
import { builtinName, isOpaque, iterated, lineage, upperBound } from './forms.ts';
import { member } from './members.ts';
import { packageOf } from './packages.ts';

const capitalised = (name: string): string => name.charAt(0).toUpperCase() + name.slice(1);
/** `URL` stays as it is. */
const uncapitalised = (name: string): string => name.replace(/^\p{Lu}(?!\p{Lu})/u, (letter) => letter.toLowerCase());

/** The name that Spring gives to a value of a type. */
function attributeName(ev: Evaluator, type: Type): string | undefined {
  const item = iterated(ev, type);
  const own = item === UNKNOWN || !builtinName(type) ? type : item;
  return own.kind === 'named' ? uncapitalised(own.decl.name) + (own === type ? '' : 'List') : undefined;
}

function variable(ev: Evaluator, rendering: Decl, name: string): Type {
  const { file } = rendering;
  const advised = (key: string) =>
    ev.view.published(Published.attribute(key)).map((each) => ev.type(each.file, each.type));
  const own = flatMap(file.parametersOf(rendering), (each) => (each.name === UNNAMED ? ev.type(file, each.type) : []));
  const unnamed = [...own, ...advised(UNNAMED)];
  const found = [...unnamed.filter((type) => attributeName(ev, type) === name), ...advised(name)];
  if (found.length > 0) return ev.types.union(found);
  return rendering.type === NO_EXPR && !unnamed.includes(UNKNOWN) ? NEVER : UNKNOWN;
}

function methods(ev: Evaluator, type: Type, name: string, arity: number): Target[] {
  const { targets = [] } = member(ev, type, name, Meaning.Method) ?? {};
  return targets.filter(({ decl }) => decl.name === name && decl.params.length === arity);
}

const unspelled = (targets: readonly Target[]): Binding =>
  bound(targets.map((each) => withFlags(each, EdgeFlag.Implicit)));

/** A getter, a record's accessor or a public field. */
function property(ev: Evaluator, type: Type, name: string, isCalled: boolean): Binding | undefined {
  if (type === NEVER) return undefined;
  if (isCalled) return member(ev, type, name, Meaning.Method) ?? LOCAL;
  const getters = flatMap(['get', 'is'], (prefix) => methods(ev, type, prefix + capitalised(name), 0));
  if (getters.length > 0) return calledIfMethod(ev, unspelled(getters));
  const accessors = methods(ev, type, name, 0);
  if (accessors.length > 0) return calledIfMethod(ev, bound(accessors));
  const field = member(ev, type, name, Meaning.Variable) ?? LOCAL;
  if (field.targets.every(({ decl }) => decl.flags & DeclFlag.Exported)) return field;
  return member(ev, type, `get${capitalised(name)}`, Meaning.Method) ?? MEMBER_NOT_FOUND;
}

/** A form's field is set when it comes back. */
function setter(ev: Evaluator, file: SourceFile, { name, args, text }: ExprOf<'operator'>): Binding {
  const types = name === SETTER ? alternatives(ev.type(file, args[0]!)) : [UNKNOWN];
  const found = flatMap(types, (type) => methods(ev, type, `set${capitalised(text)}`, 1));
  return found.length > 0 ? unspelled(found) : types.includes(UNKNOWN) ? LOCAL : ABSENT;
}

export const templates = new Templates({
  renders: () => true,
  variable,
  member: property,
  item: iterated,
  other: setter,
});

/** The fields of a path such as `AddressZipCode`. The longest name that fits comes first, and `_` always ends one. */
function fieldsOf(ev: Evaluator, type: Type, path: string): Target[] | undefined {
  ev.memo.spend(path.length);
  const ends = Array.from(path.matchAll(/(?<=.)(?:\p{Lu}|_|$)/gu), ({ index }) => index);
  for (const end of ends.filter((at) => !path.slice(1, at).includes('_')).toReversed()) {
    const name = uncapitalised(path.slice(0, end));
    const [field] = flatMap(lineage(ev, type), (each) =>
      each.kind === 'named' ? declaredMember(ev, each, name, Meaning.Variable, type).targets : [],
    );
    if (!field) continue;
    const [rest, held] = [path.slice(end).replace(/^_/, ''), typeOfBinding(ev, bound([field]))];
    const item = iterated(ev, held);
    const others = rest === '' ? [] : fieldsOf(ev, item === UNKNOWN ? held : item, rest);
    if (others) return [field, ...others];
  }
  return undefined;
}

export function queriedProperty(ev: Evaluator, file: SourceFile, { args, text }: ExprOf<'operator'>): Binding {
  const bases = lineage(ev, ev.type(file, args[0]!));
  const root = bases.find(
    (each) =>
      each.kind === 'named' &&
      each.decl.name === 'Repository' &&
      packageOf(each.decl.file).startsWith('org.springframework.data'),
  );
  const isOfLibrary = bases.some((each) => isOpaque(each) && 'name' in each && each.name.endsWith('Repository'));
  const entity = root?.kind === 'named' ? root.args[0] : isOfLibrary ? ev.type(file, args[1]!) : undefined;
  const type = entity && upperBound(ev, entity);
  if (type?.kind !== 'named') return LOCAL;
  const fields = fieldsOf(ev, type, text);
  return fields ? bound(fields) : ABSENT;
}
