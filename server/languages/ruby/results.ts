// What a call gives: what its method's body does, and what that of any method that may stand in for it does.
import { Form, Op, RbFlag, Side } from '../../../workers/languages/ruby/terms.ts';
import type { Decl, SourceFile } from '../../graph/source-file.ts';
import { words } from '../../model/collections.ts';
import type { ExprId, ExprOf } from '../../model/expr.ts';
import { declaredType } from '../../resolve/evaluator/declarations.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { argsOf, isPrimitive, NEVER, UNKNOWN, type Type } from '../../resolve/evaluator/types.ts';
import { ancestry, holderOf, pathIn, sideIn } from './ancestry.ts';
import { partsAt, pathOfClass } from './constants.ts';
import { isExact } from './calls.ts';
import { definersBelow, definersOf, isMixin, methodOfCase } from './methods.ts';
import { queryOf, railsResult, rowOf } from './rails.ts';
import { CONCRETE, FORWARDING } from './standard.ts';
import { holderOfType, isCollection, isForm, isGroup, itemOf, listOf, mapCases, typeOfHolder } from './values.ts';

const SAME = words('dup clone freeze tap itself presence');
const SAME_ITEMS =
  words(`select filter find_all reject sort sort_by sort! sort_by! compact uniq reverse shuffle rotate drop
  take_while drop_while to_a to_ary records entries each each_with_index - & without excluding`);
const ONE_ITEM = words('detect find min_by max_by');
const ONE_ITEM_UNLESS_COUNTED = words('first last second min max pop shift sample');
const TEXTUAL = words(`+ % * strip lstrip rstrip chomp chop downcase upcase capitalize sub gsub tr squeeze squish encode
  force_encoding ljust rjust humanize underscore camelize titleize pluralize singularize truncate html_safe`);

/** The instances of a class that a value is tested for. Those of a library's class may be of any class of the repository. */
export const instanceOf = (ev: Evaluator, type: Type): Type =>
  mapCases(ev, type, (each) => {
    const path = pathOfClass(ev, each);
    if (path === undefined || (each.kind !== 'static' && !CONCRETE.has(path))) return UNKNOWN;
    return path === 'Array' ? listOf(ev, UNKNOWN) : typeOfHolder(ev, path + Side.Instance);
  });

function made(ev: Evaluator, receiver: Type): Type {
  const path = pathOfClass(ev, receiver);
  if (path === undefined || (partsAt(ev, path).length === 0 && FORWARDING.test(path))) return UNKNOWN;
  return typeOfHolder(ev, path + Side.Instance);
}

function collectionResult(ev: Evaluator, list: Type, name: string, args: readonly Type[]): Type | undefined {
  const item = argsOf(list)[0]!;
  if (SAME_ITEMS.has(name)) return listOf(ev, item);
  if (name === '+' || name === '|') return listOf(ev, ev.types.union([item, itemOf(ev, args[0] ?? UNKNOWN)]));
  const isOne =
    name === '[]'
      ? args.length === 1 && isPrimitive(args[0]!, 'Integer')
      : ONE_ITEM_UNLESS_COUNTED.has(name) && args.length === 0;
  if (isOne || ONE_ITEM.has(name)) return item;
  return name === 'join' ? ev.types.primitive('String') : undefined;
}

function libraryResult(ev: Evaluator, receiver: Type, name: string, getArgs: () => Type[]): Type {
  if (SAME.has(name)) return receiver;
  if (isPrimitive(receiver, 'String'))
    return TEXTUAL.has(name)
      ? ev.types.primitive('String')
      : name === 'split'
        ? listOf(ev, ev.types.primitive('String'))
        : UNKNOWN;
  const holder = holderOfType(ev, receiver);
  if (name === 'class')
    return holder && sideIn(holder) === Side.Instance && !isGroup(receiver) ? classOf(ev, holder) : UNKNOWN;
  if (name === 'instance' && holder && ancestry(ev, pathIn(holder) + Side.Instance).includes('Singleton#'))
    return made(ev, receiver);
  if (name === 'allocate') return made(ev, receiver);
  const args = isCollection(receiver) || rowOf(ev, receiver) ? getArgs() : [];
  return (
    railsResult(ev, receiver, name, args) ??
    (isCollection(receiver) ? collectionResult(ev, receiver, name, args) : undefined) ??
    UNKNOWN
  );
}

/** The class of a module's instance is one of those that include it. */
const classOf = (ev: Evaluator, holder: string): Type =>
  typeOfHolder(ev, pathIn(holder) + (isMixin(ev, holder) ? Side.Includer : Side.Class));

function declaredResult(ev: Evaluator, decl: Decl, receiver: Type, name: string): Type {
  if (decl.flags & RbFlag.Scope) return queryOf(ev, rowOf(ev, receiver) ?? UNKNOWN);
  if (name.endsWith('=') || (decl.name !== name && decl.kind === 'field' && !/^(build|create|reload)_/.test(name)))
    return UNKNOWN;
  const body = decl.file.facts.expr(decl.type);
  if (body.op === 'operator' && body.name === Op.Self && body.args.length > 0) return receiver;
  return declaredType(ev, decl);
}

function resultFor(ev: Evaluator, receiver: Type, name: string, exact: boolean, getArgs: () => Type[]): Type {
  const { targets, type, outcome } = methodOfCase(ev, receiver, name, exact);
  if (type) return type();
  if (name === 'new' && targets.every(({ decl }) => decl.kind === 'constructor'))
    return isForm(receiver, Form.Query) ? argsOf(receiver)[0]! : made(ev, receiver);
  const holder = exact || isGroup(receiver) ? undefined : holderOfType(ev, receiver);
  const others = holder && definersOf(ev, name).size > +(targets.length > 0) ? definersBelow(ev, holder, name) : [];
  if (targets.length === 0)
    return others.length > 0 || outcome === 'member not found' ? UNKNOWN : libraryResult(ev, receiver, name, getArgs);
  const results = [...targets.map(({ decl }) => decl), ...others].map((decl) =>
    declaredResult(ev, decl, receiver, name),
  );
  const result = ev.types.union(results);
  // A method that only raises is there to be overridden.
  return result === NEVER ? UNKNOWN : result;
}

export function result(ev: Evaluator, file: SourceFile, _: ExprId, call: ExprOf<'call'>): Type {
  const callee = file.facts.expr(call.callee);
  if (callee.op === 'member') {
    const getArgs = () =>
      ev.typesOf(
        file,
        call.args.filter((id) => file.facts.op(id) !== 'named'),
      );
    const receiver = ev.type(file, callee.of);
    return mapCases(ev, receiver, (each) => resultFor(ev, each, callee.name, isExact(file, callee.of, each), getArgs));
  }
  if (callee.op !== 'operator') return UNKNOWN;
  const method = file.decls[(file.facts.expr(callee.args[0]!) as ExprOf<'declaration'>).decl]!;
  const self = typeOfHolder(ev, holderOf(ev, method));
  const { targets } = ev.bind(file, call.callee);
  if (method.name === 'new' && targets.every(({ decl }) => decl.kind === 'constructor')) return made(ev, self);
  return targets.length > 0
    ? ev.types.union(targets.map(({ decl }) => declaredResult(ev, decl, self, method.name)))
    : UNKNOWN;
}
