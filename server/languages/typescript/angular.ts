// What Angular's templates make of TypeScript's values, and the directives and pipes that they name.
import type { Decl, SourceFile } from '../../graph/source-file.ts';
import { flatMap } from '../../model/collections.ts';
import { NO_EXPR, type ExprOf } from '../../model/expr.ts';
import { EdgeFlag, Space } from '../../model/kinds.ts';
import { dirOf, joinPath } from '../../model/paths.ts';
import { filterKey } from '../../model/template.ts';
import {
  AngularField,
  AngularKey,
  AngularOp,
  INDEX_MEMBER,
  selectorsOf,
} from '../../../workers/languages/typescript/terms.ts';
import {
  ABSENT,
  bound,
  LOCAL,
  targetOf,
  typed,
  withFlags,
  withType,
  type Binding,
} from '../../resolve/evaluator/binding.ts';
import { typeOfBinding } from '../../resolve/evaluator/declarations.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { apparent, instanceWith } from '../../resolve/evaluator/generics.ts';
import { isDeclared, NEVER, UNKNOWN, type Type } from '../../resolve/evaluator/types.ts';
import { ancestorsOf, findMember } from '../../resolve/kit/members.ts';
import { calledIfMethod, declaredAt, nearestTo, oneOf, Templates } from '../../resolve/kit/templates.ts';
import { awaited, itemOf } from './lists.ts';
import { FOREIGN } from './members.ts';
import { casesOf, isNullish } from './unions.ts';

/** The classes of some notices. A stand-in that a test declares is for that test alone. */
function classesOf(from: SourceFile, notices: readonly Decl[]): readonly Decl[] {
  const classes = notices.map(({ file, type }) => declaredAt(file, type));
  return nearestTo(
    from,
    classes.filter(({ file }) => !file.isTest || file === from),
  );
}

function directives(ev: Evaluator, file: SourceFile, text: string): Binding {
  const [key = '', name, ...written] = text.split(' ');
  const has = (attribute: string) => written.some((each) => each === attribute || each.startsWith(`${attribute}=`));
  const notices = ev.view
    .published(AngularKey.selector(key))
    .filter((notice) =>
      selectorsOf(AngularField.selector.of(notice)).some(
        ({ tag, attributes }) => (!tag || tag === name) && attributes.every(has),
      ),
    );
  const classes = classesOf(file, notices);
  if (classes.length === 0) return ABSENT;
  return withType(oneOf(classes), () => ev.types.union(classes.map((each) => instanceWith(ev, each, []))));
}

function port(ev: Evaluator, file: SourceFile, { args, text }: ExprOf<'operator'>): Binding {
  const targets = flatMap(
    flatMap(args, (id) => ev.bind(file, id).targets),
    ({ decl, flags = 0 }) => {
      const owners = ancestorsOf(ev, instanceWith(ev, decl, [])).filter(isDeclared);
      const ports = ev.view.published(text);
      const [found] = flatMap(owners, (owner) => ports.filter(({ parent }) => parent === owner.decl));
      return found ? withFlags(targetOf(found), flags | (text.endsWith(` ${found.name}`) ? 0 : EdgeFlag.Implicit)) : [];
    },
  );
  return targets.length > 0 ? bound(targets) : ABSENT;
}

/** What an observable or a promise gives. */
function emitted(ev: Evaluator, type: Type): Type {
  if (isNullish(type)) return NEVER;
  if (type.kind === 'applied' && type.name === FOREIGN) return type.args[1]!;
  const observable = ancestorsOf(ev, apparent(ev, type))
    .filter(isDeclared)
    .find(({ decl }) => decl.name === 'Observable');
  const result = observable ? (observable.args[0] ?? UNKNOWN) : awaited(ev, type);
  return result === type ? UNKNOWN : result;
}

function pipe(ev: Evaluator, file: SourceFile, { args, text }: ExprOf<'operator'>): Binding {
  const classes = classesOf(file, ev.view.published(filterKey(text)));
  if (classes.length > 0) {
    const methods = classes.map((each) => calledIfMethod(ev, findMember(ev, instanceWith(ev, each, []), 'transform')));
    const flags = EdgeFlag.Implicit | (classes.length > 1 ? EdgeFlag.Ambiguous : 0);
    const targets = flatMap([oneOf(classes), ...methods], (each) =>
      each.targets.map((target) => withFlags(target, flags)),
    );
    return bound(targets, () => ev.types.union(methods.map((each) => typeOfBinding(ev, each))));
  }
  const value = () => ev.type(file, args[0] ?? NO_EXPR);
  if (text === 'async') return typed(ev.types.union(casesOf(ev, value()).map((each) => emitted(ev, each))));
  return text === 'slice' ? typed(value()) : ABSENT;
}

export const templates = new Templates({
  renders: () => true,
  pathOf: ({ path }, name) => joinPath(dirOf(path), name),
  member(ev, type, name) {
    if (isNullish(type)) return undefined;
    const found = findMember(ev, type, name, Space.Value);
    // An index signature takes any name.
    return found.outcome === 'member not found' && findMember(ev, type, INDEX_MEMBER).targets.length > 0
      ? LOCAL
      : found;
  },
  item: (ev, list) => (isNullish(list) ? NEVER : itemOf(ev, list)),
  other(ev, file, expr) {
    if (expr.name === AngularOp.Directive) return directives(ev, file, expr.text);
    return expr.name === AngularOp.Port ? port(ev, file, expr) : pipe(ev, file, expr);
  },
});
