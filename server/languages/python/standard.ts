// Access to the prelude, and what stands for the libraries beyond it.
import type { Decl, SourceFile } from '../../graph/source-file.ts';
import type { ExprId } from '../../model/expr.ts';
import { Space } from '../../model/kinds.ts';
import { isCapitalized, isDunder } from '../../../workers/languages/python/terms.ts';
import { external, NAME_NOT_FOUND, typed, withType, type Binding } from '../../resolve/evaluator/binding.ts';
import { bindDecls } from '../../resolve/evaluator/declarations.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { shared } from '../../resolve/database/memo.ts';
import { UNKNOWN, type ExternalType, type PrimitiveType, type Type } from '../../resolve/evaluator/types.ts';
import { instanceWith } from '../../resolve/evaluator/generics.ts';
import { libraryFile } from '../library.ts';
import { isDependency, packageAt } from './installed.ts';
import { BUILTIN_NAMES, MODELLED_PACKAGES, SELF_CONTAINED, TYPE_MODULES } from './standard-names.ts';

// Models of what hands the repository's own values back, in the standard library and in a few packages.
// All modules share one namespace. A name that is one module's own has that module's name in front: `queue__Queue`.
export const PRELUDE = libraryFile('python/prelude.py');

/** Primitives. The value of the first two is the top-level module, and that of the last is directories, one a line. */
export const Opaque = { Module: 'standard module', Value: 'standard value', Namespace: 'namespace package' } as const;

const modelsOf = shared([], (ev: Evaluator, name: string): readonly Decl[] => {
  const file = ev.view.file(PRELUDE.path);
  return file ? ev.view.child(file.module, name) : [];
});

function modelled(ev: Evaluator, name: string): Binding | undefined {
  const decls = modelsOf(ev, name);
  return decls.length > 0 ? bindDecls(ev, decls, Space.Value) : undefined;
}

export const standard = (ev: Evaluator, name: string, args: readonly Type[] = []): Type =>
  instanceWith(ev, modelsOf(ev, name)[0], args);

export const isOpaque = (type: Type): type is PrimitiveType & { name: typeof Opaque.Value } =>
  type.kind === 'primitive' && type.name === Opaque.Value;

/** What calling or taking apart an unmodelled value gives. */
export const contentOf = (type: Type): Type => (isOpaque(type) && SELF_CONTAINED.has(type.value) ? type : UNKNOWN);

export const opaque = (ev: Evaluator, origin: string): Binding =>
  typed(ev.types.primitive(Opaque.Value, origin), 'builtin');

export function builtinName(ev: Evaluator, name: string): Binding {
  if (BUILTIN_NAMES.has(name)) return modelled(ev, name) ?? opaque(ev, name);
  return isDunder(name) ? opaque(ev, '') : NAME_NOT_FOUND;
}

export const standardModule = (ev: Evaluator, top: string): Binding =>
  typed(ev.types.primitive(Opaque.Module, top), 'builtin');

export function standardMember(ev: Evaluator, module: string, name: string): Binding {
  if (name === 'abc' || name === 'futures') return standardModule(ev, module);
  const model = modelled(ev, `${module}__${name}`) ?? (TYPE_MODULES.has(module) ? modelled(ev, name) : undefined);
  return model ?? opaque(ev, module);
}

/** A package's classes keep their identity. Its other values may hold the repository's own. */
export function externalMember(ev: Evaluator, type: ExternalType, name: string): Binding | undefined {
  if (type.package === 'flask_sqlalchemy' && name === 'session')
    return withType(external(type), () => standard(ev, 'sqlalchemy__Session'));
  const model = MODELLED_PACKAGES.has(type.package) ? modelled(ev, `${type.package}__${name}`) : undefined;
  return model ?? (isCapitalized(name) ? external(ev.types.external(type.package, name)) : undefined);
}

/** The package that a declaration is installed with or models, if it is not the standard library. */
export function packageOf(decl: Decl): string | undefined {
  if (isDependency(decl)) return packageAt(decl.file.path);
  const [prefix = ''] = (decl.parent?.parent ? decl.parent : decl).name.split('__');
  return MODELLED_PACKAGES.has(prefix) ? prefix : undefined;
}

export interface LibraryName {
  package: string;
  name: string;
}

function nameInLibrary(decl: Decl): LibraryName | undefined {
  const owner = decl.file.isOurs ? undefined : packageOf(decl);
  return owner === undefined ? undefined : { package: owner, name: decl.name.replace(`${owner}__`, '') };
}

/** What a package calls one of its classes, be it installed, modelled or neither. */
export const libraryNameOf = (type: Type): LibraryName | undefined =>
  type.kind === 'external' ? type : type.kind === 'named' ? nameInLibrary(type.decl) : undefined;

/** The same for a callee. */
export function calledLibrary(ev: Evaluator, file: SourceFile, callee: ExprId): LibraryName | undefined {
  const { targets, external: owner } = ev.bind(file, callee);
  if (targets[0] || owner) return targets[0] ? nameInLibrary(targets[0].decl) : owner;
  // What a package's object holds has no type, as in `admin.site.register`.
  const expr = file.facts.expr(callee);
  const holder = expr.op === 'member' && file.facts.op(expr.of) === 'member' && ev.bind(file, expr.of).external;
  return holder ? { package: holder.package, name: expr.name } : undefined;
}
