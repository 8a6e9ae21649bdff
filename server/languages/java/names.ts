// What a simple name means: a member of an enclosing class, an import, a type of the package, or a package.
import type { Decl, SourceFile } from '../../graph/source-file.ts';
import { words } from '../../model/collections.ts';
import { isNotFound, DeclFlag, isTypeKind } from '../../model/kinds.ts';
import { isCapitalised, looksLikeType, Meaning, PACKAGE } from '../../../workers/languages/java/terms.ts';
import { bound, NAME_NOT_FOUND, typed, type Binding, type Target } from '../../resolve/evaluator/binding.ts';
import { bindDecls } from '../../resolve/evaluator/declarations.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { shared } from '../../resolve/database/memo.ts';
import type { Type } from '../../resolve/evaluator/types.ts';
import { selfType } from '../../resolve/evaluator/generics.ts';
import { accessibleMember, classMember, withObjectMethods } from './members.ts';
import { candidates, foreignType, isOpenPackage, isPrefix, knownType, packageOf } from './packages.ts';

export const COMMON_ROOTS = words('java javax jakarta jdk sun com org net io android androidx lombok');

/** `isCertain` is false when the name could only come from something whose members are not known. */
interface Found {
  binding: Binding;
  isCertain: boolean;
}

const NOTHING: Found = { binding: NAME_NOT_FOUND, isCertain: false };
const certain = (binding: Binding): Found => ({ binding, isCertain: true });

/** Keeps the first doubt, except that a library is a likelier source than the platform, which is partly known. */
function doubt(before: Found, binding: Binding): Found {
  if (isNotFound(binding.outcome)) return before;
  const isLikelier = before === NOTHING || (before.binding.outcome === 'builtin' && binding.outcome !== 'builtin');
  return isLikelier ? { binding, isCertain: false } : before;
}

const wildcardsOf = shared([], (ev: Evaluator, file: SourceFile): readonly (readonly [Type, boolean])[] =>
  ev.view.child(file.module, '*').map((decl) => [ev.type(file, decl.type), (decl.flags & DeclFlag.Static) !== 0]),
);

const isImportable = ({ decl }: Target): boolean => isTypeKind(decl.kind) || (decl.flags & DeclFlag.Static) !== 0;

function onDemand(ev: Evaluator, file: SourceFile, name: string, space: number): Found {
  const wantsType = (space & (Meaning.Type | Meaning.Qualifier)) !== 0;
  const targets: Target[] = [];
  let otherwise = NOTHING;
  for (const [source, isStatic] of wildcardsOf(ev, file)) {
    if (source.kind === 'primitive' && source.name === PACKAGE) {
      if (!wantsType) continue;
      const type = knownType(ev, file, source.value, name);
      if (type?.type) return certain(type);
      if (type) targets.push(...type.targets.filter(({ decl }) => decl.flags & DeclFlag.Exported || decl.file.isModel));
      else if (isCapitalised(name) && isOpenPackage(ev, file, source.value))
        otherwise = doubt(otherwise, foreignType(ev, source.value, name));
    } else if (isStatic || wantsType) {
      const found = accessibleMember(ev, file, source, name, space);
      targets.push(...found.targets.filter(isImportable));
      const couldHaveIt = !wantsType || (isCapitalised(name) && !isStatic);
      if (found.targets.length === 0 && couldHaveIt) otherwise = doubt(otherwise, found);
    }
  }
  if (targets.length === 0) return otherwise;
  return certain(space === Meaning.Method ? bound(targets) : candidates([...new Set(targets.map(({ decl }) => decl))]));
}

function inFile(ev: Evaluator, file: SourceFile, name: string, space: number): Found {
  const decls = ev.view.child(file.module, name);
  const declared = bindDecls(ev, decls, space);
  const isTypeImport = decls.some((decl) => decl.space & space && !(decl.flags & DeclFlag.Static));
  if (declared.targets.length > 0 || isTypeImport) return certain(declared);
  const wantsType = (space & (Meaning.Type | Meaning.Qualifier)) !== 0;
  // A static import from a library may be of any meaning.
  if (declared !== NAME_NOT_FOUND && (isCapitalised(name) || space === Meaning.Method)) return certain(declared);
  const sibling = wantsType && knownType(ev, file, packageOf(file), name);
  if (sibling) return certain(sibling);
  const imported = onDemand(ev, file, name, space);
  const implicit = !imported.isCertain && wantsType && knownType(ev, file, 'java.lang', name);
  if (implicit) return certain(implicit);
  return imported.isCertain ? imported : doubt(imported, declared);
}

function find(ev: Evaluator, scope: Decl, name: string, space: number): Found {
  let otherwise = NOTHING;
  for (let outer = scope; outer.parent; outer = outer.parent) {
    if (!isTypeKind(outer.kind)) continue;
    const self = selfType(ev, outer);
    const found = withObjectMethods(ev, classMember(ev, self, name, space), name, space);
    if (found.targets.length > 0) return certain(found);
    // Member types are seldom inherited from a library, and a class that is gone should be seen to be.
    if (space === Meaning.Method || (space === Meaning.Variable && !looksLikeType(name)))
      otherwise = doubt(otherwise, found);
  }
  const found = inFile(ev, scope.file, name, space);
  return found.isCertain ? found : doubt(otherwise, found.binding);
}

export function lookup(ev: Evaluator, scope: Decl, name: string, space: number): Binding {
  // A compiled class spells every type in full.
  if (scope.file.origin === 'dependency')
    return space & Meaning.Qualifier ? typed(ev.types.primitive(PACKAGE, name)) : NAME_NOT_FOUND;
  const variable = space === Meaning.Receiver ? find(ev, scope, name, Meaning.Variable) : undefined;
  if (variable?.binding.targets.length) return variable.binding;
  const found = find(ev, scope, name, variable ? Meaning.Qualifier : space);
  if (found.isCertain || !(space & Meaning.Qualifier)) return found.binding;
  const isPackage = (!variable && !isCapitalised(name)) || COMMON_ROOTS.has(name) || isPrefix(ev, name);
  if (isPackage) return typed(ev.types.primitive(PACKAGE, name));
  return found === NOTHING && variable ? variable.binding : found.binding;
}
