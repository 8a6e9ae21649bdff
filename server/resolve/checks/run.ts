// Runs each language's checks over parts of a finished graph. Nothing is kept, and nothing is loaded.
import type { Extent, Ruling, Range } from '../../graph/rulings.ts';
import type { Graph } from '../../graph/graph.ts';
import type { SourceFile } from '../../graph/source-file.ts';
import { groupBy } from '../../model/collections.ts';
import { Rule, type Demand } from '../../model/demand.ts';
import { messageOf } from '../../model/errors.ts';
import type { Site } from '../../model/facts.ts';
import { EdgeFlag } from '../../model/kinds.ts';
import { spansAround } from '../../model/spans.ts';
import { inSteps, type Task } from '../../scheduler/task.ts';
import { familyOf, languageOfFile } from '../database/inputs.ts';
import { Arrivals } from '../database/view.ts';
import { Evaluator } from '../evaluator/evaluator.ts';
import { Inspection, nameRange, type Checks } from './inspection.ts';

/** The site that is all of a demand's value, and the one that it is assigned to. */
function operandsOf({ start, end, value, other }: Demand, sites: ReadonlyMap<number, readonly Site[]>): number[] {
  const read = sites.get(value)?.find((site) => start <= site.start && site.end <= end);
  const written = sites.get(other)?.findLast((site) => site.end <= start);
  const isAssigned = written && (written.flags & (EdgeFlag.Read | EdgeFlag.Write)) === EdgeFlag.Write;
  return [read?.start ?? [], isAssigned ? written.start : []].flat();
}

function* inspect(ev: Evaluator, checks: Checks, file: SourceFile, ranges: readonly Range[]): Task<Ruling[]> {
  const { facts } = file;
  const x = new Inspection(ev, file, checks);
  const around = spansAround(ranges);
  function each<T>(items: readonly T[], rangeOf: (item: T) => Range, check: (item: T) => void): Task<void> {
    const chosen = items.filter((item) => around(rangeOf(item).start).length > 0);
    return inSteps(chosen.length, (index) => {
      const item = chosen[index]!;
      try {
        ev.memo.nested(() => check(item));
      } catch (error) {
        // It is too complex, or needs a declaration of a package that no site did.
        const message = messageOf(error);
        x.note(rangeOf(item), { rule: 'abandoned', holds: 'maybe', cause: 'type', message, found: message });
      }
    });
  }
  const sites = Array.from({ length: facts.siteCount }, (_, index) => facts.site(index));
  const sitesOf = groupBy(sites, ({ expr }) => expr);
  const checkDemand = (demand: Demand) => {
    const first = x.rulings.length;
    checks.demand(x, demand);
    const ruling = demand.rule === Rule.Value ? x.rulings[first] : undefined;
    if (ruling?.holds === 'yes') ruling.operands = operandsOf(demand, sitesOf);
  };
  ev.memo.beginFile(file);
  yield* each(
    sites,
    (site) => site,
    (site) => checks.site(x, site),
  );
  yield* each(facts.readDemands(), (demand) => demand, checkDemand);
  yield* each(file.decls, nameRange, (decl) => checks.declaration(x, decl));
  ev.memo.endFile();
  const refusals = x.rulings.filter(({ holds }) => holds === 'no');
  const exempt = refusals.length > 0 ? checks.exempt(facts.readText().split('\n')) : undefined;
  for (const each of refusals) each.isExempt ||= exempt!.has(facts.position(each.start).line - 1);
  return x.rulings;
}

/** A path has no rulings if the graph lacks it, or its language has no checks. */
export function* checkGraph(graph: Graph, extent: Extent, arrivals = new Arrivals()): Task<Map<string, Ruling[]>> {
  const found = new Map<string, Ruling[]>();
  const files = [...extent.keys()].flatMap((path) => graph.file(path) ?? []);
  for (const [language, own] of groupBy(files, languageOfFile)) {
    if (!language.checks) continue;
    yield* graph.warm(['published']);
    const ev = Evaluator.of(graph, familyOf(language), arrivals);
    for (const file of own) found.set(file.path, yield* inspect(ev, language.checks, file, extent.get(file.path)!));
  }
  return found;
}
