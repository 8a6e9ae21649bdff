// The requests that compare revisions and enforce rules.
import * as z from 'zod';
import { parseConfig } from '../config/config.ts';
import type { AuditAnswer, CheckAnswer, DiffAnswer } from '../gates/answers.ts';
import { audit } from '../gates/audit/audit.ts';
import { checkedBreakage } from '../gates/compiled/index.ts';
import { diff } from '../gates/diff/diff.ts';
import { check } from '../gates/rules/check.ts';
import { Sides } from '../gates/sides.ts';
import { changedRules, newExclusions, unjudgedChanges, unreadChanges } from '../gates/unseen.ts';
import type { Graph } from '../graph/graph.ts';
import { CONFIG_FILE } from '../model/paths.ts';
import { runTask } from '../scheduler/task.ts';
import { doubtsOutside } from '../gates/outside.ts';
import { defineRequest, type Context } from './request.ts';

const revisionParams = (base: string) => ({
  base: z.string().optional().describe(`${base} A branch means its merge base with the head`),
  head: z.string().optional().describe('A revision, or "worktree" (the default)'),
  staged: z.boolean().optional().describe('Take what is staged as the head'),
  indexFile: z.string().optional().describe('With staged: the absolute path of an index other than the usual one'),
});

const COMPARED = revisionParams('The revision to compare with (default HEAD).');

/** The two sides, what the change broke, and as `unseen` where it may have broken something that neither graph holds. */
async function compareInFull(context: Context, sides: Sides, current: Graph) {
  // A config that cannot be read may have been meant to exclude files.
  const config = parseConfig(current.configText(CONFIG_FILE));
  const { names, comparison } = await sides.compare(current);
  const [{ paths, formerConfig }, breakage] = await Promise.all([
    sides.changed(),
    checkedBreakage(context, comparison),
  ]);
  const altered = breakage.changes
    .filter(({ change }) => change !== 'added' && change !== 'body')
    .map(({ symbol, from }) => comparison.base.symbol(from ?? symbol)!);
  const unseen = [
    ...newExclusions(formerConfig, config),
    ...unreadChanges({ ...comparison, listed: paths }),
    ...(await doubtsOutside(context, comparison.base, altered)),
  ];
  return { names, comparison, breakage, unseen, config };
}

/** Risk is ranked in the whole graph, so it is no use to try such a change before there is one. */
async function awaitsRanking({ project }: Context, sides: Sides): Promise<boolean> {
  return !project.latest() && (await sides.changed()).paths.some(({ path }) => project.isProgram(path));
}

export const gateRequests = {
  diff: defineRequest({
    summary: 'The symbols that changed between two revisions, the sites that this broke, and the risk.',
    params: z.object({ ...COMPARED, risk: z.boolean().default(true).describe('Rank the changed symbols') }),
    async run(context, params): Promise<DiffAnswer> {
      const early = new Sides(context, params);
      const question = async (current: Graph) => {
        // What git said before the index was made may no longer hold.
        const sides = current.isWhole ? new Sides(context, params) : early;
        const { names, comparison, breakage, unseen } = await compareInFull(context, sides, current);
        return runTask(diff(names, comparison, breakage, unseen, params.risk), context.signal);
      };
      if (params.risk && (await awaitsRanking(context, early))) return question(await context.graph());
      return context.ask(question);
    },
  }),

  check: defineRequest({
    summary: 'Whether the rules of knockon.toml hold.',
    params: z.object(revisionParams('Count only the violations that this revision does not have.')),
    async run(context, params): Promise<CheckAnswer> {
      const current = await context.graph();
      const config = parseConfig(current.configText(CONFIG_FILE));
      const sides = new Sides(context, params);
      if (params.base === undefined) {
        const { name, graph } = await sides.head(current);
        return { base: null, head: name, ...(await runTask(check(config, graph), context.signal)) };
      }
      const { names, comparison } = await sides.compare(current);
      const { paths, formerConfig } = await sides.changed();
      const unjudged = config.rule.length > 0 ? unjudgedChanges({ ...comparison, listed: paths }) : [];
      const unseen = [...changedRules(formerConfig, config), ...newExclusions(formerConfig, config), ...unjudged];
      return { ...names, ...(await runTask(check(config, comparison.head, comparison, unseen), context.signal)) };
    },
  }),

  audit: defineRequest({
    summary: 'Whether a change broke a contract, weakened its tests, or added code that only tests use.',
    params: z.object(COMPARED),
    async run(context, params): Promise<AuditAnswer> {
      const [sides, current] = [new Sides(context, params), await context.graph()];
      const { names, comparison, breakage, unseen, config } = await compareInFull(context, sides, current);
      return runTask(audit(names, comparison, breakage, unseen, config), context.signal);
    },
  }),
};
