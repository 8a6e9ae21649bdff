// What a repository declares about things that are not its own: `interface Window`, `declare module 'x'`.
import type { Decl } from '../../graph/source-file.ts';
import { flatMap } from '../../model/collections.ts';
import { Space } from '../../model/kinds.ts';
import { Published } from '../../../workers/languages/typescript/terms.ts';
import { external, typed, withTargets, withType, type Binding } from '../../resolve/evaluator/binding.ts';
import { bindDecls, typeOfBinding } from '../../resolve/evaluator/declarations.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { findMember } from '../../resolve/kit/members.ts';
import { shared } from '../../resolve/database/memo.ts';
import type { DeclaredType, ExternalType } from '../../resolve/evaluator/types.ts';
import { splitSpecifier } from './packages.ts';
import { host, hostBinding, modelledMember } from './standard.ts';
import { isLiteral } from './unions.ts';

/** The interfaces of the platform that its values and their members have, where a repository may add to them. */
const HOST_INTERFACES = new Map([
  ['window', 'Window'],
  ['self', 'Window'],
  ['global', 'Window'],
  ['globalThis', 'Window'],
  ['document', 'Document'],
  ['navigator', 'Navigator'],
  ['Symbol', 'SymbolConstructor'],
  ['process', 'Process'],
  ['Process.env', 'ProcessEnv'],
  ['ImportMeta.env', 'ImportMetaEnv'],
]);

const isInterface = ({ kind }: Decl): boolean => kind === 'interface';

const globals = (ev: Evaluator, name: string): Decl[] =>
  ev.view.published(Published.global(name)).filter(({ file }) => !file.isModel);

const inNamespace = (ev: Evaluator, namespace: string, name: string): Decl[] =>
  flatMap(globals(ev, namespace), (each) => (each.kind === 'namespace' ? ev.view.child(each, name) : []));

function declaredFor(ev: Evaluator, owner: string, name: string): Decl[] {
  // The types of a package may live in a companion, as those of `express` do in `express-serve-static-core`.
  const isOwner = (specifier: string) => `${splitSpecifier(specifier)[0]}-`.startsWith(`${owner}-`);
  return ev.view.published(Published.augmentation(name)).filter(({ parent }) => isOwner(parent!.name));
}

const addedToPackage = shared([], (ev: Evaluator, { package: owner, name }: ExternalType): Decl[] => {
  const namespace = owner.charAt(0).toUpperCase() + owner.slice(1);
  return [...declaredFor(ev, owner, name), ...inNamespace(ev, namespace, name)].filter(isInterface);
});

const addedToHost = shared([], (ev: Evaluator, name: string): Decl[] =>
  [...globals(ev, name), ...inNamespace(ev, 'NodeJS', name)].filter(isInterface),
);

function memberOfAny(ev: Evaluator, interfaces: readonly Decl[], name: string): Binding | undefined {
  return interfaces
    .map((decl) => findMember(ev, typeOfBinding(ev, bindDecls(ev, [decl], Space.Type), Space.Type), name))
    .find(({ targets }) => targets.length > 0);
}

export function externalMember(ev: Evaluator, type: ExternalType, name: string, space: number): Binding {
  const member = ev.types.external(type.package, type.name === '' && name === 'default' ? '' : name);
  if (type.name !== '') return memberOfAny(ev, addedToPackage(ev, type), name) ?? external(member);
  const declared = declaredFor(ev, type.package, name);
  const found = modelledMember(ev, type.package, name, space) ?? bindDecls(ev, declared, space);
  if (found.targets.length === 0) return external(member);
  return declared.length > 0 && declared.every(isInterface) ? withType(found, () => member) : found;
}

/** What `interface ArrayConstructor` adds to the class `Array`. */
export const addedStatic = (ev: Evaluator, { name: owner }: Decl, name: string): Binding | undefined =>
  memberOfAny(ev, addedToHost(ev, `${owner}Constructor`), name);

export function hostGlobal(ev: Evaluator, name: string, space: number): Binding {
  const type = host(ev, space === Space.Type ? name : HOST_INTERFACES.get(name));
  const { targets } = bindDecls(ev, addedToHost(ev, name), space);
  return withTargets(typed(type, 'builtin'), targets);
}

/** Undefined if the repository adds nothing, and the platform's member is nothing that it could add to. */
export function hostMember(
  ev: Evaluator,
  { args: [tag] }: DeclaredType,
  name: string,
  space: number,
): Binding | undefined {
  if (!tag || !isLiteral(tag)) return undefined;
  const added = memberOfAny(ev, addedToHost(ev, tag.value), name);
  const variable = tag.value === 'Window' ? bindDecls(ev, globals(ev, name), space) : undefined;
  const inner = HOST_INTERFACES.get(`${tag.value}.${name}`);
  return added ?? (variable?.targets.length ? variable : inner ? hostBinding(ev, 'builtin', inner) : undefined);
}
