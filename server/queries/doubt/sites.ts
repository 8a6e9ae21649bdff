// The sites that spell a symbol's name, are not known to mean something else, and could mean it.
import type { Entry, OpenSite } from '../../graph/entry.ts';
import type { Graph } from '../../graph/graph.ts';
import { DeclFlag, EdgeFlag, isFailure } from '../../model/kinds.ts';
import type { Task } from '../../scheduler/task.ts';
import type { PossibleReason } from '../answers.ts';
import { isImportLine } from '../consumers.ts';
import { give, sift, type Ledger } from './ledger.ts';
import { dependsOnUnknown } from './sight.ts';
import type { Subject } from './subject.ts';
import { Likelihood, type Suspect } from './suspect.ts';

export function reasonOf({ outcome, flags, file, site }: OpenSite, entry: Entry): PossibleReason {
  if (isFailure(outcome)) return outcome;
  if (flags & EdgeFlag.Tentative)
    return file.facts.op(file.facts.callee(site)) === 'member' ? 'receiver type unknown' : 'name not found';
  return entry.resolution!.isLinked(site) ? 'package not declared' : 'taken for a library';
}

/** Where paths have a mark of their own, any other mark before a name asks a value for its member. */
function isAskedOfValue({ file, start }: OpenSite): boolean {
  return (
    (file.exposure.hasPathMark ?? false) && /(\.|->)\s*$/.test(file.facts.readRange(Math.max(0, start - 8), start))
  );
}

function canMean(subject: Subject, site: OpenSite): boolean {
  const { symbol, decl } = subject;
  const { facts } = site.file;
  const isImport = isImportLine(site);
  const op = facts.op(facts.callee(site.site));
  if (symbol.kind === 'module') return isImport || op !== 'member';
  if (subject.file.exposure.canBeMeantAt?.(decl, site.file, site.site) === false) return false;
  if (subject.isMember()) {
    // What comes out of a package or a module is no member of an object.
    const isStatic = symbol.kind === 'enum-member' || (decl.flags & DeclFlag.Static) !== 0;
    if (site.outcome === 'external' || (isImport && !isStatic)) return false;
  } else if (site.flags & EdgeFlag.Key) return false;
  else if (op === 'member' && symbol.kind !== 'macro' && isAskedOfValue(site)) return false;
  if (subject.isHiddenFromMacro(site.from)) return false;
  return !site.isTyped || subject.isMember() || isImport || subject.hasModuleValue();
}

function likelihoodOf(subject: Subject, entry: Entry, { outcome, kind }: OpenSite): Likelihood {
  // The receiver is known, and seems to lack the member.
  if (outcome === 'member not found' && kind !== 'imports') return Likelihood.Low;
  const isQualified = outcome === 'receiver type unknown' || outcome === 'base type unknown';
  if (subject.isNamedBy(entry) || (!isQualified && !subject.isMember())) return Likelihood.High;
  return isQualified && subject.isMember() ? Likelihood.Medium : Likelihood.Low;
}

/** `within` keeps the search to some files. */
export function* suspectSites(
  graph: Graph,
  subject: Subject,
  word: string,
  { within, ledger }: { within?: ReadonlySet<string>; ledger?: Ledger },
): Task<Suspect[]> {
  const found: Suspect[] = [];
  function* visit(entry: Entry, site: OpenSite): Task<boolean> {
    if (ledger?.isMoot?.(site)) return true;
    const isSpecifier = site.name !== word;
    if (isSpecifier ? !subject.goesByFile() : !subject.names.has(word) || !canMean(subject, site)) return false;
    const needsValue = site.isTyped && !isSpecifier && subject.family !== undefined && subject.symbol.kind !== 'module';
    if (needsValue && !dependsOnUnknown(graph, entry.path) && !(yield* subject.isInReachOf(graph, site.from)))
      return false;
    const likelihood = likelihoodOf(subject, entry, site);
    return give(found, { ...site, entry, reason: reasonOf(site, entry), likelihood });
  }
  const entries = () => graph.candidates('unboundName', word);
  yield* sift(ledger, `sites ${word}`, entries, function* (entry) {
    if (within && !within.has(entry.path)) return false;
    const { family, exposure } = entry.source!;
    const isKin = subject.family === undefined || subject.family === family || subject.family === exposure.callsInto;
    if (!isKin || !subject.isVisibleIn(entry.path)) return false;
    yield;
    const sites = () => entry.openSitesNamed(word);
    return yield* sift(ledger, `sites ${word} in ${entry.path}`, sites, (site) => visit(entry, site));
  });
  return found;
}

/** The uses of a namesake that the linker may tie to this symbol, as when each platform has a definition of its own. */
export function* linkedNamesakes(graph: Graph, { symbol, decl, file, home }: Subject): Task<Suspect[]> {
  const { isLinkedByName } = file.exposure;
  if (!isLinkedByName?.(decl)) return [];
  const isDefinition = ({ flags }: { flags: number }) => !(flags & DeclFlag.Bodiless);
  const hasPrototype = !home.declarations(symbol.id).every(isDefinition);
  const found: Suspect[] = [];
  for (const other of graph.symbolsNamed(symbol.name)) {
    const isTwin = other.qualifiedName === symbol.qualifiedName && other.decl!.file.exposure === file.exposure;
    if (other.id === symbol.id || !isTwin || !isLinkedByName(other.decl!)) continue;
    const definitions = graph.declarations(other.id).filter(isDefinition);
    // Each with a prototype and a definition of its own, the two belong to different programs.
    if (definitions.length === 1 && hasPrototype) continue;
    for (const { file: user, start, end, name, from } of graph.incoming(other.id)) {
      if (definitions.some((each) => each.file === user)) continue;
      const entry = graph.entries.get(user.path)!;
      found.push({ entry, start, end, name, from, reason: 'linked by name', likelihood: Likelihood.Medium });
    }
    yield;
  }
  return found;
}
