// The pre-commit gate. Broken sites and new violations in what is staged block the commit. The other
// findings of the audit are matters of judgement, so they are shown and let through.
import { stagedParams } from '../commands/gates.ts';
import { printJson, printLines } from '../output.ts';
import { auditReport, checkReport } from '../reports/gates.ts';
import { renderText } from '../reports/text.ts';
import { Exit, withClient, type SharedOptions } from '../run.ts';

export async function preCommit(options: SharedOptions): Promise<void> {
  const params = { base: 'HEAD', ...stagedParams() };
  const { audit, check } = await withClient(options, async (client) => ({
    audit: await client.request('audit', params),
    check: await client.request('check', params),
  }));
  const blocked = check.failed || audit.findings.some(({ detector }) => detector === 'contract-erosion');
  if (blocked) process.exitCode = Exit.Failed;
  if (options.json) return printJson({ blocked, audit, check });

  const rules = check.rules.filter(({ verdict }) => verdict !== 'satisfied');
  const lines = [
    ...(audit.findings.length > 0 || !audit.complete
      ? renderText(auditReport({ ...audit, stale: [] }), options.limit)
      : []),
    ...(rules.length > 0 ? renderText(checkReport({ ...check, rules }), options.limit) : []),
    ...(blocked ? ['knockon blocked this commit. Mend and stage the above, or use `git commit --no-verify`.'] : []),
  ];
  if (lines.length > 0) await printLines(lines);
}
