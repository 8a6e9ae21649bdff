// Runs the rules of knockon.toml and gives each its verdict. With a base, a rule is run on both
// sides, and a violation that the base has too, under any of its symbols' former ids, does not count.
import type { Config } from '../../config/config.ts';
import type { Rule, RuleKind } from '../../config/rules.ts';
import type { Graph } from '../../graph/graph.ts';
import { pathOfId } from '../../model/ids.ts';
import { CONFIG_FILE } from '../../model/paths.ts';
import type { Task } from '../../scheduler/task.ts';
import type { CheckAnswer, Doubt, LiveFindings, RuleResult } from '../answers.ts';
import type { Comparison } from '../diff/comparison.ts';
import { byLocation, distinctDoubts } from '../places.ts';
import { forbidDependency, forbidReference, independence, layers, requiresDependency } from './boundaries.ts';
import { noCycles } from './cycles.ts';
import { noFieldRemoval } from './fields.ts';
import type { Judge, Key } from './judge.ts';
import { noOrphans } from './orphans.ts';
import { maxFanIn, maxFanOut, namingConvention, requiresTest } from './symbols.ts';
import { unmatchedPatterns } from './unmatched.ts';

const JUDGES: { [Kind in RuleKind]: Judge<Kind> } = {
  'forbid-dependency': forbidDependency,
  'forbid-reference': forbidReference,
  layers,
  independence,
  'no-cycles': noCycles,
  'no-field-removal': noFieldRemoval,
  'requires-test': requiresTest,
  'requires-dependency': requiresDependency,
  'naming-convention': namingConvention,
  'max-fan-in': maxFanIn,
  'max-fan-out': maxFanOut,
  'no-orphans': noOrphans,
};

const needsBase = (rule: Rule): boolean =>
  rule.kind === 'no-field-removal' || (rule.kind === 'requires-test' && rule.new_only);

type Judgement = Pick<RuleResult, 'violations' | 'existing' | 'possible'>;

const spell = (key: Key): string => key.join('\0');

/** `only` narrows the files that are judged. */
function* judge(rule: Rule, graph: Graph, comparison?: Comparison, only?: readonly string[]): Task<Judgement> {
  const run = JUDGES[rule.kind] as Judge<RuleKind>;
  const filesOf = (side: Graph) =>
    only?.flatMap((path) => side.file(path) ?? []).filter(({ isTemplate }) => !isTemplate) ?? side.files();
  const known = new Map<string, number>();
  if (comparison && !needsBase(rule)) {
    const { base, forward } = comparison;
    for (const { key, covers } of (yield* run(rule, { graph: base, files: filesOf(base), isKnown: () => false }))
      .found) {
      for (const each of covers ?? [key]) {
        const now = spell(each.map((id) => forward.get(id) ?? id));
        known.set(now, (known.get(now) ?? 0) + 1);
      }
    }
  }

  const isKnown = (key: Key) => (known.get(spell(key)) ?? 0) > 0;
  const { found, possible } = yield* run(rule, { graph, files: filesOf(graph), comparison, isKnown });
  const judgement: Judgement = { violations: [], existing: [], possible: distinctDoubts(possible) };
  for (const { key, covers: _, ...violation } of found.toSorted(byLocation)) {
    (isKnown(key) ? judgement.existing : judgement.violations).push(violation);
    known.set(spell(key), (known.get(spell(key)) ?? 0) - 1);
  }
  return judgement;
}

export function* check(
  config: Config,
  graph: Graph,
  comparison?: Comparison,
  possible: Doubt[] = [],
): Task<Omit<CheckAnswer, 'base' | 'head'>> {
  const rules: RuleResult[] = [];
  const faults: CheckAnswer['faults'] = [];
  for (const [index, rule] of config.rule.entries()) {
    const about = { name: rule.name, kind: rule.kind, severity: rule.severity, line: config.lineOf(['rule', index]) };
    const unmatched = unmatchedPatterns(config, index, comparison ? [graph, comparison.base] : [graph]);
    faults.push(...unmatched.map((fault) => ({ file: CONFIG_FILE, ...fault })));
    if (needsBase(rule) && !comparison) {
      rules.push({ ...about, verdict: 'skipped', violations: [], existing: [], possible: [], reason: 'needs --base' });
      continue;
    }
    const judgement = yield* judge(rule, graph, comparison);
    const doubt =
      judgement.possible.length > 0 ? 'what could not be bound or read could change the verdict' : undefined;
    const reason = unmatched[0]?.message ?? doubt;
    if (judgement.violations.length > 0) rules.push({ ...about, verdict: 'violated', ...judgement });
    else
      rules.push({ ...about, verdict: reason ? 'inconclusive' : 'satisfied', ...judgement, ...(reason && { reason }) });
  }
  return {
    rules,
    faults,
    possible,
    complete: possible.length === 0 && rules.every(({ verdict }) => verdict !== 'inconclusive'),
    failed: rules.some(({ verdict, severity }) => verdict === 'violated' && severity === 'error'),
  };
}

/** The files that resolve differently, and those whose symbols gained or lost a consumer. */
function* filesAtStake({ base, head, affected }: Comparison): Task<string[]> {
  const paths = new Set(affected);
  for (const path of affected) {
    const linksOf = (graph: Graph) => new Map(graph.edgesIn(path).map(({ from, to }) => [`${from}\0${to}`, to]));
    const [before, after] = [linksOf(base), linksOf(head)];
    for (const [link, to] of [...before, ...after]) if (before.has(link) !== after.has(link)) paths.add(pathOfId(to));
    yield;
  }
  return [...paths].toSorted();
}

/** The violations that a change brings, at the cost of the files that it touches. */
export function* newViolations(config: Config, comparison: Comparison): Task<LiveFindings['violations']> {
  if (config.rule.length === 0 || comparison.affected.length === 0) return [];
  const paths = yield* filesAtStake(comparison);
  const found: LiveFindings['violations'] = [];
  for (const rule of config.rule) {
    const { violations } = yield* judge(rule, comparison.head, comparison, paths);
    found.push(...violations.map((violation) => ({ ...violation, rule: rule.name, severity: rule.severity })));
  }
  return found;
}
