// The edits that give a symbol another name. A place is edited only where its text is the name and means nothing else.
// Every other place that may have to change is returned as left, with the reason.
import type { Edge } from '../graph/entry.ts';
import type { Graph, GraphSymbol } from '../graph/graph.ts';
import type { SourceFile } from '../graph/source-file.ts';
import { cached, groupBy, reachable, uniqueBy } from '../model/collections.ts';
import type { Site } from '../model/facts.ts';
import { isPackageId } from '../model/ids.ts';
import { DeclFlag, EdgeFlag, isMemberKind } from '../model/kinds.ts';
import type { Task } from '../scheduler/task.ts';
import type { Location } from './answers.ts';
import { isInheritance, renameUses } from './changes.ts';
import { isImportLine, plainName } from './consumers.ts';
import { comparePlaces, locate, type Place } from './describe.ts';
import { doubtAbout } from './doubt/index.ts';
import { namesakes } from './overrides.ts';

export interface TextChange extends Place {
  end: number;
  text: string;
}

export interface Left extends Location {
  reason: string;
}

export interface RenamePlan {
  /** By file, then position. */
  changes: TextChange[];
  left: Left[];
}

/** Where each declaration of a symbol spells its name. A type's constructors and destructor may spell it too. */
export function declaredNames(graph: Graph, { id, name }: GraphSymbol): Place[] {
  const own = graph.members(id).filter((member) => member.kind === 'constructor' || member.name === `~${name}`);
  return [id, ...own.map((member) => member.id)]
    .flatMap((each) => graph.declarations(each))
    .flatMap(({ file, nameStart, nameEnd }) => {
      const spelled = /^(\W?)(.*?)\W?$/s.exec(file.facts.readText().slice(nameStart, nameEnd))!;
      if (spelled[0] === name) return { file, start: nameStart };
      return spelled[2] === name ? { file, start: nameStart + spelled[1]!.length } : [];
    });
}

/** Why a symbol cannot be renamed by editing its spellings; undefined if it can. */
export function obstacleTo(graph: Graph, symbol: GraphSymbol): string | undefined {
  const { id, kind, qualifiedName } = symbol;
  if (kind === 'module' || kind === 'test' || declaredNames(graph, symbol).length === 0)
    return `${qualifiedName} has no name of its own to change`;
  const bases = [id, ...namesakes(graph, id)].flatMap((each) => graph.outgoing(each));
  const isInherited = bases.some((edge) => edge.kind === 'overrides' && isPackageId(edge.to));
  return isInherited ? `${qualifiedName} has its name from a package` : undefined;
}

export const sitesOf = ({ facts }: SourceFile): Site[] =>
  Array.from({ length: facts.siteCount }, (_, index) => facts.site(index));

/** Rewrites one spelling of a name. One word can be a key and a variable, and then only one of them changes. */
export class Speller {
  private readonly texts = new Map<SourceFile, string>();
  private readonly sites = new Map<SourceFile, Site[]>();

  constructor(
    private readonly symbol: GraphSymbol,
    private readonly from: string,
    private readonly to: string,
    /** The sites that are renamed with it. */
    private readonly uses: readonly Place[] = [],
  ) {}

  /** Undefined if no edit of the word is sure to be right. */
  change({ file, start }: Place, isDeclaration: boolean): TextChange | undefined {
    const { from, to } = this;
    const source = cached(this.texts, file, () => file.facts.readText());
    if (!source.startsWith(from, start)) return undefined;
    const change = (text: string) => ({ file, start, end: start + from.length, text });
    const sites = cached(this.sites, file, () => sitesOf(file).filter(({ name }) => name === from));
    const short = sites.filter((site) => site.start === start && site.flags & EdgeFlag.Shorthand);
    const isBareKey =
      isDeclaration &&
      file.decls.some((decl) => decl.flags & DeclFlag.Key && decl.start === start && decl.end === start + from.length);
    if ((short.length === 0 && !isBareKey) || short.some(isImportLine)) return change(to);
    // A modifier before the word would end up on the key.
    if (/\w[ \t]+$/.test(source.slice(Math.max(0, start - 8), start))) return undefined;
    if (isMemberKind(this.symbol.kind)) return change(`${to}: ${from}`);
    const taken = short.find(({ kind, flags }) => kind === 'accesses-property' && !(flags & EdgeFlag.Key));
    if (!taken || isDeclaration) return change(`${from}: ${to}`);
    // Taken out of a module, as by an import, the variable's uses are the symbol's and change with it.
    const { end } = file.decls[taken.owner]!;
    const isFollowed = this.uses.some(
      (use) => use.file === file && start < use.start && use.start < end && source[use.start - 1] !== '.',
    );
    return change(isFollowed ? to : `${to}: ${from}`);
  }
}

/** Whether a site also means something that keeps its name, as one on a union or a template's bare attribute does. */
function isShared(graph: Graph, { file, start, flags }: Edge, renamed: ReadonlySet<string>): boolean {
  if (flags & EdgeFlag.Shorthand) return false;
  const others = graph.entries.get(file.path)!.edgesAt(start);
  return others.some(
    (edge) =>
      edge.start === start &&
      !(edge.flags & EdgeFlag.Implicit) &&
      !renamed.has(edge.to) &&
      !isPackageId(edge.to) &&
      graph.symbol(edge.to)?.kind !== 'constructor',
  );
}

/** A key that nothing reads or is known to fill may fill a member, in a file that names the member's type or an heir of it. */
function looseKeys(graph: Graph, { id, name, kind }: GraphSymbol): Left[] {
  const type = isMemberKind(kind) ? graph.container(id) : undefined;
  if (type === undefined) return [];
  const heirs = reachable(type, (each) =>
    graph.incoming(each).flatMap((edge) => (isInheritance(edge) ? edge.from : [])),
  );
  const paths = new Set([type, ...heirs].flatMap((each) => graph.incoming(each).map(({ file }) => file.path)));
  return [...paths].flatMap((path) => {
    const file = graph.file(path)!;
    const keys = file.decls.filter((decl) => decl.name === name && decl.flags & DeclFlag.Key);
    const read = new Set(keys.filter((decl) => graph.isUsed(graph.idOf(decl))).map(({ nameStart }) => nameStart));
    const sites = sitesOf(file).filter((site) => site.name === name && site.flags & EdgeFlag.Key);
    return [...keys.map(({ nameStart }) => nameStart), ...sites.map(({ start }) => start)]
      .filter((start) => !read.has(start) && graph.entries.get(path)!.edgesAt(start).length === 0)
      .map((start) => ({ ...locate(file, start), reason: 'a key of an unknown type' }));
  });
}

export function* planRename(graph: Graph, target: GraphSymbol, name: string): Task<RenamePlan> {
  const ids = new Set([target.id, ...namesakes(graph, target.id)]);
  const symbols = [...ids].map((id) => graph.symbol(id)!);
  const edges = (yield* renameUses(graph, target)).map(({ edge }) => edge);
  const speller = new Speller(target, plainName(graph, target), name, edges);
  const declared = symbols.flatMap((symbol) => declaredNames(graph, symbol));
  const found = declared.map((place) => ({ place, change: speller.change(place, true) }));
  for (const edge of edges) {
    // A value that fills a member has a name of its own, whatever that is.
    const isSpelled = !(edge.flags & EdgeFlag.Implicit) || (edge.flags & EdgeFlag.Key) !== 0;
    if (edge.kind === 'overrides') continue;
    found.push({
      place: edge,
      change: isSpelled && !isShared(graph, edge, ids) ? speller.change(edge, false) : undefined,
    });
    yield;
  }

  const places = [...groupBy(found, ({ place }) => `${place.start} ${place.file.path}`).values()].map(
    ([first]) => first!,
  );
  const left: Left[] = places
    .filter(({ change }) => !change)
    .map(({ place }) => ({ ...locate(place.file, place.start), reason: 'needs an edit by hand' }));
  for (const symbol of symbols) {
    const { possible, blindSpots } = yield* doubtAbout(graph, symbol);
    left.push(
      ...possible,
      ...looseKeys(graph, symbol),
      ...blindSpots.map(({ file, line = 1, message }) => ({ file, line, column: 1, reason: message })),
    );
  }
  return {
    changes: places.flatMap(({ change }) => change ?? []).toSorted(comparePlaces),
    left: uniqueBy(left, ({ file, line, column }) => `${line} ${column} ${file}`),
  };
}
