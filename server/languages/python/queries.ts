// The model that a query is about, and the fields that its keywords and strings name.
import { is } from '../../frameworks/kit/known.ts';
import type { Decl, SourceFile } from '../../graph/source-file.ts';
import { flatMap } from '../../model/collections.ts';
import { NO_EXPR, type ExprId } from '../../model/expr.ts';
import { Space } from '../../model/kinds.ts';
import { Form, ModelKey } from '../../../workers/languages/python/terms.ts';
import { ABSENT, bound, LOCAL, MEMBER_NOT_FOUND, withType, type Binding } from '../../resolve/evaluator/binding.ts';
import { bindDecls, typeOfBinding } from '../../resolve/evaluator/declarations.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { instanceWith, selfType } from '../../resolve/evaluator/generics.ts';
import { UNKNOWN, type Type } from '../../resolve/evaluator/types.ts';
import { findMember, typeOfMember } from '../../resolve/kit/members.ts';
import { casesOf, instanceOf, mapCases, resolutionOrder } from './classes.ts';
import { isColumn, isDjangoModel, reverseRelation } from './models.ts';
import { iterated } from './protocols.ts';
import { calledLibrary, libraryNameOf, packageOf } from './standard.ts';

const QUERIES: Record<string, RegExp> = { django: /(QuerySet|Manager)$/, sqlalchemy: /(Query|Select|Update)$/ };
const MAX_CHAIN = 64;

/** What a query or a manager holds; undefined for any other type. */
export function rowsOf(ev: Evaluator, type: Type): Type | undefined {
  if (type.kind === 'applied') return type.name === Form.Manager ? type.args[1] : undefined;
  for (const each of resolutionOrder(ev, type)) {
    if (each.kind !== 'named' || !each.args[0] || !QUERIES[packageOf(each.decl) ?? '']?.test(each.decl.name)) continue;
    return each.args[0].kind === 'tuple' ? each.args[0].parts[0] : each.args[0];
  }
  return undefined;
}

/** What `ForeignKey(User)` makes, given its callee and its first argument; undefined for any other call. */
export function relationField(ev: Evaluator, callee: Type, to: () => Type): Type | undefined {
  if (callee.kind !== 'static' || !/^(ForeignKey|OneToOneField)$/.test(callee.decl.name)) return undefined;
  if (packageOf(callee.decl) !== 'django') return undefined;
  const target = instanceOf(ev, to());
  const row = target.kind === 'named' ? target : UNKNOWN;
  return instanceWith(ev, callee.decl, [row, row]);
}

const isOrms = (ev: Evaluator, file: SourceFile, callee: ExprId): boolean =>
  is('ormPackages', calledLibrary(ev, file, callee)?.package ?? '');

/** After a join, `filter_by` is about what was joined. */
function isJoined(file: SourceFile, start: ExprId): boolean {
  const chain = new Set([start]);
  for (const id of chain) {
    const expr = file.facts.expr(id);
    if (chain.size > MAX_CHAIN || (expr.op === 'member' && is('joins', expr.name))) return true;
    const inner = 'of' in expr ? [expr.of] : expr.op === 'call' ? [expr.callee] : expr.op === 'union' ? expr.parts : [];
    for (const each of inner) chain.add(each);
  }
  return false;
}

export function queriedRows(
  ev: Evaluator,
  file: SourceFile,
  [callee = NO_EXPR, first = NO_EXPR, outer]: ExprId[],
): Type {
  if (outer) return isOrms(ev, file, callee) ? ev.type(file, outer) : UNKNOWN;
  const expr = file.facts.expr(callee);
  if (calledLibrary(ev, file, callee)?.name.endsWith('_or_404') && isOrms(ev, file, callee))
    return mapCases(ev, ev.type(file, first), (each) => rowsOf(ev, each) ?? instanceOf(ev, each));
  if (expr.op !== 'member' || (expr.name === 'filter_by' && isJoined(file, callee))) return UNKNOWN;
  // A method of the repository's own has keywords of its own, though a `save` passes them on.
  const isOwn = ev.bind(file, callee).targets.some(({ decl }) => decl.file.isOurs);
  return mapCases(ev, ev.type(file, expr.of), (each) => {
    const receiver = each.kind === 'applied' && each.name === Form.Super ? each.args[0]! : each;
    if (is('modelMembers', expr.name) && isDjangoModel(ev, receiver)) return receiver;
    return (!isOwn && rowsOf(ev, receiver)) || UNKNOWN;
  });
}

/** The class that a relation is given, or else the one whose instances it holds. */
export function relatedModel(
  ev: Evaluator,
  file: SourceFile,
  [callee = NO_EXPR, given = NO_EXPR, held]: ExprId[],
): Type {
  if (!isOrms(ev, file, callee)) return UNKNOWN;
  const type = ev.type(file, given);
  if (type.kind === 'static' || type.kind === 'external' || !held) return instanceOf(ev, type);
  return mapCases(ev, ev.type(file, held), (each) => (isOurClass(each) ? each : iterated(ev, each)));
}

const isOurClass = (type: Type): boolean => type.kind === 'named' && type.decl.file.isOurs;

/** `Order` and `shop.Order` name a class, and for SQLAlchemy `orders.id` names a column. */
export function namedModel(ev: Evaluator, file: SourceFile, callee: ExprId, path: string): Binding {
  const library = calledLibrary(ev, file, callee);
  if (!library || !is('ormPackages', library.package)) return LOCAL;
  const [name = '', label] = path.split('.').toReversed();
  const isColumnPath = library.package !== 'django' && library.name === 'ForeignKey';
  const all = ev.view.published(isColumnPath ? ModelKey.table(label ?? '') : ModelKey.model(name));
  const isMeant = ({ file: { path: each } }: Decl) => (label ? `/${each}`.includes(`/${label}/`) : each === file.path);
  const models = all.filter(
    (each) => isColumnPath || isDjangoModel(ev, selfType(ev, each)) === (library.package === 'django'),
  );
  // With a label, a namesake elsewhere is another application's.
  const found = models.length === 1 && (isColumnPath || !label) ? models : models.filter(isMeant);
  if (found.length !== 1) return LOCAL;
  return isColumnPath ? findMember(ev, selfType(ev, found[0]!), name) : bindDecls(ev, found, Space.Value);
}

/** The model of an admin class, a form, a serializer or a view. A tuple adds the class itself, whose members it may list too. */
export function describedModel(ev: Evaluator, [owner = UNKNOWN, holder = UNKNOWN, registered = UNKNOWN]: Type[]): Type {
  if (isDjangoModel(ev, owner)) return owner === holder ? UNKNOWN : owner;
  const isOrmBase = (each: Type) => is('ormPackages', libraryNameOf(each)?.package ?? '');
  if (!resolutionOrder(ev, owner).some(isOrmBase)) return UNKNOWN;
  const stated = [holder, instanceOf(ev, typeOfMember(ev, owner, 'Meta'))].map((each) =>
    instanceOf(ev, typeOfMember(ev, each, 'model')),
  );
  const model = [registered, ...stated, rowsOf(ev, typeOfMember(ev, owner, 'queryset')) ?? UNKNOWN].find(isOurClass);
  return model ? ev.types.compound('tuple', [model, owner]) : UNKNOWN;
}

function fieldOfModel(ev: Evaluator, type: Type, name: string): Binding {
  const [model = UNKNOWN, owner] = type.kind === 'tuple' ? type.parts : [type];
  const ours = (of: Type) => findMember(ev, of, name).targets.filter(({ decl }) => decl.file.isOurs);
  const reverse = () => reverseRelation(ev, model, ModelKey.lookup(name));
  if (!isOurClass(model)) return (model.kind === 'external' && reverse()) || LOCAL;
  const members = ours(model);
  const columns = members.filter(({ decl }) => isColumn(decl));
  if (owner) {
    const own = ours(owner);
    const found = own.length > 0 ? [...own, ...columns] : members;
    if (found.length > 0) return bound(found, () => typeOfBinding(ev, findMember(ev, model, name)));
  }
  if (columns.length > 0) return bound(columns, () => typeOfBinding(ev, findMember(ev, model, name)));
  // Any other name may be an annotation's.
  return (
    reverse() ?? (members.length > 0 ? MEMBER_NOT_FOUND : resolutionOrder(ev, model).includes(UNKNOWN) ? LOCAL : ABSENT)
  );
}

/** One segment of a path. As a value it is the model that the next one is looked for in. */
export function lookedUp(ev: Evaluator, rows: Type, name: string): Binding {
  const all = casesOf(ev, rows).map((each) => fieldOfModel(ev, each, name));
  const found = all.filter(({ targets }) => targets.length > 0);
  if (found.length === 0) return all[0] ?? LOCAL;
  const next = (each: Binding) => mapCases(ev, typeOfBinding(ev, each), (part) => rowsOf(ev, part) ?? part);
  return withType(bound(flatMap(found, ({ targets }) => targets)), () => ev.types.union(found.map(next)));
}
