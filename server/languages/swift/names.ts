// Names that are no locals: in the types around, in the module, and in what is imported.
import type { Decl, SourceFile } from '../../graph/source-file.ts';
import { NONE } from '../../model/collections.ts';
import type { ExprOf } from '../../model/expr.ts';
import { isTypeKind } from '../../model/kinds.ts';
import { Meaning, Published, SELF_TYPE } from '../../../workers/languages/swift/terms.ts';
import { shared } from '../../resolve/database/memo.ts';
import {
  external,
  NAME_NOT_FOUND,
  RECEIVER_UNKNOWN,
  targetOf,
  typed,
  withType,
  type Binding,
  type Target,
} from '../../resolve/evaluator/binding.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { UNKNOWN, type Type } from '../../resolve/evaluator/types.ts';
import { builtin, headOf, isLibrary, isProtocol, library, metatype } from './forms.ts';
import { constraintsOf, isOpenEnded, refined, viewsOf } from './generics.ts';
import { basesIn, isExtension, seenAs, selfIn } from './lineage.ts';
import { bindTargets, declaresType, isAdded, memberOf, PRESUMED, visibleMembers } from './members.ts';
import { importsOf, isOwnModule, moduleOf, seesLibrary, Sight, sightOf } from './modules.ts';

const MODULE = 'module';
const STANDARD = 'Swift';

const isTypeScope = (decl: Decl): boolean => isTypeKind(decl.kind) || isExtension(decl);

const topLevel = shared(NONE, (ev: Evaluator, name: string): readonly Decl[] => ev.view.published(Published.top(name)));

function ofLibrary(ev: Evaluator, name: string, meaning: number): Binding {
  if (meaning !== Meaning.Type && !/^_*[A-Z]/.test(name)) return PRESUMED;
  return typed(meaning === Meaning.Type ? library(ev, name) : metatype(ev, library(ev, name)), 'external');
}

/** With `module`, only what that one declares. */
function global(ev: Evaluator, file: SourceFile, name: string, meaning: number, module?: string): Binding | undefined {
  const isIn = (decl: Decl) =>
    decl.file.isModel
      ? !isOwnModule(ev, module!)
      : [module, ''].includes(moduleOf(ev, decl.file).name) && module !== STANDARD;
  const decls = topLevel(ev, name).filter(
    (decl) =>
      (meaning !== Meaning.Type || declaresType(decl)) &&
      sightOf(ev, file, decl) > Sight.Unimported &&
      (!module || isIn(decl)),
  );
  return decls.length > 0
    ? bindTargets(
        ev,
        file,
        decls.map((decl) => targetOf(decl)),
        meaning,
      )
    : undefined;
}

/** The constraints of an extension name types, so those are looked up without them. */
const selfAt = (ev: Evaluator, scope: Decl, meaning: number): Type =>
  meaning === Meaning.Type || !isExtension(scope)
    ? selfIn(ev, scope)
    : refined(ev, selfIn(ev, scope), constraintsOf(ev, scope));

function selfNamed(ev: Evaluator, start: Decl, name: string, meaning: number): Binding {
  let scope: Decl | undefined = start;
  while (scope && !isTypeScope(scope)) scope = scope.parent;
  let type = scope ? selfAt(ev, scope, meaning) : UNKNOWN;
  if (name === 'super')
    type = (type.kind === 'named' && basesIn(ev, type.decl).find((each) => !isProtocol(each))) || UNKNOWN;
  return typed(
    meaning & Meaning.Static || (name === SELF_TYPE && meaning !== Meaning.Type) ? metatype(ev, type) : type,
  );
}

const isCodable = (ev: Evaluator, type: Type): boolean =>
  ['Encodable', 'Decodable'].some((name) => seenAs(ev, type, headOf(builtin(ev, name))!));

export function lookup(ev: Evaluator, start: Decl, name: string, meaning: number): Binding {
  if (name === 'self' || name === SELF_TYPE || name === 'super') return selfNamed(ev, start, name, meaning);
  const { file } = start;
  const wanted = meaning & ~Meaning.Static;
  let isStatic = (meaning & Meaning.Static) !== 0;
  let isOpen = false;
  for (let scope = start; scope.parent; scope = scope.parent) {
    let targets: readonly Target[] = NONE;
    if (isTypeScope(scope)) {
      const self = selfAt(ev, scope, wanted);
      targets = visibleMembers(ev, file, self, name, wanted, isStatic);
      isOpen ||= !isStatic && wanted !== Meaning.Type && viewsOf(ev, self).some((view) => isOpenEnded(ev, view));
      isStatic = true;
      // The compiler writes these for a type that has none, so those of a type around it are not meant.
      if (name === 'CodingKeys' && targets.length === 0 && isCodable(ev, self)) return RECEIVER_UNKNOWN;
    } else if (scope.kind === 'block') targets = ev.view.child(scope, name).map((decl) => targetOf(decl));
    if (targets.length > 0) return bindTargets(ev, file, targets, wanted);
  }
  const found = global(ev, file, name, wanted);
  if (found) return found;
  // `$name` and `_name` belong to the wrapper of a property.
  if (/^(\$|_(?=_?[a-z]))/.test(name)) {
    const wrapped = lookup(ev, start, name.slice(1), meaning);
    if (wrapped.targets[0]?.decl.kind === 'field') return withType(wrapped, () => UNKNOWN);
  }
  if (name[0] === '#') return lookup(ev, file.module, name.slice(1), meaning);
  const imports = importsOf(ev, file);
  if (imports.has(name) || name === STANDARD) return typed(ev.types.primitive(MODULE, name));
  if (isOpen && isAdded(ev, name)) return RECEIVER_UNKNOWN;
  // With no library in sight, only the standard one could have it, and the model lists the functions of that.
  const isAlone = !isOpen && /^[a-z]/.test(name) && wanted !== Meaning.Type;
  return isAlone && !seesLibrary(ev, file) ? NAME_NOT_FOUND : ofLibrary(ev, name, wanted);
}

export function bindModule(ev: Evaluator, _: SourceFile, name: string): Binding {
  const type = ev.types.primitive(MODULE, name);
  return isOwnModule(ev, name) || name === STANDARD
    ? typed(type)
    : withType(external(ev.types.external(name, '')), () => type);
}

export function access(ev: Evaluator, file: SourceFile, { name, space }: ExprOf<'member'>, receiver: Type): Binding {
  if (receiver.kind === 'primitive') return global(ev, file, name, space, receiver.value) ?? ofLibrary(ev, name, space);
  const found = memberOf(ev, file, receiver, name, space);
  if (found.targets.length > 0 || !/^(\$|_(?=_?[a-z]))/.test(name) || isLibrary(receiver)) return found;
  const wrapped = memberOf(ev, file, receiver, name.slice(1), space);
  return wrapped.targets[0]?.decl.kind === 'field' ? withType(wrapped, () => UNKNOWN) : found;
}
