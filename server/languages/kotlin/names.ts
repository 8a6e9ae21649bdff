// What a name means, alone or after a dot.
import type { Decl, SourceFile } from '../../graph/source-file.ts';
import { words } from '../../model/collections.ts';
import type { ExprOf } from '../../model/expr.ts';
import { DeclFlag, EdgeFlag, isTypeKind, Space } from '../../model/kinds.ts';
import { isCapitalised, looksLikeType, Meaning, PACKAGE } from '../../../workers/languages/java/terms.ts';
import { Operator } from '../../../workers/languages/kotlin/terms.ts';
import {
  bound,
  lazilyTyped,
  MEMBER_NOT_FOUND,
  NAME_NOT_FOUND,
  RECEIVER_UNKNOWN,
  typed,
  withFlags,
  withType,
  type Binding,
  type Target,
} from '../../resolve/evaluator/binding.ts';
import { declaredType, typeOfTarget } from '../../resolve/evaluator/declarations.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { ownParameters, substitute } from '../../resolve/evaluator/generics.ts';
import { UNKNOWN, type Type } from '../../resolve/evaluator/types.ts';
import { Verdict } from '../../resolve/kit/fit.ts';
import { isOpaque } from '../java/forms.ts';
import { member as javaMember } from '../java/members.ts';
import { COMMON_ROOTS } from '../java/names.ts';
import { isPrefix } from '../java/packages.ts';
import { asCallee, hasReceiver } from './callees.ts';
import { Fitting } from './fit.ts';
import { companionOf, isExtension, qualifierOf } from './forms.ts';
import { isVisible, nestedTypes } from './members.ts';
import { inFile, inPackage } from './packages.ts';
import { selfAt } from './scopes.ts';
import { Search } from './search.ts';

const ROOTS = words('kotlin kotlinx');

const isTypeOnly = (space: number): boolean => !(space & (Meaning.Method | Meaning.Variable));

/** Namesakes that are equally near are all candidates, and nothing is known of the type. */
const oneOf = (targets: readonly Target[]): Binding =>
  targets.length === 1
    ? bound(targets)
    : bound(
        targets.map((each) => withFlags(each, EdgeFlag.Ambiguous)),
        () => UNKNOWN,
      );

/** Of several extension properties, those whose receivers are the most specific. */
function mostSpecific(ev: Evaluator, targets: readonly Target[]): readonly Target[] {
  const receiverOf = ({ decl }: Target) => ev.type(decl.file, decl.params[0]!);
  const isWithin = (a: Target, b: Target) =>
    new Fitting(ev, ownParameters(b.decl)).fits(receiverOf(a), receiverOf(b)) === Verdict.Yes;
  return targets.filter((each) => !targets.some((other) => isWithin(other, each) && !isWithin(each, other)));
}

function asValue(ev: Evaluator, targets: readonly Target[]): Binding {
  const first = targets[0]!;
  // A Java getter, and the setter that goes with it.
  if (first.decl.kind === 'method')
    return bound(targets, () => substitute(ev, declaredType(ev, first.decl), first.env));
  if (targets.length === 1 || (first.receiver && !isExtension(first.decl))) return bound([first]);
  const values = targets.filter(({ decl }) => !isTypeKind(decl.kind));
  if (values.length === 0) return oneOf(targets);
  const best = values.every(({ decl }) => isExtension(decl)) ? mostSpecific(ev, values) : values;
  return best.every(({ decl }) => decl.file.isModel) ? bound([best[0]!]) : oneOf(best);
}

function found(ev: Evaluator, search: Search, scope: Decl, space: number, missing: Binding): Binding {
  const { levels, otherwise } = search;
  if (levels.length === 0 && space !== Meaning.Method) {
    // A library's property is not the type of its own name.
    const isValue = otherwise?.external && space !== Space.Any && !looksLikeType(otherwise.external.name);
    return isValue ? withType(otherwise, () => UNKNOWN) : (otherwise ?? missing);
  }
  if (space === Space.Any) return bound(levels.flat());
  return space === Meaning.Method ? asCallee(ev, scope, levels, otherwise, missing) : asValue(ev, levels[0]!);
}

function typeAt(ev: Evaluator, scope: Decl, name: string): Binding | undefined {
  for (let outer = scope; outer.parent; outer = outer.parent) {
    const companion = isTypeKind(outer.kind) ? companionOf(ev, outer) : undefined;
    const own = nestedTypes(ev, outer, name);
    const targets = own.length === 0 && companion?.kind === 'named' ? nestedTypes(ev, companion.decl, name) : own;
    if (targets.length > 0) return bound([targets[0]!]);
  }
  for (const { targets, open } of inFile(ev, scope.file, name)) {
    const types = targets.filter(({ decl }) => decl.space & Meaning.Type);
    if (types.length > 0) return oneOf(types);
    if (open && (isCapitalised(name) || open.external)) return open;
  }
  return undefined;
}

export function lookup(ev: Evaluator, scope: Decl, name: string, space: number): Binding {
  if (name === 'this' || name.startsWith('this@')) return lazilyTyped(() => selfAt(ev, scope, name.slice(5)));
  const asPackage = () => typed(ev.types.primitive(PACKAGE, name));
  if (isTypeOnly(space))
    return (
      typeAt(ev, scope, name) ?? (space === Meaning.Qualifier && !isCapitalised(name) ? asPackage() : NAME_NOT_FOUND)
    );
  const search = new Search(ev, scope, name, space).alone();
  const isPackage =
    space === Meaning.Receiver &&
    search.levels.length === 0 &&
    (COMMON_ROOTS.has(name) || ROOTS.has(name) || isPrefix(ev, name));
  return isPackage ? asPackage() : found(ev, search, scope, space, NAME_NOT_FOUND);
}

function memberType(ev: Evaluator, file: SourceFile, receiver: Type, name: string, space: number): Binding {
  if (receiver.kind === 'primitive' && receiver.name === PACKAGE) {
    const { targets, open = NAME_NOT_FOUND } = inPackage(ev, file, receiver.value, name, space);
    const types = targets.filter(({ decl }) => decl.space & space);
    return types.length > 0 ? oneOf(types) : open;
  }
  const type = receiver.kind === 'static' ? qualifierOf(ev, receiver) : receiver;
  if (type.kind !== 'static') return (isOpaque(type) && javaMember(ev, type, name, space)) || RECEIVER_UNKNOWN;
  const [target] = nestedTypes(ev, type.decl, name).filter((each) => isVisible(file, each));
  if (target) return bound([target]);
  return type.decl.file.isOurs ? MEMBER_NOT_FOUND : javaMember(ev, type, name, space)!;
}

/** The declaration whose scope an expression `this` is in. */
export const scopeOfSelf = (file: SourceFile, id: number): Decl =>
  file.decls[(file.facts.expr(id) as ExprOf<'name'>).scope]!;

export function access(
  ev: Evaluator,
  file: SourceFile,
  { of, name, space }: ExprOf<'member'>,
  receiver: Type,
): Binding {
  if (isTypeOnly(space)) return memberType(ev, file, receiver, name, space);
  const written = file.facts.expr(of);
  const scope =
    written.op === 'operator' && written.name === Operator.Scoped ? scopeOfSelf(file, written.args[1]!) : file.module;
  const search = new Search(ev, scope, name, space).after(receiver);
  // In `value.block()`, a property may hold a function that has a receiver.
  if (space === Meaning.Method && search.levels.length === 0 && scope !== file.module) {
    const [held] = new Search(ev, scope, name, Meaning.Variable).alone().levels;
    const isCalled = held && !(held[0]!.decl.flags & DeclFlag.Inferred) && hasReceiver(typeOfTarget(ev, held[0]!));
    if (isCalled) return asCallee(ev, scope, [held], search.otherwise, MEMBER_NOT_FOUND);
  }
  return found(ev, search, scope, space, MEMBER_NOT_FOUND);
}
