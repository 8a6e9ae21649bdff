// The words in strings, templates and unread files that could mean a symbol.
import type { Entry } from '../../graph/entry.ts';
import { formatOf, isTestData, type Nature } from '../../graph/formats.ts';
import type { Graph } from '../../graph/graph.ts';
import { hashText } from '../../model/hash.ts';
import { moduleId } from '../../model/ids.ts';
import { EdgeFlag, isCallableKind } from '../../model/kinds.ts';
import { Form, type Spelling } from '../../model/spelling.ts';
import type { Task } from '../../scheduler/task.ts';
import type { PossibleReason } from '../answers.ts';
import { give, sift, type Ledger } from './ledger.ts';
import { namesFile } from './paths.ts';
import type { Subject } from './subject.ts';
import { Likelihood, type Suspect } from './suspect.ts';

/** `tracking_code` and `ShortLabel` are unlikely to be spelled by chance. `name` and `Close` are. */
export const isDistinctive = (word: string): boolean => /[^_]_+[^_]|\p{Ll}\p{Lu}/u.test(word);

interface Place {
  graph: Graph;
  entry: Entry;
  /** `source` is that of the symbol's own language, and `foreign` that of another. */
  nature: Nature | 'source' | 'foreign';
  word: string;
}

/** Whether there is more to go by than a common word. */
function isPointed(subject: Subject, { graph, entry, nature, word }: Place): boolean {
  if (isDistinctive(word) || subject.isNamedBy(entry)) return true;
  return (
    nature === 'source' && (subject.isMember() || subject.hasModuleValue()) && subject.isInSightOf(graph, entry.path)
  );
}

/** A member of a literal, or of a type that is gone at run time, has a name only for code that holds such a value. */
const needsValue = (subject: Subject, { entry: { source }, nature }: Place, { form }: Spelling): boolean =>
  form === Form.String && nature === 'source' && subject.isErased && !source!.exposure.isDynamic?.(source!);

/** Whether the type that is expected of a string says what it names. */
const isSettled = ({ source, resolution }: Entry, { start }: Spelling): boolean =>
  source?.facts.sitesAt(start).some((site) => /^(bound|absent)$/.test(resolution!.outcome(site))) ?? false;

/** Whether a word of a template is the template's own, is bound for every value that it is given, or is a consumer. */
function isBoundInTemplate({ symbol }: Subject, entry: Entry, spelling: Spelling): boolean {
  if (!isSettled(entry, spelling)) return false;
  const edges = entry.edgesAt(spelling.start).filter(({ start }) => start === spelling.start);
  if (edges.length === 0) return spelling.form === Form.TemplateName || spelling.form === Form.Name;
  return edges.some(({ to, flags }) => to === symbol.id || !(flags & EdgeFlag.Tentative));
}

function judgeCode(subject: Subject, place: Place, form: Form): PossibleReason | false {
  const { nature } = place;
  if (nature === 'source') return 'not analysed';
  // The script of a page has only the globals.
  if (nature === 'template') return (subject.file.exposure.isAmbient?.(subject.file) ?? false) && 'in a template';
  if (nature === 'schema') return subject.isReflected && isPointed(subject, place) && 'in a schema';
  const isUsual = subject.isMember() === (form === Form.Member);
  return (isUsual || isPointed(subject, place)) && 'in a language that is not read';
}

function judgeDotted(subject: Subject, { word, nature, entry }: Place, { before, after, start }: Spelling): boolean {
  if (subject.qualifiers().has(before)) return true;
  // A namespace need not be named after a folder.
  if (subject.symbol.kind === 'class' && before !== 0 && entry.facts!.readRange(start - 1, start) === '\\') return true;
  if (subject.symbol.kind === 'module') return before === 0 && nature !== 'source' && isDistinctive(word);
  if (subject.isMember()) return isDistinctive(word) && subject.isOpenToLibraries();
  const isMemberName = ({ name }: { name: string }) => hashText(name) === after;
  return before === 0 ? subject.home.members(subject.symbol.id).some(isMemberName) : after === 0 && isDistinctive(word);
}

/** Rows are data, so one counts only if it says what to run and where that is: by a path, or by a type and its method. */
function judgeRow(subject: Subject, { form, before }: Spelling): PossibleReason | false {
  const { kind } = subject.symbol;
  if (!subject.isReflected || !(isCallableKind(kind) || kind === 'class')) return false;
  if (form === Form.Dotted && subject.qualifiers().has(before)) return 'dotted path';
  const type = subject.isMember() ? subject.containers()[0]?.name : undefined;
  // An instance goes by its type's name with a small first letter.
  const names = type ? [type, type[0]!.toLowerCase() + type.slice(1)] : [];
  return names.some((name) => hashText(name) === before) && (form === Form.Dotted ? 'dotted path' : 'in a string');
}

/** Why a spelling could mean the symbol; false if it cannot. */
function judge(subject: Subject, place: Place, spelling: Spelling): PossibleReason | false {
  const { entry, nature, word } = place;
  const { form } = spelling;
  if (form === Form.Path)
    return subject.goesByFile() && namesFile(entry, spelling, subject.file.path, subject.file) && 'path of its file';
  if (nature === 'foreign' || subject.file.isTemplate || !subject.isVisibleIn(entry.path)) return false;
  if (nature === 'schema' && formatOf(entry.path).scanner === 'rows') return judgeRow(subject, spelling);
  if (subject.symbol.isTest && nature === 'template' && !isTestData(entry.path)) return false;
  if (subject.symbol.kind === 'module' && form !== Form.Dotted) return false;
  if (subject.file.exposure.canBeSpelled?.(subject.decl, entry.source, form, word) === false) return false;
  if (!subject.names.has(word) && nature === 'source' && form < Form.TemplateName) return false;
  // Of a default export, the keyword is no name, and a string names the file only as a path.
  const isOfFile = subject.goesByFile() && (word === 'default' || (!subject.names.has(word) && form === Form.String));
  if (isOfFile) return false;
  if (form === Form.Dotted) return subject.isReflected && judgeDotted(subject, place, spelling) && 'dotted path';
  if (nature === 'tooling') return false;
  const isInTemplate = entry.source?.isTemplate || form === Form.TemplateName || form === Form.TemplateMember;
  if (isInTemplate && isBoundInTemplate(subject, entry, spelling)) return false;
  if (form === Form.Name || form === Form.Member) return judgeCode(subject, place, form);
  if (!subject.isReflected) return false;
  switch (form) {
    case Form.String:
      if (isSettled(entry, spelling) || (nature === 'source' && subject.isOutOfReachOfStrings())) return false;
      return isPointed(subject, place) && !subject.holds(entry, spelling.start) && 'in a string';
    case Form.Key:
    case Form.Lookup:
      if (entry.edgesAt(spelling.start).some(({ start }) => start === spelling.start)) return false;
      return subject.isMember() && subject.isOpenToLibraries() && isPointed(subject, place) && 'used as a key';
    case Form.TemplateName:
    case Form.TemplateMember: {
      // The word that opens a tag is the engine's own, or a registered function's.
      if (subject.isMember() && /\{%[-+]?\s*$/.test(entry.facts!.readBefore(spelling.start, 16))) return false;
      // A template's own names come from its data, or from functions that a decorator registers.
      const isRegistered = subject.decl.annotations.length > 0 || !!subject.file.exposure.hasCodeTemplates;
      const isUsual = nature !== 'settings' && (subject.isMember() || (form === Form.TemplateName && isRegistered));
      return (isUsual || isPointed(subject, place)) && 'in a template';
    }
    default:
      return false;
  }
}

function likelihoodOf(subject: Subject, { entry, word }: Place, { form }: Spelling): Likelihood {
  if (form === Form.Dotted || form === Form.Path) return Likelihood.High;
  const isCode = form === Form.TemplateMember || form === Form.Member || form === Form.Name;
  const signs = Number(isCode) + Number(isDistinctive(word)) + Number(subject.isNamedBy(entry));
  return signs > 1 ? Likelihood.High : signs > 0 ? Likelihood.Medium : Likelihood.Low;
}

function natureOf({ source, path }: Entry, language: string | undefined): Place['nature'] {
  if (source && !source.isTemplate) return source.family === (language ?? source.family) ? 'source' : 'foreign';
  const { nature, reaches } = formatOf(path);
  return language === undefined || (reaches?.includes(language) ?? true) ? nature : 'foreign';
}

export function* suspectSpellings(graph: Graph, subject: Subject, word: string, ledger?: Ledger): Task<Suspect[]> {
  const found: Suspect[] = [];
  function* visit(place: Place, spelling: Spelling): Task<boolean> {
    const { entry } = place;
    const reason = judge(subject, place, spelling);
    if (!reason) return false;
    const { start, end, owner } = spelling;
    const from = entry.source ? entry.idOf(entry.source.decls[owner]!) : moduleId(entry.path);
    if (needsValue(subject, place, spelling) && !(yield* subject.isInReachOf(graph, from))) return false;
    const name = entry.facts!.readRange(start, end);
    // Two words can have one hash.
    if (!name.includes(word)) return true;
    return give(found, { entry, start, end, name, from, reason, likelihood: likelihoodOf(subject, place, spelling) });
  }
  const entries = () => graph.candidates('spelling', word);
  yield* sift(ledger, `spellings ${word}`, entries, function* (entry) {
    // A skipped file is a blind spot as a whole.
    if (entry.input.kind === 'skipped') return true;
    const place = { graph, entry, word, nature: natureOf(entry, subject.family) };
    yield;
    const spellings = () => entry.facts!.spellingsOf(hashText(word));
    return yield* sift(ledger, `spellings ${word} in ${entry.path}`, spellings, (each) => visit(place, each));
  });
  return found;
}
