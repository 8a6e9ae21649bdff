// Which declarations are one symbol: a prototype and its definition, a forward declaration and its
// struct, the parts of a namespace. The definition's id stands for the symbol. Where there are
// several, as for different platforms, that of the prototype which they all see does. Definitions
// that share no prototype belong to different programs, and stay apart.
import type { Decl } from '../../graph/source-file.ts';
import { flatMap, groupBy, unique } from '../../model/collections.ts';
import { DeclFlag, isCallableKind } from '../../model/kinds.ts';
import { CField, CFlag, plainName, Published } from '../../../workers/languages/c/terms.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { expand } from '../../resolve/evaluator/generics.ts';
import { shared } from '../../resolve/database/memo.ts';
import { UNKNOWN, type Type } from '../../resolve/evaluator/types.ts';
import { DeclField } from '../../model/declaration.ts';
import { denoted } from '../../resolve/kit/members.ts';
import { isHeader, isPlainC, nearest } from './files.ts';
import { declarationsOf } from './globals.ts';
import { visibleFrom } from './includes.ts';
import { lastName, namespaceIn, pathOf, pathOfType } from './namespaces.ts';
import { sameParameters } from './overloads.ts';
import { specialized } from './specializations.ts';

export const isRecord = ({ kind }: Decl): boolean => kind === 'struct' || kind === 'class' || kind === 'enum';

const isBodiless = ({ flags }: Decl): boolean => (flags & DeclFlag.Bodiless) !== 0;

export const isForward = (decl: Decl): boolean => isRecord(decl) && isBodiless(decl);

const isVariable = ({ kind }: Decl): boolean => kind === 'variable' || kind === 'constant' || kind === 'field';

export const isLinkedByName = ({ kind, parent, flags }: Decl): boolean =>
  (kind === 'function' || kind === 'variable') && parent!.kind !== 'namespace' && !(flags & CFlag.Private);

/** What no other translation unit can name. */
export const isPrivateToUnit = ({ kind, flags, file: { path } }: Decl): boolean =>
  !isHeader(path) &&
  (kind === 'macro' ||
    ((kind === 'function' || kind === 'variable') && (flags & CFlag.Private) !== 0) ||
    ((kind === 'field' || kind === 'enum-member') && isPlainC(path)));

/** The class or namespace that `A::f` is written outside of, or the fixture of a test. */
export const ownerOf = shared(UNKNOWN, (ev: Evaluator, decl: Decl): Type =>
  specialized(ev, expand(ev, denoted(ev, ev.type(decl.file, DeclField.owner.of(decl))))),
);

const isOwnedBy = (ev: Evaluator, decl: Decl, owner: Decl): boolean => {
  const type = ownerOf(ev, decl);
  return type.kind === 'named' && type.decl.file === owner.file && type.decl.key === owner.key;
};

/** The definitions of a member that are written outside its class. */
const definedOutside = (ev: Evaluator, { parent, name }: Decl): Decl[] =>
  ev.view.published(Published.outside(plainName(parent!.name), name)).filter((each) => isOwnedBy(ev, each, parent!));

/** Everything of one name in one namespace, with what is defined there from outside. `key` is `path name`. */
const namesakes = shared([], (ev: Evaluator, key: string): readonly Decl[] => {
  const [path = '', name = ''] = key.split(/ (.*)/s);
  const outside = path === '' ? [] : ev.view.published(Published.outside(lastName(path), name));
  return [
    ...(declarationsOf(ev, name).get(path) ?? []),
    ...outside.filter((each) => pathOfType(ownerOf(ev, each)) === path),
  ];
});

const onePerSymbol = (decls: readonly Decl[]): Decl[] =>
  [...groupBy(decls, ({ file, key }) => `${file.path} ${key}`).values()].map(([first]) => first!);

const definitionsOf = shared([], (ev: Evaluator, forward: Decl): readonly Decl[] => {
  const { file, parent, name } = forward;
  const isDefinition = (decl: Decl) => isRecord(decl) && !isBodiless(decl);
  const here = ev.view.child(parent!, name).filter((decl) => isDefinition(decl) && decl.key === forward.key);
  if (here.length > 0 || forward.flags & CFlag.Specialization) return here.slice(0, 1);
  const others = isRecord(parent!) ? definedOutside(ev, forward) : namesakes(ev, `${pathOf(ev, forward)} ${name}`);
  const all = onePerSymbol(others.filter(isDefinition));
  const related = all.filter((decl) => visibleFrom(ev, file).has(decl.file) || visibleFrom(ev, decl.file).has(file));
  if (related.length > 0) return related;
  // A template that is only ever specialized has no definition, so its first declaration stands in.
  const inHeaders = (all.length > 0 ? all : others).filter((decl) => isRecord(decl) && isHeader(decl.file.path));
  return all.length > 0 ? nearest(file.path, inHeaders, (decl) => decl.file.path) : inHeaders.slice(0, 1);
});

/** The definition for a forward declaration that has just one; any other declaration is itself. */
export function completed(ev: Evaluator, decl: Decl): Decl {
  const definitions = isForward(decl) ? definitionsOf(ev, decl) : [];
  return definitions.length === 1 ? definitions[0]! : decl;
}

/** The bodies of a struct: one, or one for each branch of a conditional or each platform. */
export const partsOf = shared([], (ev: Evaluator, decl: Decl): readonly Decl[] => {
  if (!isRecord(decl) || decl.key === '') return [decl];
  const definitions = isForward(decl) ? definitionsOf(ev, decl) : [decl];
  const parts = flatMap(definitions, ({ parent, name, key }) =>
    ev.view.child(parent!, name).filter((each) => each.key === key && !isBodiless(each)),
  );
  return parts.length > 0 ? parts : [decl];
});

/** Splits namesakes into the sets that declare the same thing. */
function bySignature(ev: Evaluator, decls: readonly Decl[], isMember: boolean): Decl[][] {
  if (!isCallableKind(decls[0]!.kind)) return [[...decls]];
  if (decls.some(({ file }) => isPlainC(file.path))) {
    // C has no overloads, but a header may define one for C++ beside the prototype.
    const isOverload = (decl: Decl) => !isBodiless(decl) && isHeader(decl.file.path) && decl.key.includes('(');
    return [...groupBy(decls, (decl) => isOverload(decl) && CField.signature.of(decl)).values()];
  }
  const sets = [...groupBy(decls, CField.signature.of).values()];
  // Two spellings may still mean the same parameters.
  const declared = sets.filter((set) => set.every(isBodiless));
  return sets.filter((set) => {
    if (set.some(isBodiless) || (isMember && set.some(({ qualifier }) => qualifier === ''))) return true;
    const sameArity = declared.filter(([first]) => first!.params.length === set[0]!.params.length);
    const match =
      sameArity.find(([first]) => sameParameters(ev, first!, set[0]!)) ??
      (isMember && sameArity.length === 1 ? sameArity[0] : undefined);
    match?.push(...set);
    return !match;
  });
}

/** Splits the declarations of one function or variable by the program that they belong to. */
function byProgram(ev: Evaluator, decls: readonly Decl[]): (readonly Decl[])[] {
  const definitions = onePerSymbol(decls.filter((decl) => !isBodiless(decl)));
  if (definitions.length <= 1) return [decls];
  const sets = groupBy(decls, ({ file }) => file);
  const join = (a: Decl, b: Decl) => {
    const into = sets.get(a.file)!;
    const from = sets.get(b.file)!;
    if (into === from) return;
    for (const decl of from) {
      into.push(decl);
      sets.set(decl.file, into);
    }
  };
  const defining = new Set(definitions.map(({ file }) => file));
  for (const prototype of decls.filter((decl) => isBodiless(decl) && !defining.has(decl.file))) {
    const seeing = definitions.filter(({ file }) => visibleFrom(ev, file).has(prototype.file));
    const close = nearest(prototype.file.path, definitions, ({ file }) => file.path);
    for (const definition of seeing.length > 0 ? seeing : close.length === 1 ? close : []) join(prototype, definition);
  }
  return unique(sets.values());
}

function homesOf(ev: Evaluator, decls: readonly Decl[], isMember: boolean): Map<Decl, Decl> {
  const homes = new Map<Decl, Decl>();
  for (const sameKind of groupBy(
    decls.filter((decl) => isCallableKind(decl.kind) || isVariable(decl)),
    isVariable,
  ).values()) {
    for (const same of bySignature(ev, sameKind, isMember)) {
      const privateKeys = new Set(flatMap(same, ({ flags, file }) => (flags & CFlag.Private && !isMember ? file : [])));
      const byLinkage = groupBy(same, ({ file }) => (privateKeys.has(file) ? file : undefined));
      for (const set of flatMap([...byLinkage.values()], (each) => (isMember ? [each] : byProgram(ev, each)))) {
        const definitions = onePerSymbol(set.filter((decl) => !isBodiless(decl)));
        // `ns::f` was taken for a method, so its prototype has the better id.
        const isOnly = definitions.length === 1 && (isMember || definitions[0]!.qualifier === '');
        const declarations = set.filter(({ qualifier }) => qualifier === '');
        const home = isOnly
          ? definitions[0]!
          : (declarations.find(({ file }) => isHeader(file.path)) ?? declarations[0] ?? set[0]!);
        for (const decl of set) homes.set(decl, home);
      }
    }
  }
  return homes;
}

const globalHomes = shared(new Map(), (ev: Evaluator, key: string): ReadonlyMap<Decl, Decl> =>
  homesOf(
    ev,
    namesakes(ev, key).filter(({ file }) => file.isOurs),
    false,
  ),
);

/** Keyed by the first member of the name. */
const memberHomes = shared(new Map(), (ev: Evaluator, first: Decl): ReadonlyMap<Decl, Decl> => {
  const outside = definedOutside(ev, first);
  return outside.length === 0
    ? new Map()
    : homesOf(ev, [...ev.view.child(first.parent!, first.name), ...outside], true);
});

function memberHome(ev: Evaluator, owner: Decl, decl: Decl): Decl | undefined {
  const [first] = flatMap(partsOf(ev, owner), (part) => ev.view.child(part, decl.name));
  return first && memberHomes(ev, first).get(decl);
}

export function canonical(ev: Evaluator, decl: Decl): Decl {
  const { kind, parent, flags, name } = decl;
  if (!decl.file.isOurs || !parent) return decl;
  if (kind === 'namespace') return namespaceIn(ev, decl.file, pathOf(ev, parent), name)?.decl ?? decl;
  if (isRecord(decl)) return completed(ev, decl);
  // An entry of a list that names something which is declared elsewhere.
  if (flags & CFlag.Listed) return ev.view.published(name).map((each) => canonical(ev, each))[0] ?? decl;
  if (kind === 'test' || !(isCallableKind(kind) || isVariable(decl))) return decl;
  if (decl.qualifier !== '') {
    const owner = ownerOf(ev, decl);
    const path = pathOfType(owner);
    if (path !== undefined) return globalHomes(ev, `${path} ${name}`).get(decl) ?? decl;
    return (owner.kind === 'named' && memberHome(ev, owner.decl, decl)) || decl;
  }
  if (isRecord(parent)) return (flags & (DeclFlag.Bodiless | DeclFlag.Static) && memberHome(ev, parent, decl)) || decl;
  return (decl.published.length > 0 && globalHomes(ev, `${pathOf(ev, decl)} ${name}`).get(decl)) || decl;
}

export function container(ev: Evaluator, decl: Decl): Decl | undefined {
  const owner = decl.qualifier !== '' && decl.kind !== 'test' ? ownerOf(ev, decl) : UNKNOWN;
  return owner.kind === 'named' ? owner.decl : undefined;
}
