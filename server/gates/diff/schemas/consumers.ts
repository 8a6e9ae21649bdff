// The code that still uses what a schema lost. Generated code that is checked in may be stale and hide this from a
// compiler, so it is the edge to the schema that is compared.
import type { Edge } from '../../../graph/entry.ts';
import type { Decl, SourceFile } from '../../../graph/source-file.ts';
import { flatMap, groupBy } from '../../../model/collections.ts';
import { pathOfId } from '../../../model/ids.ts';
import { isFailure, isNotFound, isTypeKind } from '../../../model/kinds.ts';
import { isSchemaId } from '../../../model/schema.ts';
import { dependsOn } from '../../../queries/doubt/sight.ts';
import { isServing, rpcsOf } from '../../../contracts/rpcs.ts';
import type { Task } from '../../../scheduler/task.ts';
import { nameOfId } from '../../places.ts';
import { Aligner } from '../align.ts';
import { successorOf, type Comparison } from '../comparison.ts';
import { becameIn } from './counterpart.ts';
import type { Findings } from './findings.ts';

interface Loss {
  decl: Decl;
  event: string;
  /** The id of what it was renamed to. */
  now?: string;
  /** The whole file is gone, perhaps to another repository. */
  isDeleted: boolean;
}

/** By id in the base. What is in a renamed declaration has another name in generated code too. */
function lossesIn({ schemas, comparison: { base, head } }: Findings): Map<string, Loss> {
  const losses = new Map<string, Loss>();
  for (const [before, after] of schemas) {
    for (const decl of before.decls.filter(({ key, parent }) => key !== '' && parent)) {
      const id = base.idOf(decl);
      const successor = after && becameIn(after, decl);
      if (successor?.key === decl.key || losses.get(id)?.isDeleted === false) continue;
      const now = successor && head.idOf(successor);
      const event = `${nameOfId(id)} was ${now ? `renamed to ${nameOfId(now)}` : `removed from ${before.path}`}`;
      losses.set(id, { decl, event, now, isDeleted: !after });
    }
  }
  return losses;
}

/** Whether nothing but the schema, and what is generated from it, can have changed the meaning of a file's names. */
function isUntouched({ base, head, edited }: Comparison, { path }: SourceFile): boolean {
  const { family } = head.file(path)!;
  return !edited.some((each) => {
    const file = base.file(each) ?? head.file(each);
    return file?.family === family && file.generatedFrom === '' && dependsOn(base, path, each);
  });
}

function* judgeSites(findings: Findings, file: SourceFile, losses: Map<string, Loss>, aligner: Aligner): Task<void> {
  const { comparison } = findings;
  const { base, head } = comparison;
  const entry = head.entries.get(file.path)!;
  const edges = groupBy(entry.edges(), ({ site }) => site);
  const isEdited = comparison.edited.includes(file.path);
  const lostAt = new Map<string, Map<number, Edge>>();
  const lostIn = ({ path }: SourceFile) => {
    if (!lostAt.has(path))
      lostAt.set(path, new Map(base.edgesIn(path).flatMap((edge) => (losses.has(edge.to) ? [[edge.site, edge]] : []))));
    return lostAt.get(path)!;
  };
  const mayBeLost = aligner.anyCandidate((each) => lostIn(each.file).has(each.index));
  for (let index = 0; index < file.facts.siteCount; index++) {
    const now = edges.get(index) ?? [];
    if (now.some(({ to }) => isSchemaId(to))) continue;
    const isSuspect = !isEdited || mayBeLost(file, index);
    const former = isSuspect && (isEdited ? aligner.find(file, index) : { file, index });
    const was = former && lostIn(former.file).get(former.index);
    if (!was) continue;
    const { decl, event, now: successor, isDeleted } = losses.get(was.to)!;
    const outcome = entry.resolution!.outcome(index);
    const isStale = now.some(({ to }) => head.file(pathOfId(to))?.generatedFrom);
    // It now means something that was written by hand.
    if (outcome === 'bound' && !isStale) continue;
    const site = file.facts.site(index);
    const at = { ...site, file, kind: was.kind, from: head.idOf(file.decls[site.owner]!) };
    const isKnownAbsent =
      isNotFound(outcome) || outcome === 'base type unknown' || (isFailure(outcome) && isTypeKind(decl.kind));
    if (!isDeleted && (isStale || isKnownAbsent || isUntouched(comparison, file)))
      findings.break(at, was.to, event, successor ? { now: successor } : {});
    else findings.doubt(at, was.to, event, 'this used it');
    yield;
  }
}

/** A handler that keeps the old name serves nothing. If the rpc is gone, only a compiler objects. */
function judgeHandlers(findings: Findings, id: string, { event, now, isDeleted }: Loss): void {
  const { comparison } = findings;
  for (const { from } of isDeleted ? [] : comparison.base.incoming(id).filter(isServing)) {
    const [before, after] = [comparison.base.symbol(from), successorOf(comparison, from)];
    if (!after?.decl?.parent || after.name !== before?.name || rpcsOf(comparison.head, after.id).length > 0) continue;
    const { file, start, end } = after.decl;
    const isOverride = /\b[Oo]verride\b/.test(file.facts.readRange(start, end).split(/[{]|=>/)[0]!);
    const at = findings.nameOf(after.decl, 'implements');
    // A function that is handed over under a key can have any name, and the key is a site.
    if (after.kind === 'method' && (now || isOverride))
      findings.break(at, id, `${event}, so ${after.qualifiedName} serves nothing`, now ? { now } : {});
  }
}

export function* lostConsumers(findings: Findings): Task<void> {
  const { comparison } = findings;
  const { head, affected, unreadable } = comparison;
  const losses = lossesIn(findings);
  if (losses.size === 0) return;
  const aligner = new Aligner(comparison);
  for (const file of flatMap(affected, (path) => head.file(path) ?? [])) {
    const isConsumer = file.generatedFrom === '' && !file.exposure.generatedNames && !unreadable.has(file.path);
    if (isConsumer) yield* judgeSites(findings, file, losses, aligner);
  }
  for (const [id, loss] of losses) if (loss.decl.kind === 'method') judgeHandlers(findings, id, loss);
}
