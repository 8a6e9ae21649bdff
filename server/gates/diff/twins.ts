// Where a value fits a type by having its members, two types must agree on a name without either naming the other.
// When one loses the name, no site fails. This finds the namesakes that may have had to match it.
import type { Graph, GraphSymbol } from '../../graph/graph.ts';
import { hashText } from '../../model/hash.ts';
import { pathOfId } from '../../model/ids.ts';
import { DeclFlag, EdgeFlag, isMemberKind } from '../../model/kinds.ts';
import { Form } from '../../model/spelling.ts';
import type { Task } from '../../scheduler/task.ts';
import { directUses, isImportLine, isModuleId } from '../../queries/consumers.ts';
import { namesakes } from '../../queries/overrides.ts';
import type { Span } from '../places.ts';
import { predecessorOf, type Comparison } from './comparison.ts';

/** The files that may hold a value of a type: those that name it, and those that use what names it. */
function* holders(graph: Graph, type: string): Task<Set<string>> {
  const paths = new Set([pathOfId(type)]);
  const users = new Set<string>();
  for (const { edge } of yield* directUses(graph, type)) {
    paths.add(edge.file.path);
    if (!isImportLine(edge) && !isModuleId(edge.from)) users.add(edge.from);
  }
  for (const id of users) for (const path of graph.candidatePaths('mention', id)) paths.add(path);
  return paths;
}

/** Whether a value of one type could have been used as the other, going by the names of their members. */
function couldFit(graph: Graph, value: string, wanted: string): boolean {
  if (graph.symbol(value)!.decl!.bases.length > 0) return true;
  const offered = new Set(graph.members(value).map(({ name }) => name));
  const isExempt = ({ kind, decl }: GraphSymbol) =>
    !isMemberKind(kind) || decl!.flags & (DeclFlag.Optional | DeclFlag.Static);
  return graph.members(wanted).every((member) => isExempt(member) || offered.has(member.name));
}

/** `gone` is a member of the base that was removed or renamed. The places are in the head. */
export function* twinsOf(comparison: Comparison, gone: GraphSymbol): Task<Span[]> {
  const { base, head } = comparison;
  const { decl, id, name, kind } = gone;
  const type = base.container(id);
  const isOnValues = (kind === 'field' || kind === 'method') && !(decl!.flags & DeclFlag.Static);
  if (!decl!.file.exposure.isStructural || !isOnValues || type === undefined) return [];
  const paths = yield* holders(base, type);
  const isNear = (path: string) =>
    paths.has(path) || base.candidatePaths('mention', path).some((each) => paths.has(each));
  const isChecked = ({ file }: Pick<Span, 'file'>) =>
    file.exposure === decl!.file.exposure && !file.exposure.isDynamic?.(file);

  const found: Span[] = [];
  // Those that override one another are judged as implementations, unless only a use of the class relates them.
  const related = new Set(namesakes(base, id, EdgeFlag.Passed));
  for (const twin of head.symbolsNamed(name)) {
    const was = isMemberKind(twin.kind) && isChecked(twin.decl!) ? predecessorOf(comparison, twin.id) : undefined;
    const other = was && !related.has(was.id) ? base.container(was.id) : undefined;
    if (other === undefined || other === type || !isNear(was!.decl!.file.path)) continue;
    const { file, nameStart: start, nameEnd: end, flags } = twin.decl!;
    if (flags & DeclFlag.Key && !paths.has(file.path)) continue;
    if (couldFit(base, type, other) || couldFit(base, other, type)) found.push({ file, start, end });
    yield;
  }
  for (const { source: file, path } of head.candidates('spelling', name)) {
    if (!file || !paths.has(path) || !isChecked({ file })) continue;
    for (const { form, start, end } of file.facts.spellingsOf(hashText(name))) {
      if (form === Form.Declared) found.push({ file, start, end });
    }
  }
  return found;
}
