// Finds a top-level type by its qualified name, in the repository, the platform or a library.
import type { Decl, SourceFile } from '../../graph/source-file.ts';
import { EdgeFlag } from '../../model/kinds.ts';
import {
  isCapitalised,
  JavaField,
  Meaning,
  PACKAGE,
  Published,
  qualify,
} from '../../../workers/languages/java/terms.ts';
import { baseOf, dirOf } from '../../model/paths.ts';
import {
  bound,
  boundToPackage,
  BUILTIN,
  external,
  MODULE_NOT_FOUND,
  NAME_NOT_FOUND,
  targetOf,
  typed,
  withFlags,
  type Binding,
} from '../../resolve/evaluator/binding.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { shared } from '../../resolve/database/memo.ts';
import { UNKNOWN } from '../../resolve/evaluator/types.ts';
import { derivedClass, schemasOfPackage } from './generated.ts';
import { installedType, isInstalledPackage, isInstalledPrefix, isInstalledType } from './installed.ts';
import { isOnClassPath } from './modules.ts';
import { PLATFORM_TYPES } from './platform.ts';

/** A primitive that stands for a class of the platform that is not modelled. Its value is the simple name. */
export const PLATFORM = 'platform';

/** The rest of `javax` comes in libraries. */
const PLATFORM_PACKAGE =
  /^(java|jdk|sun|com\.sun|org\.w3c\.dom|org\.xml\.sax|javax\.(annotation\.processing|crypto|imageio|lang|management|naming|net|print|script|security|sound|sql|swing|tools|xml))(\.|$)/;

export const isPlatformPackage = (name: string): boolean => PLATFORM_PACKAGE.test(name);

export const packageOf = (file: SourceFile): string => JavaField.package.of(file.module);

const parentOf = (name: string): string => name.slice(0, Math.max(0, name.lastIndexOf('.')));

export const publishers = shared([], (ev: Evaluator, key: string): readonly Decl[] => ev.view.published(key));

const hasSource = shared(false, (ev: Evaluator, name: string): boolean =>
  publishers(ev, Published.package(name)).some(({ file }) => file.isOurs),
);

/** The directories above those that spell the package. */
function sourceRoot(file: SourceFile): string[] {
  const dirs = dirOf(file.path).split('/');
  const segments = packageOf(file).split('.');
  return dirs.slice(-segments.length).join('.') === packageOf(file) ? dirs.slice(0, -segments.length) : dirs;
}

/** The file itself, then its source root, then the roots with the most directories in common. Tests are seen last. */
function nearness(from: SourceFile, to: SourceFile): number {
  if (from === to) return Infinity;
  if (to.isModel) return -2;
  if (to.isTest && !from.isTest) return -1;
  const [a, b] = [sourceRoot(from), sourceRoot(to)];
  let common = 0;
  while (common < a.length && a[common] === b[common]) common++;
  if (common === a.length && common === b.length) return 2 * common + 2;
  return 2 * common + (to.isTest ? 0 : 1);
}

/** Namesakes that are equally near are all candidates, and nothing is known of the type. */
export function candidates(decls: readonly Decl[]): Binding {
  if (decls.length === 1) return bound([targetOf(decls[0]!)]);
  return bound(
    decls.map((decl) => withFlags(targetOf(decl), EdgeFlag.Ambiguous)),
    () => UNKNOWN,
  );
}

/** The repository's source comes before a jar, and so does the platform. A jar comes before the model of a library. */
function inJar(ev: Evaluator, owner: string, name: string, found: readonly Decl[]): Binding | undefined {
  if (owner.startsWith('java.') || found.some(({ file }) => file.isOurs || isPlatformPackage(owner))) return undefined;
  if (!isInstalledType(ev, owner, name)) return undefined;
  const decl = installedType(ev, owner, name);
  return decl ? candidates([decl]) : found.length === 0 ? foreignType(ev, owner, name) : undefined;
}

/** A type that is certainly in a package, or undefined. */
export function knownType(ev: Evaluator, from: SourceFile, owner: string, name: string): Binding | undefined {
  const found = publishers(ev, Published.type(qualify(owner, name)));
  const derived = found.length === 0 && derivedClass(ev, from, owner, name);
  if (derived) return candidates([derived]);
  const installed = inJar(ev, owner, name, found);
  if (installed) return installed;
  if (found.length > 0) return candidates(nearest(ev, from, found));
  const facades = name.endsWith('Kt') ? publishers(ev, Published.facade(owner)).filter(isNamed(name)) : [];
  if (facades.length > 0) return candidates(nearest(ev, from, facades));
  return PLATFORM_TYPES.get(owner)?.has(name) ? foreignType(ev, owner, name) : undefined;
}

/** `text-utils.kt` is the class `Text_utilsKt`. */
const isNamed =
  (name: string) =>
  ({ file }: Decl): boolean =>
    `${baseOf(file.path)
      .slice(0, -3)
      .replaceAll(/[^\p{L}\p{N}]/gu, '_')
      .replace(/^./, (first) => first.toUpperCase())}Kt` === name;

/** Of declarations with one qualified name, those that a file is likeliest to be compiled with. */
export function nearest(ev: Evaluator, from: SourceFile, found: readonly Decl[]): readonly Decl[] {
  if (found.length <= 1) return found;
  const reached = found.filter(({ file }) => (from.isTest || !file.isTest) && isOnClassPath(ev, from, file));
  const possible = reached.length > 0 ? reached : found;
  const scores = possible.map(({ file }) => nearness(from, file));
  const best = scores.reduce((a, b) => Math.max(a, b));
  return possible.filter((_, index) => scores[index] === best);
}

export function foreignType(ev: Evaluator, owner: string, name: string): Binding {
  if (isPlatformPackage(owner)) return typed(ev.types.primitive(PLATFORM, name), 'builtin');
  return external(ev.types.external(owner, name));
}

/** Whether a package has source here, or should have: it lies right under one that has, or next to the importer's. */
function isOwn(ev: Evaluator, from: SourceFile, name: string): boolean {
  if (from.origin === 'dependency') return false;
  if (name === '' || hasSource(ev, name)) return true;
  if (isInstalledPackage(ev, name)) return false;
  const parent = parentOf(name);
  return parent.includes('.') && (parent === parentOf(packageOf(from)) || hasSource(ev, parent));
}

/** Whether a package may have types that are not known by name. */
export const isOpenPackage = (ev: Evaluator, from: SourceFile, name: string): boolean =>
  !PLATFORM_TYPES.has(name) && !isOwn(ev, from, name) && (isPlatformPackage(name) || !isInstalledPackage(ev, name));

/** Whether a package starts so, for a name that does not look like one. */
export const isPrefix = (ev: Evaluator, name: string): boolean =>
  publishers(ev, Published.prefix(name)).length > 0 || (!name.startsWith('java.') && isInstalledPrefix(ev, name));

export function packageMember(ev: Evaluator, from: SourceFile, owner: string, name: string, space: number): Binding {
  if (!(space & (Meaning.Type | Meaning.Qualifier))) return NAME_NOT_FOUND;
  const type = knownType(ev, from, owner, name);
  if (type) return type;
  const inner = qualify(owner, name);
  if (space & Meaning.Qualifier && (!isCapitalised(name) || isPrefix(ev, inner)))
    return typed(ev.types.primitive(PACKAGE, inner));
  if (!isOwn(ev, from, owner)) return foreignType(ev, owner, name);
  return hasSource(ev, owner) ? NAME_NOT_FOUND : MODULE_NOT_FOUND;
}

/** `a.b.C` names the file of that type, as `a.b.C.D` does, and `a.b.*` the files of the package. */
export function bindSpecifier(ev: Evaluator, from: SourceFile, specifier: string): Binding {
  const [first = '', ...names] = specifier.split('.');
  let [owner, name] = [first, names.shift() ?? '*'];
  while (names.length > 0 && (!isCapitalised(name) || isPrefix(ev, qualify(owner, name))))
    [owner, name] = [qualify(owner, name), names.shift()!];
  if (name !== '*') {
    const { targets, ...rest } = packageMember(ev, from, owner, name, Meaning.Type);
    return { ...rest, targets: targets.map((target) => ({ ...target, decl: target.decl.file.module })) };
  }
  if (hasSource(ev, owner)) {
    const modules = publishers(ev, Published.package(owner));
    return boundToPackage(modules.map((decl) => targetOf(decl)));
  }
  const schemas = schemasOfPackage(ev, owner);
  if (schemas.length > 0) return boundToPackage(schemas.map(({ module }) => targetOf(module)));
  if (isOwn(ev, from, owner)) return MODULE_NOT_FOUND;
  return isPlatformPackage(owner) ? BUILTIN : external(ev.types.external(owner, ''));
}
