// The names of a module: its own, those of its star imports, its submodules, and the built-ins.
import type { Decl, SourceFile } from '../../graph/source-file.ts';
import { groupBy } from '../../model/collections.ts';
import type { ExprId } from '../../model/expr.ts';
import { isCallableKind, isFailure, Space } from '../../model/kinds.ts';
import { isDunder, PyField, PyFlag } from '../../../workers/languages/python/terms.ts';
import {
  bound,
  BUILTIN,
  MEMBER_NOT_FOUND,
  NAME_NOT_FOUND,
  reachedBy,
  RECEIVER_UNKNOWN,
  withType,
  type Binding,
} from '../../resolve/evaluator/binding.ts';
import { bindDecls, forwarded, typeOfBinding } from '../../resolve/evaluator/declarations.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { findMember } from '../../resolve/kit/members.ts';
import { shared } from '../../resolve/database/memo.ts';
import { derivedTwin, isGeneratedName, withDerivedType } from './generated.ts';
import { isDependency, undeclaredAt, untypedAt } from './installed.ts';
import { addedModule, bindModule, isShared, moduleUnder, packageDirs, sourceOf } from './modules.ts';
import { builtinName, Opaque } from './standard.ts';

const wordsOf = shared(new Set<string>(), (_: Evaluator, list: Decl) => new Set(PyField.strings.of(list)));

/** The strings of a list such as `__all__`, and whether it has no others. */
export function listed(ev: Evaluator, module: Decl, list: string): { names: ReadonlySet<string>; isAll: boolean } {
  const decl = ev.view.child(module, list).find(({ kind }) => kind === 'variable');
  return { names: decl ? wordsOf(ev, decl) : new Set(), isAll: !!decl && (decl.flags & PyFlag.Listed) !== 0 };
}

/** Targets from several files are no overloads of each other: any of them may be the one. */
function asAlternatives(ev: Evaluator, binding: Binding): Binding {
  const groups = [...groupBy(binding.targets, ({ decl }) => decl.file).values()];
  if (groups.length === 1) return binding;
  return withType(binding, () => ev.types.union(groups.map((targets) => typeOfBinding(ev, bound(targets)))));
}

/** Of alternatives such as `try: import a` and `except: import b`, a library counts for more than a failure. */
function declaredIn(ev: Evaluator, scope: Decl, name: string): Binding | undefined {
  const decls = ev.view.child(scope, name).filter(({ space }) => space & Space.Value);
  if (decls.length === 0) return undefined;
  const binding = bindDecls(ev, decls, Space.Value);
  if (decls.length === 1) return binding;
  if (binding.targets.length > 0) return asAlternatives(ev, binding);
  return decls.map((decl) => forwarded(ev, decl)).find(({ outcome }) => !isFailure(outcome ?? 'local')) ?? binding;
}

/** The last star import that offers a name wins. One from a library may offer any, so it is only a last resort. */
function starred(ev: Evaluator, module: Decl, name: string, seen: Set<Decl>): Binding | undefined {
  let doubt: Binding | undefined;
  for (const wildcard of ev.view.child(module, '*').toReversed()) {
    const origin = forwarded(ev, wildcard);
    const source = origin.targets[0]?.decl;
    if (!source) {
      const found = findMember(ev, typeOfBinding(ev, origin), name);
      if (found.targets.length > 0 || !doubt?.targets.length) doubt = found;
      continue;
    }
    if (seen.has(source)) continue;
    const { names, isAll } = listed(ev, source, '__all__');
    if (!names.has(name) && (isAll || name.startsWith('_'))) continue;
    seen.add(source);
    const own = declaredIn(ev, source, name);
    const found =
      own ??
      (names.has(name) ? moduleUnder(ev, packageDirs(source.file), name) : undefined) ??
      ev.memo.nested(() => starred(ev, source, name, seen));
    if (found && (own || found.targets.length > 0)) {
      const hop = { file: module.file.path, name: '*' };
      return reachedBy([hop], found);
    }
    // A package may make names as it runs.
    doubt ??= found ?? (isDependency(source) && module.file.isOurs ? untypedAt(ev, source.file.path, name) : undefined);
  }
  return doubt;
}

/** Whether a module hands out `globals()` as it loads, so that it may get any name. */
const makesGlobals = shared(false, (_: Evaluator, { facts, decls }: SourceFile): boolean =>
  facts.sitesNamed(['globals']).some((site) => !isCallableKind(decls[facts.site(site).owner]!.kind)),
);

export function lookup(ev: Evaluator, scope: Decl, name: string): Binding {
  const { module } = scope.file;
  const own = declaredIn(ev, scope, name) ?? (scope === module ? undefined : declaredIn(ev, module, name));
  if (own) return own;
  const imported = starred(ev, module, name, new Set([module]));
  if (imported?.targets.length) return imported;
  const builtin = builtinName(ev, name);
  if (builtin !== NAME_NOT_FOUND) return builtin;
  // Importing a submodule makes it a name of its package.
  return (
    moduleUnder(ev, packageDirs(scope.file), name) ??
    imported ??
    (makesGlobals(ev, scope.file) ? RECEIVER_UNKNOWN : NAME_NOT_FOUND)
  );
}

export function moduleMember(ev: Evaluator, module: Decl, name: string): Binding {
  const own = declaredIn(ev, module, name);
  if (own && !isFailure(own.outcome ?? 'local')) return withDerivedType(ev, own);
  const twin = derivedTwin(ev, module);
  if (twin && !isDunder(name)) return moduleMember(ev, twin, name);
  const imported = own ?? starred(ev, module, name, new Set([module]));
  if (imported?.targets.length) return imported;
  const found = moduleUnder(ev, packageDirs(module.file), name) ?? imported;
  if (found && !(isDependency(module) && isFailure(found.outcome ?? 'local'))) return found;
  const source = sourceOf(ev, module.file);
  if (source) return moduleMember(ev, source.module, name);
  if (isDunder(name)) return BUILTIN;
  if (isDependency(module)) return undeclaredAt(ev, module.file.path, name);
  if (isShared(module.file)) return addedModule(ev, module.file, name);
  return ev.view.child(module, '__getattr__').length > 0 ? RECEIVER_UNKNOWN : MEMBER_NOT_FOUND;
}

function isNamespace(ev: Evaluator, module: Binding): boolean {
  const type = typeOfBinding(ev, module);
  return type.kind === 'primitive' && type.name === Opaque.Namespace;
}

/** `from module import name`. */
export function importedName(ev: Evaluator, file: SourceFile, from: ExprId, name: string): Binding {
  const module = ev.bind(file, from);
  // In a package's own `__init__`, the name that is being imported is not there yet.
  const own = module.targets[0]?.decl.file === file ? moduleUnder(ev, packageDirs(file), name) : undefined;
  if (own) return own;
  const source = file.facts.expr(from);
  const isBare = module.targets.length === 0 && module.outcome !== 'builtin';
  if ((isBare || isGeneratedName(name)) && source.op === 'module') {
    // A namespace package with nothing directly in it shows only through its modules.
    const inner = bindModule(ev, file, `${source.specifier.replace(/[^.]$/, '$&.')}${name}`);
    if (inner.targets.length > 0 || (inner.outcome === 'external' && isNamespace(ev, module))) return inner;
  }
  return module.outcome === 'module not found' ? module : findMember(ev, typeOfBinding(ev, module), name);
}
