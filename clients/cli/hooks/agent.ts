// The hooks around a coding agent's edit: what depends on a file before, and what is broken after.
// The file is an argument, or comes in the JSON event that an agent's harness writes to standard input.
import path from 'node:path';
import { groupBy } from '../../../server/model/collections.ts';
import { messageOf, UserError } from '../../../server/model/errors.ts';
import type { TargetProblem } from '../../../server/queries/answers.ts';
import { findRoot } from '../../../server/workspace/root.ts';
import { printJson, printLines } from '../output.ts';
import { diffReport } from '../reports/gates.ts';
import { renderText } from '../reports/text.ts';
import { ask, Exit, repoPath, type SharedOptions } from '../run.ts';
import { doubtSections, verdict } from '../text/doubt.ts';
import { cutNotice, plural, safe, shortName } from '../text/style.ts';

interface AgentEvent {
  hook_event_name?: string;
  cwd?: string;
  file_path?: string;
  tool_input?: { file_path?: string; path?: string };
}

interface Advice {
  answer: object;
  lines: string[];
  failed?: boolean;
}

type Adviser = (options: SharedOptions, files: string[]) => Promise<Advice>;

/** A pipe that nobody writes to must not hold up the edit. */
const INPUT_WAIT_MS = 1000;
const MOST_LISTED = 20;

async function readEvent(): Promise<AgentEvent> {
  if (process.stdin.isTTY) return {};
  const timer = setTimeout(() => process.stdin.destroy(), INPUT_WAIT_MS);
  let text = '';
  process.stdin.setEncoding('utf8').on('data', (chunk: string) => {
    text += chunk;
    timer.refresh();
  });
  await new Promise((done) => process.stdin.once('end', done).once('close', done));
  clearTimeout(timer);
  try {
    return (text.trim() === '' ? undefined : (JSON.parse(text) as AgentEvent | null)) ?? {};
  } catch (error) {
    throw new UserError(`standard input is not a JSON event: ${messageOf(error)}`);
  }
}

export const blastRadius: Adviser = async (options, given) => {
  if (given.length === 0) throw new UserError('give the file to be edited, as an argument or in a JSON event');
  const root = findRoot(options.root);
  const files = given.map((file) => repoPath(root, file));
  const answer = await ask(options, 'radius', { files, direction: 'in' }).catch((error: unknown) => {
    // An agent also creates files, and edits ones that are not source.
    if (error instanceof UserError && (error.data as TargetProblem | undefined)?.code === 'unknown-target')
      return undefined;
    throw error;
  });
  const subject = safe(files.join(', '));
  if (!answer)
    return { answer: { impactedFiles: [] }, lines: [`${subject}: not indexed source, so no dependents are known.`] };

  const outside = answer.impactedNodes.filter(({ file }) => !answer.changedFiles.includes(file));
  const byFile = groupBy(outside, ({ file }) => file);
  const lines = Array.from(byFile, ([file, nodes]) => {
    const names = nodes.filter(({ kind }) => kind !== 'module').map(({ id }) => shortName(id));
    const more = names.length > 5 ? `, and ${names.length - 5} more` : '';
    const indirect = nodes.every(({ depth }) => depth > 1) ? ' (indirectly)' : '';
    return `  ${safe(file)}${indirect}${names.length > 0 ? `: ${names.slice(0, 5).join(', ')}${more}` : ''}`;
  });
  const shown = lines.slice(0, options.limit ?? MOST_LISTED);
  const headline = `${subject}: ${plural(byFile.size, 'other file')} ${answer.complete ? '' : 'at least '}can be affected by an edit.`;
  const doubt = [...doubtSections(answer, 'Possible dependents, likeliest first'), ...verdict(answer)];
  return { answer, lines: [headline, ...shown, ...cutNotice(shown.length, lines.length, '  '), ...doubt] };
};

/** All that is broken against HEAD, since an edit of one file breaks others. */
export const brokenSites: Adviser = async (options) => {
  const answer = await ask(options, 'diff', { risk: false });
  const report = diffReport(answer);
  const sections = report.sections.filter(({ level }) => level);
  return {
    answer,
    lines: renderText({ ...report, sections }, options.limit ?? MOST_LISTED),
    failed: answer.broken.length > 0,
  };
};

/**
 * A harness that names its event reads the reply from standard output only on exit 0, and takes
 * exit 2 for a veto. So it gets every outcome, a failure to run included, as context for the agent.
 */
export async function advise(adviser: Adviser, given: SharedOptions, files: string[]): Promise<void> {
  const event = files.length > 0 ? {} : await readEvent();
  const named = event.tool_input?.file_path ?? event.tool_input?.path ?? event.file_path;
  const work = async () => {
    const options = { ...given, root: findRoot(given.root, event.cwd) };
    return adviser(options, named === undefined ? files : [path.resolve(event.cwd ?? options.root, named)]);
  };
  if (event.hook_event_name !== undefined) {
    const { lines } = await work().catch((error: unknown) => ({ lines: [`could not run: ${messageOf(error)}`] }));
    const additionalContext = `knockon: ${lines.join('\n')}`;
    return printJson({ hookSpecificOutput: { hookEventName: event.hook_event_name, additionalContext } });
  }
  const { answer, lines, failed } = await work();
  if (failed) process.exitCode = Exit.Failed;
  return given.json ? printJson(answer) : printLines(lines);
}
