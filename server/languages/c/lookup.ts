// Looks a name up from a scope: through the classes around it, then through the namespaces.
import type { Decl, SourceFile } from '../../graph/source-file.ts';
import { flatMap } from '../../model/collections.ts';
import { NO_EXPR, type ExprOf } from '../../model/expr.ts';
import { Space } from '../../model/kinds.ts';
import { CField, CFlag, Wildcard } from '../../../workers/languages/c/terms.ts';
import {
  bound,
  BUILTIN,
  NAME_NOT_FOUND,
  NO_ENV,
  typed,
  withType,
  type Binding,
  type Target,
} from '../../resolve/evaluator/binding.ts';
import { typeOfBinding } from '../../resolve/evaluator/declarations.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { argumentsOf, expand } from '../../resolve/evaluator/generics.ts';
import { ancestorsOf, findMember } from '../../resolve/kit/members.ts';
import { argsOf, isDeclared, type Type } from '../../resolve/evaluator/types.ts';
import { DeclField } from '../../model/declaration.ts';
import {
  bindGlobals,
  bindOutside,
  declarationsOf,
  findGlobal,
  findUnseen,
  macrosFor,
  targetsOf,
  type Search,
} from './globals.ts';
import { visibleFrom } from './includes.ts';
import { isRecord, ownerOf } from './linkage.ts';
import { findListed } from './lists.ts';
import { directivesOf, enclosingPaths, pathNamed, pathOf, pathOfType } from './namespaces.ts';
import { isStandardType } from './standard.ts';

const hasOwner = (decl: Decl): boolean => DeclField.owner.of(decl) !== NO_EXPR && decl.kind !== 'type-parameter';

/** Either what a class around the scope has of that name, or where to go on looking. */
function searchClasses(ev: Evaluator, start: Decl, name: string, space: number): Binding | Search {
  const { file } = start;
  const directives: Decl[] = [];
  const inClass = (type: Type) => {
    const found = findMember(ev, type, name, space);
    return found.targets.length > 0 ? found : undefined;
  };
  let path: string | undefined;
  let scope = start;
  for (let isSearched = false; scope.parent && scope.kind !== 'namespace';) {
    if (scope.kind === 'block' && !hasOwner(scope)) break;
    if (!isSearched && (isRecord(scope) || scope.kind === 'shape')) {
      const found = inClass(
        ev.types.declared(scope.kind === 'shape' ? 'shape' : 'named', scope, argumentsOf(ev, scope, NO_ENV)),
      );
      if (found) return found;
    } else if (!isSearched) {
      for (const each of ev.view.child(scope, Wildcard.Using)) {
        // `using enum` has a type.
        const found = each.type === NO_EXPR ? undefined : inClass(ev.type(file, each.type));
        if (found) return found;
        if (each.type === NO_EXPR) directives.push(each);
      }
    }

    const owner: Type | undefined = hasOwner(scope) ? ownerOf(ev, scope) : undefined;
    path = owner && pathOfType(owner);
    if (path !== undefined) break;
    isSearched = owner?.kind === 'named' && owner.decl !== scope;
    const found = owner && isSearched ? inClass(owner) : undefined;
    if (found) return found;
    // A test's body sees its fixture's members, but stays in its own namespace.
    isSearched &&= scope.kind !== 'test';
    scope = isSearched && owner?.kind === 'named' ? owner.decl : scope.parent;
  }
  const from = path ?? pathOf(ev, scope);
  const used = directives.map((each) => pathNamed(ev, file, CField.target.of(each), from, directivesOf(ev, file)));
  return { file, name, space, paths: enclosingPaths(from), used: used.length > 0 ? used : undefined };
}

function bindMacros(ev: Evaluator, macros: readonly Decl[]): Binding {
  const withValue = macros.find(({ type }) => type !== NO_EXPR) ?? macros[0]!;
  const type = () =>
    withValue.flags & CFlag.FunctionLike
      ? ev.types.declared('function', withValue, argumentsOf(ev, withValue, NO_ENV))
      : typeOfBinding(ev, bound(targetsOf([withValue])));
  return bound(targetsOf(macros), type);
}

/** Whether a macro is defined depends on conditions, so a name that is also declared stands for both. */
function withMacros(ev: Evaluator, found: Binding, macros: readonly Decl[], space: number): Binding {
  const isFunction = found.targets[0]?.decl.kind === 'function';
  const active = macros.filter(({ flags }) => isFunction || !(flags & CFlag.FunctionLike));
  if (active.length === 0) return found;
  return bound([...found.targets, ...targetsOf(active)], () => typeOfBinding(ev, found, space));
}

export function lookup(ev: Evaluator, scope: Decl, name: string, wanted: number): Binding {
  const { file } = scope;
  const space = wanted & ~Space.Macro;
  const macros = wanted & Space.Macro ? macrosFor(ev, file, name, false) : [];
  const search = space === 0 ? undefined : searchClasses(ev, scope, name, space);
  if (search && 'targets' in search) return withMacros(ev, search, macros, space);
  const found = search && findGlobal(ev, search);
  if (found) return withMacros(ev, found, macros, space);
  if (macros.length > 0) return bindMacros(ev, macros);

  // The grammar takes a constant in template arguments or in `T x(a)` for a type.
  const asValue = space === Space.Type && !isStandardType(name) ? lookup(ev, scope, name, Space.Value) : undefined;
  if (asValue?.targets.length) return asValue;
  const unseen = search && findUnseen(ev, search, scope.kind === 'macro');
  if (unseen) return unseen;
  const elsewhere = wanted & Space.Macro ? macrosFor(ev, file, name, true) : [];
  if (elsewhere.length > 0) return bindMacros(ev, elsewhere);
  return (space & Space.Value ? findListed(ev, file, name) : undefined) ?? bindOutside(ev, file, name);
}

/** `path::name`. */
export function lookupIn(ev: Evaluator, file: SourceFile, path: string, name: string, wanted: number): Binding {
  const search = { file, name, space: wanted & ~Space.Macro, paths: [path] };
  const found =
    findGlobal(ev, search) ??
    findGlobal(ev, { ...search, space: search.space | Space.Value }) ??
    findUnseen(ev, search, false);
  if (found) return found;
  const macros = macrosFor(ev, file, name, false);
  if (macros.length > 0) return bindMacros(ev, macros);
  if (path === '' || (path === 'std' && isStandardType(name))) return bindOutside(ev, file, name);
  // The members of what is not modelled are built in too. A trait's result may be the user's own type.
  if (enclosingPaths(path).includes('std'))
    return name.endsWith('_t') ? BUILTIN : typed(ev.types.primitive(`std::${name}`), 'builtin');
  // A library's namespace, which the repository only adds to.
  const library = bindOutside(ev, file, path.split('::')[0]!);
  return library.external ? library : NAME_NOT_FOUND;
}

function associatedPaths(ev: Evaluator, start: Type, paths: Set<string>, depth = 0): void {
  const type = expand(ev, start);
  if (type.kind === 'named')
    for (const each of ancestorsOf(ev, type)) if (isDeclared(each)) paths.add(pathOf(ev, each.decl));
  if (depth < 2) for (const arg of argsOf(type)) associatedPaths(ev, arg, paths, depth + 1);
}

/** The callee of `f(a, b)`: what ordinary look-up finds, and the functions in the namespaces of the arguments' types. */
export function lookupCallee(ev: Evaluator, file: SourceFile, { args, text: name }: ExprOf<'operator'>): Binding {
  const [callee, ...values] = args;
  const ordinary = ev.bind(file, callee!);
  const found = ordinary.targets.map(({ decl }) => decl);
  if (found.some(({ kind }) => kind !== 'function')) return withType(ordinary, () => ev.type(file, callee!));
  const added = byArguments(ev, file, name, found, () => ev.typesOf(file, values));
  return added.length > 0 ? bound([...ordinary.targets, ...added]) : ordinary;
}

/** The functions of a name in the namespaces of the arguments' types, beyond those in the namespaces of `found`. */
export function byArguments(
  ev: Evaluator,
  file: SourceFile,
  name: string,
  found: readonly Decl[],
  types: () => readonly Type[],
): Target[] {
  const searched = new Set(found.map((decl) => pathOf(ev, decl)));
  const isCandidate = (decl: Decl) => decl.kind === 'function' && visibleFrom(ev, file).has(decl.file);
  const others = [...declarationsOf(ev, name)].filter(
    ([path, decls]) => !searched.has(path) && decls.some(isCandidate),
  );
  if (others.length === 0) return [];
  const paths = new Set<string>();
  for (const type of types()) associatedPaths(ev, type, paths);
  return flatMap(others, ([path, decls]) =>
    paths.has(path) ? bindGlobals(ev, decls.filter(isCandidate), Space.Value).targets : [],
  );
}
