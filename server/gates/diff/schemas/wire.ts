// The changes to a schema after which its old and new readers take the same bytes for different things.
import type { Graph } from '../../../graph/graph.ts';
import { ownId, type Decl, type SourceFile } from '../../../graph/source-file.ts';
import { groupBy } from '../../../model/collections.ts';
import { isReserved, packageOfSchema, SchemaField, SchemaFlag } from '../../../model/schema.ts';
import { Likelihood } from '../../../queries/doubt/suspect.ts';
import type { Task } from '../../../scheduler/task.ts';
import { nameOfId } from '../../places.ts';
import { successorOf } from '../comparison.ts';
import { becameIn, partsOf } from './counterpart.ts';
import type { Findings } from './findings.ts';

const labelOf = (decl: Decl): string => nameOfId(ownId(decl));

const numberOf = SchemaField.number.of;

const numbered = (type: Decl): Decl[] =>
  partsOf(type).filter((decl) => (decl.kind === 'field' || decl.kind === 'enum-member') && numberOf(decl) !== '');

/** The types that a field or an rpc has, as written, with what makes one of them many. */
function slotsOf(decl: Decl): { type: string; form: string }[] {
  const { flags, kind } = decl;
  if (kind === 'method') {
    return [
      { type: SchemaField.input.of(decl), form: flags & SchemaFlag.TakesStream ? 'stream *' : '*' },
      { type: SchemaField.output.of(decl), form: flags & SchemaFlag.GivesStream ? 'stream *' : '*' },
    ];
  }
  const key = SchemaField.mapKey.of(decl);
  const form = key ? `map<${key}, *>` : flags & SchemaFlag.Repeated ? 'repeated *' : '*';
  return kind === 'field' ? [{ type: SchemaField.type.of(decl), form }] : [];
}

const typeText = (decl: Decl): string =>
  slotsOf(decl)
    .map(({ type, form }) => form.replace('*', type))
    .join(' returns ');

const lastName = (type: string): string => type.slice(type.lastIndexOf('.') + 1);

/** The message or enum that a declaration names so. */
function meaningOf(graph: Graph, decl: Decl, type: string): Decl | undefined {
  const edges = graph.entries.get(decl.file.path)!.edgesFrom(graph.idOf(decl));
  const edge = edges.find(({ kind, name }) => kind === 'uses-type' && name === lastName(type));
  return edge && graph.symbol(edge.to)?.decl;
}

class Judge {
  constructor(private readonly findings: Findings) {}

  /** The name of a message or an enum is not on the wire, so one that was renamed, moved or merged is the same. */
  private isSameType(before: Decl, after: Decl, [was, is]: [string, string], seen: Set<Decl>): boolean {
    const { comparison } = this.findings;
    const [a, b] = [meaningOf(comparison.base, before, was), meaningOf(comparison.head, after, is)];
    if (!a || !b) return lastName(was) === lastName(is);
    if (a.kind !== b.kind) return false;
    if (a.key === b.key || successorOf(comparison, comparison.base.idOf(a))?.decl === b || seen.has(a)) return true;
    seen.add(a);
    const others = new Map(numbered(b).map((each) => [numberOf(each), each]));
    const hasTwin = (each: Decl) =>
      others.has(numberOf(each)) && this.keepsType(each, others.get(numberOf(each))!, seen);
    return numbered(a).every(hasTwin);
  }

  private keepsType(before: Decl, after: Decl, seen = new Set<Decl>()): boolean {
    const slots = slotsOf(after);
    return slotsOf(before).every(
      ({ type, form }, at) => form === slots[at]!.form && this.isSameType(before, after, [type, slots[at]!.type], seen),
    );
  }

  private break(before: Decl, after: Decl, message: string, types?: boolean): void {
    const { findings } = this;
    const more = types ? { expected: typeText(before), found: typeText(after) } : {};
    findings.break(findings.nameOf(after, 'uses-type'), findings.comparison.base.idOf(before), message, more);
  }

  private doubt(before: Decl, at: Decl, event: string, why: string): void {
    const { findings } = this;
    findings.doubt(
      findings.nameOf(at, 'uses-type'),
      findings.comparison.base.idOf(before),
      event,
      why,
      Likelihood.Medium,
    );
  }

  private retyped(before: Decl, after: Decl): void {
    if (this.keepsType(before, after)) return;
    const [was, is] = [typeText(before), typeText(after)];
    if (before.name === after.name)
      this.break(before, after, `the type of ${labelOf(after)} changed from ${was} to ${is}`, true);
    else
      this.break(
        before,
        after,
        `${labelOf(after)} reuses the number ${numberOf(after)} of ${before.name}, which was ${was}`,
        true,
      );
  }

  /** Of a message's fields or an enum's values. */
  private numbers(before: Decl, after: Decl): void {
    const [olds, news] = [numbered(before), numbered(after)];
    const [oldsAt, newsAt] = [groupBy(olds, numberOf), groupBy(news, numberOf)];
    const [oldNames, newNames] = [groupBy(olds, ({ name }) => name), groupBy(news, ({ name }) => name)];
    for (const decl of news) {
      const [number, label] = [numberOf(decl), labelOf(decl)];
      const [namesake, holder] = [oldNames.get(decl.name)?.[0], oldsAt.get(number)?.[0]];
      // An enum may give one number several names.
      const rival = decl.kind === 'field' ? newsAt.get(number)!.find((each) => each !== decl) : undefined;
      if (namesake && numberOf(namesake) === number) this.retyped(namesake, decl);
      else if (namesake)
        this.break(namesake, decl, `the number of ${label} changed from ${numberOf(namesake)} to ${number}`);
      else if (isReserved(before, Number(number)) || isReserved(after, Number(number)))
        this.break(before, decl, `${label} reuses the reserved number ${number}`);
      else if (
        rival ||
        (holder && newNames.has(holder.name) && !newsAt.get(number)!.some(({ name }) => name === holder.name))
      )
        this.break(holder ?? before, decl, `${label} reuses the number ${number} of ${(holder ?? rival)!.name}`);
      else if (holder) this.retyped(holder, decl);
    }
    for (const decl of olds) {
      if (newNames.has(decl.name) || newsAt.has(numberOf(decl)) || isReserved(after, Number(numberOf(decl)))) continue;
      this.doubt(
        decl,
        after,
        `${labelOf(decl)} was removed`,
        `its number ${numberOf(decl)} is not reserved, so it may be reused`,
      );
    }
  }

  /** What became of a declaration, in its own file or in the one that it moved to. */
  private successor(decl: Decl, file: SourceFile | undefined): Decl | undefined {
    const { comparison } = this.findings;
    const moved = () => successorOf(comparison, comparison.base.idOf(decl))?.decl;
    const found = (file && becameIn(file, decl)) ?? moved();
    return found?.kind === decl.kind && comparison.edited.includes(found.file.path) ? found : undefined;
  }

  judge(decl: Decl, file: SourceFile | undefined): void {
    if (decl.kind !== 'struct' && decl.kind !== 'enum' && decl.kind !== 'method') return;
    const after = this.successor(decl, file);
    if (decl.kind !== 'method') return after && this.numbers(decl, after);
    const pathOf = (rpc: Decl) => `${packageOfSchema(rpc.file)} ${rpc.key}`;
    if (after && pathOf(after) === pathOf(decl)) return this.retyped(decl, after);
    const place = after ?? this.successor(decl.parent!, file) ?? file?.module;
    const event = `${labelOf(decl)} ${after ? 'has another name on the wire' : 'was removed'}`;
    const { findings } = this;
    const at = place ? findings.nameOf(place, 'requests') : findings.nameOf(decl, 'requests');
    const { head, base } = findings.comparison;
    // A copy that is deleted takes nothing away.
    if (
      file ||
      !head
        .symbolsNamed(decl.name)
        .some((each) => each.decl!.key === decl.key && each.decl!.file.family === decl.file.family)
    )
      findings.doubt(
        at,
        base.idOf(decl),
        event,
        'a client that is deployed, or is elsewhere, may call it',
        Likelihood.Medium,
      );
  }
}

export function* wireChanges(findings: Findings): Task<void> {
  const judge = new Judge(findings);
  for (const [before, after] of findings.schemas) {
    for (const decl of before.decls) if (decl.key !== '') judge.judge(decl, after);
    yield;
  }
}
