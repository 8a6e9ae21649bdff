// The requests that compare revisions and enforce rules.
import * as z from 'zod';
import { parseConfig } from '../config/config.ts';
import type { AuditAnswer, CheckAnswer, DiffAnswer } from '../gates/answers.ts';
import { audit } from '../gates/audit/audit.ts';
import { diff } from '../gates/diff/diff.ts';
import { check } from '../gates/rules/check.ts';
import { compareRevisions, headSide } from '../gates/sides.ts';
import { CONFIG_FILE } from '../model/paths.ts';
import { runTask } from '../model/task.ts';
import { defineRequest } from './request.ts';

const revisionParams = (base: string) => ({
  base: z.string().optional().describe(`${base} A branch means its merge base with the head`),
  head: z.string().optional().describe('A revision, or "worktree" (the default)'),
  staged: z.boolean().optional().describe('Take what is staged as the head'),
  indexFile: z.string().optional().describe('With staged: the absolute path of an index other than the usual one'),
});

const COMPARED = revisionParams('The revision to compare with (default HEAD).');

export const gateRequests = {
  diff: defineRequest({
    summary: 'The symbols that changed between two revisions, the sites that this broke, and the risk.',
    params: z.object({ ...COMPARED, risk: z.boolean().default(true).describe('Rank the changed symbols') }),
    async run(context, params): Promise<DiffAnswer> {
      const current = await context.graph();
      // A config that cannot be read may have been meant to exclude files.
      parseConfig(current.configText(CONFIG_FILE));
      const { names, comparison } = await compareRevisions(context, current, params);
      return runTask(diff(names, comparison, params.risk), context.signal);
    },
  }),

  check: defineRequest({
    summary: 'Whether the rules of knockon.toml hold.',
    params: z.object(revisionParams('Count only the violations that this revision does not have.')),
    async run(context, params): Promise<CheckAnswer> {
      const current = await context.graph();
      const config = parseConfig(current.configText(CONFIG_FILE));
      if (params.base === undefined) {
        const { name, graph } = await headSide(context, current, params);
        return { base: null, head: name, ...(await runTask(check(config, graph), context.signal)) };
      }
      const { names, comparison } = await compareRevisions(context, current, params);
      return { ...names, ...(await runTask(check(config, comparison.head, comparison), context.signal)) };
    },
  }),

  audit: defineRequest({
    summary: 'Whether a change broke a contract, weakened its tests, or added code that only tests use.',
    params: z.object(COMPARED),
    async run(context, params): Promise<AuditAnswer> {
      const current = await context.graph();
      const config = parseConfig(current.configText(CONFIG_FILE));
      const { names, comparison } = await compareRevisions(context, current, params);
      return runTask(audit(names, comparison, config), context.signal);
    },
  }),
};
