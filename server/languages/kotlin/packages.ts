// What a package has under a name, and what a file sees of it through its imports.
import type { Decl, SourceFile } from '../../graph/source-file.ts';
import { flatMap, groupBy, NONE, unique } from '../../model/collections.ts';
import { isTypeKind, Space } from '../../model/kinds.ts';
import {
  isCapitalised,
  JavaField,
  JavaFlag,
  Meaning,
  PACKAGE,
  Published,
  qualify,
} from '../../../workers/languages/java/terms.ts';
import { KotlinFlag, MODEL_PREFIX, publishedCallable } from '../../../workers/languages/kotlin/terms.ts';
import { shared, sharedPair } from '../../resolve/database/memo.ts';
import {
  bound,
  BUILTIN,
  NAME_NOT_FOUND,
  targetOf,
  typed,
  withTargets,
  type Binding,
  type Target,
} from '../../resolve/evaluator/binding.ts';
import { forwarded } from '../../resolve/evaluator/declarations.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { UNKNOWN, type Type } from '../../resolve/evaluator/types.ts';
import {
  bindSpecifier,
  foreignType,
  isOpenPackage,
  knownType,
  nearest,
  packageMember,
  packageOf,
  PLATFORM,
  publishers,
} from '../java/packages.ts';
import { langType } from '../java/forms.ts';
import { isKotlin } from './forms.ts';
import { staticMembers, type Level } from './members.ts';
import { STANDARD_NAMES } from './platform.ts';

/** The packages that every file imports share one model. */
const DEFAULT_PACKAGE = /^kotlin\.(annotation|collections|comparisons|io|jvm|ranges|sequences|text)$/;

export const isStandard = (name: string): boolean => /^(__model\.)?kotlin(\.|$)/.test(name);

const modelOf = (name: string): string =>
  name.startsWith(MODEL_PREFIX) ? name : MODEL_PREFIX + (DEFAULT_PACKAGE.test(name) ? 'kotlin' : name);

const sourceSet = ({ path }: SourceFile): string | undefined => /(?:^|\/)src\/(\w+)(?:Main|Test)\//.exec(path)?.[1];

/** Of the declarations of one thing on several platforms: that of the file's own platform, or the one that all share. */
function forPlatform(from: SourceFile, decls: readonly Decl[]): Decl | undefined {
  const expected = decls.find((each) => isKotlin(each) && each.flags & KotlinFlag.Expect);
  return expected && (decls.find(({ file }) => sourceSet(file) === sourceSet(from)) ?? expected);
}

/** Of those with one signature, in several modules, the nearest count. */
function callables(ev: Evaluator, from: SourceFile, qualifiedName: string): readonly Decl[] {
  const all = publishers(ev, publishedCallable(qualifiedName));
  if (all.every(({ file }) => file === all[0]!.file)) return all;
  const twins = groupBy(all, (each) => `${each.space} ${JavaField.parameters.of(each)}`);
  return flatMap([...twins.values()], (group) => {
    const chosen = forPlatform(from, group);
    return chosen ? group.filter(({ file }) => file === chosen.file) : nearest(ev, from, group);
  });
}

function declaredIn(ev: Evaluator, from: SourceFile, owner: string, name: string): Level {
  const qualifiedName = qualify(owner, name);
  const functions = callables(ev, from, qualifiedName).map((decl) => targetOf(decl));
  const types = publishers(ev, Published.type(qualifiedName));
  if (functions.length + types.length === 0 && /^(kotlinx?(\.|$)|__model)/.test(owner)) {
    const modelled = qualify(modelOf(owner), name);
    const decls = [...publishers(ev, Published.type(modelled)), ...publishers(ev, publishedCallable(modelled))];
    if (decls.length > 0 || isStandard(owner)) return { targets: decls.map((decl) => targetOf(decl)) };
  }
  const chosen = types.length > 1 ? forPlatform(from, types) : undefined;
  const type = chosen
    ? bound([targetOf(chosen)])
    : types.length > 0 || isCapitalised(name)
      ? knownType(ev, from, owner, name)
      : undefined;
  return { targets: [...(type?.targets ?? NONE), ...functions], open: type?.targets.length === 0 ? type : undefined };
}

const standard = (ev: Evaluator, name: string): Binding =>
  isCapitalised(name) ? typed(ev.types.primitive(PLATFORM, name), 'builtin') : BUILTIN;

/** `a.b.name`. */
export function inPackage(ev: Evaluator, from: SourceFile, owner: string, name: string, space: number): Level {
  const own = owner === packageOf(from) ? privateIn(ev, from, name) : NONE;
  const found = declaredIn(ev, from, owner, name);
  if (own.length + found.targets.length > 0 || found.open) return { ...found, targets: [...own, ...found.targets] };
  const isLast = space === Space.Any || !(space & Meaning.Qualifier);
  if (isStandard(owner) && (isLast || isCapitalised(name))) return { targets: NONE, open: standard(ev, name) };
  return { targets: NONE, open: packageMember(ev, from, owner, name, isLast ? Meaning.Type : space) };
}

const privateIn = (ev: Evaluator, file: SourceFile, name: string): Target[] =>
  flatMap(ev.view.child(file.module, name), (decl) =>
    decl.key !== '' && decl.flags & JavaFlag.Private ? targetOf(decl) : [],
  );

const wildcardsOf = shared([], (ev: Evaluator, file: SourceFile): readonly Type[] =>
  ev.view.child(file.module, '*').map((decl) => ev.type(file, decl.type)),
);

function onDemand(ev: Evaluator, file: SourceFile, name: string): [Level, Binding | undefined] {
  const levels: Level[] = [];
  let library: Binding | undefined;
  for (const source of wildcardsOf(ev, file)) {
    if (source.kind === 'static') levels.push({ targets: staticMembers(ev, source, name).targets });
    else if (source.kind !== 'primitive' || source.name !== PACKAGE) library ??= typed(UNKNOWN, 'external');
    else {
      levels.push(declaredIn(ev, file, source.value, name));
      if (library || (/^javax?\./.test(source.value) && !isCapitalised(name))) continue;
      // A jar's classes are known by name, but not the functions in them.
      if (isCapitalised(name) && isOpenPackage(ev, file, source.value)) library = foreignType(ev, source.value, name);
      else if (
        !publishers(ev, Published.package(source.value)).some((each) => each.file.isOurs) &&
        !/^javax?\./.test(source.value)
      )
        library = typed(UNKNOWN, 'external');
    }
  }
  return [{ targets: flatMap(levels, ({ targets }) => targets), open: levels.find(({ open }) => open)?.open }, library];
}

const isFilled = ({ targets, open }: Level): boolean => targets.length > 0 || open !== undefined;

/** What every file imports. */
const implicit = shared([], (ev: Evaluator, name: string): readonly Level[] => {
  const from = langType(ev, 'Object').decl.file;
  const own = {
    ...declaredIn(ev, from, 'kotlin', name),
    open: STANDARD_NAMES.has(name) ? standard(ev, name) : undefined,
  };
  return (isCapitalised(name) ? [own, declaredIn(ev, from, 'java.lang', name)] : [own]).filter(isFilled);
});

/** What a name can mean at the top of a file, nearest first. */
export const inFile = sharedPair([], (ev: Evaluator, file: SourceFile, name: string): readonly Level[] => {
  const imports = flatMap(ev.view.child(file.module, name), (decl) =>
    decl.kind === 'import' ? forwarded(ev, decl) : [],
  );
  const imported = {
    targets: flatMap(imports, ({ targets }) => targets),
    open: imports.find(({ targets }) => targets.length === 0),
  };
  const own = privateIn(ev, file, name);
  // Beside an imported class, only a function that makes one can count.
  if (imports.length > 0 && isCapitalised(name)) {
    const makers = callables(ev, file, qualify(packageOf(file), name)).map((decl) => targetOf(decl));
    return [imported, { targets: [...own, ...makers] }].filter(isFilled);
  }
  const sibling = declaredIn(ev, file, packageOf(file), name);
  const [wildcards, library] = onDemand(ev, file, name);
  return [
    imported,
    { targets: [...own, ...sibling.targets], open: sibling.open },
    wildcards,
    ...implicit(ev, name),
    { targets: NONE, open: library, isGuess: true },
  ].filter(isFilled);
});

/** `a.b.name` names the files that declare it, and `a.b.*` those of the package. */
export function bindImport(ev: Evaluator, from: SourceFile, specifier: string): Binding {
  const [owner, name] = [
    specifier.slice(0, specifier.lastIndexOf('.')),
    specifier.slice(specifier.lastIndexOf('.') + 1),
  ];
  const isOurs = publishers(ev, Published.package(owner)).some(({ file }) => file.isOurs);
  if (isStandard(owner) && !isOurs) return BUILTIN;
  if (name === '*') return bindSpecifier(ev, from, specifier);
  const { targets, open = NAME_NOT_FOUND } = inPackage(ev, from, owner, name, Space.Any);
  return targets.length > 0
    ? bound(unique(targets.map(({ decl }) => decl.file.module)).map((decl) => targetOf(decl)))
    : withTargets(open, NONE);
}

/** The `expect` declaration that an `actual` one supplies. */
export function expectedBy(ev: Evaluator, decl: Decl): Decl | undefined {
  if (!isKotlin(decl) || !decl.parent || !(decl.flags & KotlinFlag.Actual)) return undefined;
  const isTop = !decl.parent.parent;
  const owner = isTop ? undefined : expectedBy(ev, decl.parent);
  const namesakes = owner
    ? ev.view.child(owner, decl.name)
    : flatMap(decl.published.slice(0, 1), (key) => publishers(ev, key));
  const spelling = String(JavaField.parameters.of(decl));
  const isTwin = (each: Decl) =>
    (!isTop || each.flags & KotlinFlag.Expect) &&
    !(each.flags & KotlinFlag.ForJava) &&
    (isTypeKind(decl.kind)
      ? isTypeKind(each.kind)
      : each.space === decl.space && String(JavaField.parameters.of(each)) === spelling);
  return nearest(ev, decl.file, namesakes.filter(isTwin))[0];
}
