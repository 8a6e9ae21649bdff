// Where a value fits a type by having its members, two types must agree on a name without either naming the other.
// When one loses the name, no site fails. This finds the namesakes that may have had to match it.
import type { Graph, GraphSymbol } from '../../graph/graph.ts';
import { cached } from '../../model/collections.ts';
import { hashText } from '../../model/hash.ts';
import { pathOfId } from '../../model/ids.ts';
import { DeclFlag, EdgeFlag, isMemberKind } from '../../model/kinds.ts';
import { Form } from '../../model/spelling.ts';
import type { Task } from '../../scheduler/task.ts';
import { directUses, isImportLine, isModuleId } from '../../queries/consumers.ts';
import { Ledger } from '../../queries/doubt/ledger.ts';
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

/** The members of one type go together, and so do namesakes. What they have in common is worked out once. */
export class Twins {
  private readonly holders = new Map<string, Set<string>>();
  private readonly fits = new Map<string, boolean>();
  private readonly related = new Map<string, ReadonlySet<string>>();
  private readonly ledger = new Ledger();

  constructor(private readonly comparison: Comparison) {}

  /** Those that override one another are judged as implementations, unless only a use of the class relates them. */
  private relatedTo(id: string): ReadonlySet<string> {
    if (!this.related.has(id)) {
      const all = new Set([id, ...namesakes(this.comparison.base, id, EdgeFlag.Passed)]);
      for (const each of all) this.related.set(each, all);
    }
    return this.related.get(id)!;
  }

  /** `gone` is a member of the base that was removed or renamed. The places are in the head. */
  *of(gone: GraphSymbol): Task<Span[]> {
    const { comparison } = this;
    const { base, head } = comparison;
    const { decl, id, name, kind } = gone;
    const type = base.container(id);
    const isOnValues = (kind === 'field' || kind === 'method') && !(decl!.flags & DeclFlag.Static);
    if (!decl!.file.exposure.isStructural || !isOnValues || type === undefined) return [];
    if (!this.holders.has(type)) this.holders.set(type, yield* holders(base, type));
    const paths = this.holders.get(type)!;
    const isNear = (path: string) =>
      paths.has(path) || base.candidatePaths('mention', path).some((each) => paths.has(each));
    const isChecked = ({ file }: Pick<Span, 'file'>) =>
      file.exposure === decl!.file.exposure && !file.exposure.isDynamic?.(file);
    const couldMeet = (other: string) =>
      cached(this.fits, `${type}\0${other}`, () => couldFit(base, type, other) || couldFit(base, other, type));

    const found: Span[] = [];
    const related = this.relatedTo(id);
    const named = () => head.symbolsNamed(name);
    yield* this.ledger.sift(`${name} ${decl!.flags & DeclFlag.Optional}`, named, (twin) => {
      const was = isMemberKind(twin.kind) && isChecked(twin.decl!) ? predecessorOf(comparison, twin.id) : undefined;
      const other = was && !related.has(was.id) ? base.container(was.id) : undefined;
      if (other === undefined || other === type || !isNear(was!.decl!.file.path)) return false;
      const { file, nameStart: start, nameEnd: end, flags } = twin.decl!;
      if ((flags & DeclFlag.Key && !paths.has(file.path)) || !couldMeet(other)) return false;
      found.push({ file, start, end });
      return true;
    });
    for (const { source: file, path } of head.candidates('spelling', name)) {
      if (!file || !paths.has(path) || !isChecked({ file })) continue;
      for (const { form, start, end } of file.facts.spellingsOf(hashText(name))) {
        if (form === Form.Declared) found.push({ file, start, end });
      }
    }
    return found;
  }
}
