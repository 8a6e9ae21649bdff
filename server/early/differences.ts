// Finds, without their resolutions, the files that some edits could make resolve differently.
//
// Other files see only a file's surface. If all that differs there is a function or a variable that is always named, then
// only the files that spell its name can tell, and what those declare in terms of it differs in turn.
import type { Entry } from '../graph/entry.ts';
import { formatOf } from '../graph/formats.ts';
import type { Decl, SourceFile } from '../graph/source-file.ts';
import { cached, groupBy, unique } from '../model/collections.ts';
import { compareText } from '../model/hash.ts';
import { DeclFlag, isCallableKind, isFailure, isMemberKind } from '../model/kinds.ts';
import { baseOf } from '../model/paths.ts';
import { languageOfFile } from '../resolve/database/inputs.ts';
import { differingAddresses } from '../resolve/database/surface.ts';
import { glanceOf, NEEDS_ALL, type Excerpt } from './excerpt.ts';
import { isHeld, isLoose, refuseLinked, sitesWhere, spelling } from './search.ts';

/** A file on both sides. They are the same object if it was not edited. */
type Versions = readonly [before: SourceFile, after: SourceFile];

const isScope = ({ kind }: Decl): boolean => isCallableKind(kind) || kind === 'block';
const isInScope = ({ parent }: Decl): boolean => !!parent && (isScope(parent) || isInScope(parent));
const isOwnImport = ({ kind, flags, published }: Decl): boolean =>
  kind === 'import' && !(flags & DeclFlag.Exported) && published.length === 0;

/** The declarations of either side that differ, given the names whose meaning does. It adds to those names. */
function differingDecls([before, after]: Versions, names: Set<string>): Decl[] {
  const versions = groupBy(unique([...before.decls, ...after.decls]), ({ address }) => address);
  const addresses = new Set<number>();
  for (;;) {
    const known = names.size + addresses.size;
    const differing = differingAddresses(before, after, { names, addresses });
    for (const [address, both] of before === after ? [] : versions) if (both.length < 2) differing.add(address);
    const decls = [...differing].flatMap((address) => versions.get(address)!);
    for (const decl of decls) {
      const { parent, name, kind } = decl;
      if (!parent || differing.has(parent.address)) continue;
      // What is in a function is reached only through an expression, or by its name.
      if (parent.parent && !isScope(parent)) addresses.add(parent.address);
      else if (name !== '' && !isMemberKind(kind)) names.add(name);
    }
    if (names.size + addresses.size === known) return decls;
  }
}

/** The names that an edit of a file's imports may have given another meaning. */
function reimported(entries: readonly Entry[]): string[] {
  const [was, is] = entries.map(({ source }) =>
    source!.decls.filter(isOwnImport).map((decl) => glanceOf(source!).importedBy(decl)),
  );
  const [former, present] = [was!, is!].map((imports) => new Set(imports.map(({ source }) => source)));
  const changed = [...was!, ...is!].filter(({ source }) => !former!.has(source) || !present!.has(source));
  if (changed.length === 0) return [];
  if (changed.some(({ name }) => name === undefined)) throw NEEDS_ALL;
  // An import may bring in another name than it seems to. Its uses then fail on one side.
  const failing = entries.flatMap(({ source, resolution }) =>
    sitesWhere(source!, (site) => isFailure(resolution!.outcome(site))).map((site) => source!.facts.site(site).name),
  );
  return [...changed.map(({ name }) => name!), ...failing];
}

/** The top-level declarations that differ, which other files can only name. */
function offeredDifferences(versions: Versions, names: Set<string>): Decl[] {
  const decls = differingDecls(versions, names);
  const isSeen = (decl: Decl) =>
    decl.published.length > 0 || !decl.parent || (!decl.parent.parent && decl.name !== '' && !isOwnImport(decl));
  const seen = decls.filter(isSeen);
  for (const decl of seen) {
    const { file, kind, address } = decl;
    const isNamed = !isInScope(decl) && (kind === 'export' || file.exposure.isAlwaysNamed?.(decl));
    const isOnBothSides = seen.filter((each) => each.address === address).length > 1 || versions[0] === versions[1];
    if (!isNamed || (!isOnBothSides && kind !== 'test' && glanceOf(file).hasListedNames)) throw NEEDS_ALL;
  }
  return seen.filter(({ kind, published }) => kind !== 'test' || published.length > 0);
}

async function spellersOf(excerpt: Excerpt, decl: Decl): Promise<SourceFile[]> {
  const { file, name } = decl;
  const glance = glanceOf(file);
  const among = glance.naming(decl, excerpt.texts);
  if (!among || glance.offeredBy(decl) !== 'name') throw NEEDS_ALL;
  if (await isHeld(excerpt, excerpt.entry(file.path).source!)) throw NEEDS_ALL;
  return spelling(excerpt, languageOfFile(file), name, among);
}

/** Resolution reads no prose, but it finds out whether a file is there that some code names. */
function isInert(path: string, sides: readonly Excerpt[]): boolean {
  const isProse = (each: string) => formatOf(each).nature === 'prose';
  const entries = sides.map(({ view }) => view.entries.get(path));
  const kinds = entries.flatMap((entry) => entry?.input.kind ?? []);
  if (!isProse(path) || kinds.some((kind) => kind !== 'unread' && kind !== 'asset')) return false;
  const isNamed = ({ texts }: Excerpt) => texts.some((each) => each.text.includes(baseOf(path)) && !isProse(each.path));
  return kinds.length === sides.length || !sides.some(isNamed);
}

/** The `edited` paths and those of the files that may resolve differently, sorted. All are then resolved on both sides. */
export async function pathsAffected(base: Excerpt, head: Excerpt, edited: readonly string[]): Promise<string[]> {
  const sides = [base, head];
  const work = new Map<string, { versions: Versions; names: Set<string> }>();
  for (const path of edited.filter((each) => !isInert(each, sides))) {
    const [before, after] = sides.map(({ view }) => view.file(path));
    if (!before || !after || [before, after].some((file) => file.generatedFrom || glanceOf(file).isSetting(path)))
      throw NEEDS_ALL;
    work.set(path, { versions: [before, after], names: new Set() });
  }

  const pending = new Set(work.keys());
  const unread = new Set(pending);
  const offered = new Set<Decl>();
  for (const path of pending) {
    pending.delete(path);
    const { versions, names } = work.get(path)!;
    if (isLoose(versions[1])) throw NEEDS_ALL;
    refuseLinked(head, versions[1]);
    if (unread.delete(path)) {
      // What is refused without resolving is refused sooner.
      offeredDifferences(versions, new Set());
      for (const [at, side] of sides.entries()) await side.resolve([versions[at]!]);
      for (const name of reimported(sides.map((side) => side.entry(path)))) names.add(name);
    }
    for (const decl of offeredDifferences(versions, names).filter((each) => !offered.has(each))) {
      offered.add(decl);
      for (const file of await spellersOf(head, decl)) {
        const user = cached(work, file.path, () => ({ versions: [file, file] as const, names: new Set<string>() }));
        if (!user.names.has(decl.name)) pending.add(file.path);
        user.names.add(decl.name);
      }
    }
  }
  for (const side of sides) {
    await side.parse([...work.keys()]);
    await side.resolve([...work.keys()].map((path) => side.view.file(path)!));
  }
  return unique([...edited, ...work.keys()]).toSorted(compareText);
}
