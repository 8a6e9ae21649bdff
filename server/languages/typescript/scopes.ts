// Names: in scope, exported by a module, or global.
import type { Decl } from '../../graph/source-file.ts';
import { flatMap } from '../../model/collections.ts';
import { DeclFlag, Space } from '../../model/kinds.ts';
import { EXPORT_ASSIGNMENT, Published, TsFlag } from '../../../workers/languages/typescript/terms.ts';
import { dirOf } from '../../model/paths.ts';
import type { Hop } from '../../model/resolution.ts';
import {
  MEMBER_NOT_FOUND,
  NAME_NOT_FOUND,
  RECEIVER_UNKNOWN,
  withTargets,
  type Binding,
} from '../../resolve/evaluator/binding.ts';
import { bindDecls, typeOfBinding } from '../../resolve/evaluator/declarations.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { findMember } from '../../resolve/kit/members.ts';
import { hostGlobal } from './additions.ts';
import { isHostGlobal, isTestGlobal } from './globals.ts';
import { additionsTo, augmented, partsOf, referencesOf } from './merging.ts';
import { resolveModule } from './modules.ts';
import { autoImported } from './nuxt.ts';
import { packagesAround } from './packages.ts';
import { starExport } from './stars.ts';

const NOT_IN_SCOPE = new Set(['export', 'type-parameter', 'field', 'method', 'constructor', 'test']);

export const isVisible = ({ flags }: Decl): boolean => !(flags & TsFlag.Hidden);
export const isExport = (decl: Decl): boolean =>
  decl.kind === 'export' || (decl.flags & (TsFlag.Public | TsFlag.Hidden)) === TsFlag.Public;
const isInScope = (decl: Decl): boolean =>
  !NOT_IN_SCOPE.has(decl.kind) && !(decl.flags & (TsFlag.Hidden | TsFlag.Unscoped));
const isDeclarationFile = (decl: Decl): boolean => /\.d\.[cm]?ts$/.test(decl.file.path);

/** An interface adds to a class of its name, and a namespace to any value, so those speak first. */
const rankOf = ({ kind, file }: Decl): number => (kind === 'namespace' ? 2 : kind === 'class' && !file.isModel ? 0 : 1);

export function bind(ev: Evaluator, decls: readonly Decl[], space: number): Binding {
  const ordered = decls.length > 1 ? decls.toSorted((a, b) => rankOf(a) - rankOf(b)) : decls;
  return bindDecls(ev, ordered, space);
}

/** Those of an installed file and of the files that it refers to. */
function installedGlobals(ev: Evaluator, module: Decl, name: string): Decl[] {
  const owners = flatMap([module, ...referencesOf(ev, module)], (each) => [each, ...ev.view.child(each, '')]);
  return flatMap(owners, (owner) =>
    ev.view.child(owner, name).filter(({ published }) => published[0] === Published.global(name)),
  );
}

/** The globals of a script are seen in its own package. Those that are declared as such are seen everywhere. */
function globalName(ev: Evaluator, from: Decl, name: string, space: number): Binding {
  const all = ev.view.published(Published.global(name)).filter((decl) => isVisible(decl) && decl.space & space);
  const builtin = all.filter(({ file }) => file.isModel);
  if (builtin.length > 0)
    return bindDecls(ev, [...builtin, ...all.filter((decl) => !decl.file.isModel && decl.kind === 'interface')], space);
  if (name === 'React') {
    const module = resolveModule(ev, from.file, 'react');
    return (module.targets[0] && assignedExport(ev, module.targets[0].decl)) ?? module;
  }
  if (name === 'JSX') {
    const module = resolveModule(ev, from.file, 'react').targets[0]?.decl;
    const own = module ? bind(ev, installedGlobals(ev, module, name), space) : NAME_NOT_FOUND;
    if (own !== NAME_NOT_FOUND) return own;
  }
  if (isHostGlobal(name)) return hostGlobal(ev, name, space);
  if (from.file.origin === 'dependency') {
    const found = bind(ev, [...installedGlobals(ev, from.file.module, name), ...all], space);
    return found === NAME_NOT_FOUND ? hostGlobal(ev, name, space) : found;
  }
  const packageOf = ({ file }: Decl) => packagesAround(ev, dirOf(file.path))[0]?.dir;
  const isDeclared = (decl: Decl) =>
    decl.flags & TsFlag.Ambient || decl.parent!.flags & TsFlag.Global || isDeclarationFile(decl);
  const near = all.filter((decl) => packageOf(decl) === packageOf(from));
  const declared = (near.some(isDeclared) ? near : all).filter(isDeclared);
  if (isTestGlobal(name) && !declared.some(({ kind }) => kind !== 'namespace')) return hostGlobal(ev, name, space);
  if (declared.length > 0) return bind(ev, declared, space);
  // Scripts that define the same name are not loaded together, and nothing says which one is meant.
  const isOneSymbol = near.every(
    (decl) => decl.file === near[0]!.file || decl.kind === 'namespace' || decl.kind === 'interface',
  );
  return isOneSymbol ? bind(ev, near, space) : RECEIVER_UNKNOWN;
}

export function lookup(ev: Evaluator, start: Decl, name: string, space: number): Binding {
  for (let scope: Decl | undefined = start; scope; scope = scope.parent) {
    let decls = ev.view.child(scope, name).filter((decl) => isInScope(decl) && decl.space & space);
    if (decls.length === 0 && scope.kind === 'namespace') {
      decls = flatMap(partsOf(ev, scope), (part) =>
        ev.view.child(part, name).filter((decl) => decl.flags & TsFlag.Public && isInScope(decl)),
      );
    }
    const found = decls.length > 0 ? bind(ev, decls, space) : NAME_NOT_FOUND;
    if (found !== NAME_NOT_FOUND) return found;
    // An augmentation sees the exports of the module that it adds to.
    const inherited = scope.kind === 'namespace' && !isVisible(scope) && augmented(ev, scope, name, space);
    if (inherited && inherited.targets.length > 0) return inherited;
  }
  // The only function that is a scope is a component's template.
  return autoImported(ev, start.file, name, space, start.kind === 'function') ?? globalName(ev, start, name, space);
}

/** What `export =` or `module.exports =` gave a module; undefined if it has neither. */
export function assignedExport(ev: Evaluator, module: Decl): Binding | undefined {
  const decls = ev.view.child(module, EXPORT_ASSIGNMENT);
  if (decls.length === 0) return undefined;
  const found = bindDecls(ev, decls, Space.Any);
  const named = ({ file, name }: Hop): Hop => ({ file, name: name === EXPORT_ASSIGNMENT ? 'default' : name });
  return withTargets(
    found,
    found.targets.map((each) => (each.route ? { ...each, route: each.route.map(named) } : each)),
  );
}

function declarationsBeside(ev: Evaluator, { file }: Decl): Decl | undefined {
  const path = file.path.replace(/\.([cm]?)js$/, '.d.$1ts');
  return path === file.path ? undefined : ev.view.file(path)?.module;
}

/** An export of a module or of a namespace. */
export function exportOf(ev: Evaluator, module: Decl, name: string, space: number): Binding {
  const offered = (owners: readonly Decl[], isOffered: (decl: Decl) => boolean) =>
    bind(
      ev,
      flatMap(owners, (owner) => ev.view.child(owner, name).filter(isOffered)),
      space,
    );
  const parts = partsOf(ev, module);
  const own = offered(parts, isExport);
  if (own !== NAME_NOT_FOUND) return own;
  const assigned = assignedExport(ev, module);
  if (name === 'default') {
    // A CommonJS module is its own default export. An ES module without one has none.
    const mayBeCommonJs = /\.c?jsx?$|\.d\.c?ts$/.test(module.file.path);
    const isCommonJs = mayBeCommonJs && (!module.file.isOurs || !ev.view.children(module).some(isEsExport));
    return assigned ?? (isCommonJs ? bindDecls(ev, [module], Space.Any) : MEMBER_NOT_FOUND);
  }
  const starred = starExport(ev, module, name, space);
  if (starred !== NAME_NOT_FOUND) return starred;
  const found = assigned ? assignedMember(ev, assigned, name, space) : MEMBER_NOT_FOUND;
  if (found.targets.length > 0) return found;
  if (isDeclarationFile(module)) {
    // A declaration file offers what it does not export, too.
    const owners = module.file.isOurs ? parts : [...parts, ...additionsTo(ev, module.file.module)];
    const unmarked = offered(owners, (decl) => isInScope(decl) && decl.kind !== 'import');
    return unmarked === NAME_NOT_FOUND ? found : unmarked;
  }
  // The types of `a.js` may be in `a.d.ts`.
  const twin = module.kind === 'module' && found === MEMBER_NOT_FOUND ? declarationsBeside(ev, module) : undefined;
  return twin ? exportOf(ev, twin, name, space) : found;
}

/** What is assigned may be a value and a namespace at once. */
function assignedMember(ev: Evaluator, assigned: Binding, name: string, space: number): Binding {
  const namespace = assigned.targets.find(({ decl }) => decl.kind === 'namespace')?.decl;
  const inner = namespace && ev.memo.nested(() => exportOf(ev, namespace, name, space));
  return inner?.targets.length ? inner : findMember(ev, typeOfBinding(ev, assigned), name, space);
}

const isEsExport = ({ flags }: Decl): boolean =>
  (flags & (TsFlag.Public | TsFlag.Unscoped | DeclFlag.Bodiless)) === TsFlag.Public;
