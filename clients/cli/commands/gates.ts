// diff, check and audit: one set of flags, four formats, and an exit code that says whether the gate held.
import path from 'node:path';
import { Option, type Command } from 'commander';
import { enclosingRepository, findRoot, pathFrom } from '../../../server/workspace/root.ts';
import { printJson, printLines } from '../output.ts';
import { auditReport, checkReport, diffReport } from '../reports/gates.ts';
import { renderMarkdown } from '../reports/markdown.ts';
import type { Report } from '../reports/report.ts';
import { sarifOf } from '../reports/sarif.ts';
import { renderText } from '../reports/text.ts';
import { ask, Exit, type SharedOptions } from '../run.ts';
import { safe } from '../text/style.ts';

const FORMATS = ['text', 'json', 'markdown', 'sarif'] as const;

interface GateOptions extends SharedOptions {
  base?: string;
  head?: string;
  staged?: boolean;
  strict?: boolean;
  format?: (typeof FORMATS)[number];
}

/** Inside a hook, git may have staged into an index that the daemon knows nothing of. */
export function stagedParams(): { staged: true; indexFile?: string } {
  const index = process.env.GIT_INDEX_FILE;
  // Git runs hooks at the top of the work tree, which a relative path starts from.
  return {
    staged: true,
    indexFile: index ? path.resolve(enclosingRepository(process.cwd()) ?? '.', index) : undefined,
  };
}

const paramsOf = ({ base, head, staged }: GateOptions) => ({ base, head, ...(staged && stagedParams()) });

/** With a limit, each list is cut and `totals` has its whole length. */
function limited(answer: object, limit: number | undefined): object {
  if (limit === undefined) return answer;
  const lists = Object.entries(answer).filter((entry): entry is [string, unknown[]] => Array.isArray(entry[1]));
  const each = (part: (list: unknown[]) => unknown) =>
    Object.fromEntries(lists.map(([key, list]) => [key, part(list)]));
  return { ...answer, ...each((list) => list.slice(0, limit)), totals: each((list) => list.length) };
}

const prefixOf = (root: string): string => pathFrom(enclosingRepository(root) ?? root, root);

function print({ root, format, json, limit }: GateOptions, answer: object, report: Report): Promise<void> {
  if (format === 'sarif') return printJson(sarifOf(report, prefixOf(findRoot(root))));
  if (json) return printJson(limited(answer, limit));
  return printLines((format === 'markdown' ? renderMarkdown : renderText)(report, limit));
}

/** Set before printing, since a reader that leaves early ends the process. */
function conclude(failed: boolean, couldNotLook: boolean | undefined): void {
  if (failed) process.exitCode = Exit.Failed;
  else if (couldNotLook) process.exitCode = Exit.CouldNotRun;
}

const gate = (program: Command, name: string, description: string, base = 'what to compare with (default: HEAD)') =>
  program
    .command(name)
    .description(description)
    .option('--base <rev>', `${base}; a branch means its merge base`)
    .option('--head <rev>', 'a revision, or "worktree" (the default)')
    .option('--staged', 'take what is staged as the head')
    .option('--strict', 'exit 2 if anything could not be checked')
    .addOption(new Option('--format <format>', 'how to print the answer').choices(FORMATS));

export function register(program: Command): void {
  gate(program, 'diff', 'list the symbols that changed, the sites that broke, and the risk')
    .option('--no-risk', 'rank no risk, so that a small change need not wait for a first index')
    .action(async ({ risk, ...options }: GateOptions & { risk: boolean }) => {
      // SARIF has no place for risk.
      const answer = await ask(options, 'diff', { ...paramsOf(options), risk: risk && options.format !== 'sarif' });
      conclude(answer.broken.length > 0, options.strict && !answer.complete);
      await print(options, risk ? answer : { ...answer, risk: undefined }, diffReport(answer));
    });

  gate(program, 'check', 'judge the rules of knockon.toml', 'fail only on violations that are new since this').action(
    async (options: GateOptions) => {
      const answer = await ask(options, 'check', paramsOf(options));
      const isOpen = !answer.complete || answer.rules.some(({ verdict }) => verdict === 'skipped');
      conclude(answer.failed, answer.faults.length > 0 || (options.strict && isOpen));
      await print(options, answer, checkReport(answer));
      for (const { file, line, message } of answer.faults)
        process.stderr.write(`knockon: ${file}:${line}: ${safe(message)}\n`);
    },
  );

  gate(program, 'audit', 'look for broken contracts, weakened tests and code that only tests use').action(
    async (options: GateOptions) => {
      const answer = await ask(options, 'audit', paramsOf(options));
      conclude(answer.failed, options.strict && !answer.complete);
      await print(options, answer, auditReport(answer));
    },
  );
}
