// The hooks around a coding agent's edit: what depends on a file before, and what is broken after.
// The file is an argument, or comes in the JSON event that an agent's harness writes to standard input.
import fs from 'node:fs';
import path from 'node:path';
import { groupBy } from '../../../server/model/collections.ts';
import { messageOf, UserError } from '../../../server/model/errors.ts';
import type { TargetProblem } from '../../../server/queries/answers.ts';
import { enclosingRepository, findRoot, pathInside, realPath } from '../../../server/workspace/root.ts';
import { printJson, printLines } from '../output.ts';
import { diffReport } from '../reports/gates.ts';
import { renderText } from '../reports/text.ts';
import { ask, Exit, repoPath, type SharedOptions } from '../run.ts';
import { doubtSections, verdict } from '../text/doubt.ts';
import { cutNotice, plural, safe, shortName } from '../text/style.ts';
import { readEvent, type AgentEvent } from './events.ts';

interface Advice {
  answer: object;
  lines: string[];
  failed?: boolean;
}

type Adviser = (options: SharedOptions, files: string[]) => Promise<Advice>;

const MOST_LISTED = 20;
/** The agent reads this after every edit. */
const MOST_DOUBTS = 5;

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
  const sections = report.sections
    .filter(({ level }) => level)
    .map((section) => ({ ...section, most: section.isDoubt ? MOST_DOUBTS : MOST_LISTED }));
  return {
    answer,
    lines: renderText({ ...report, sections }, options.limit),
    failed: answer.broken.length > 0,
  };
};

function isSubmodule(top: string): boolean {
  const link = path.join(top, '.git');
  return fs.statSync(link).isFile() && /[\\/]modules[\\/]/.test(fs.readFileSync(link, 'utf8'));
}

/** An agent may work in a linked work tree, or in another repository than it started in. Its notes are in none. */
function rootOf(file: string, cwd: string | undefined): string | undefined {
  const directory = realPath(path.dirname(file));
  if (directory === undefined) return rootOf(path.dirname(file), cwd);
  try {
    let top = enclosingRepository(directory);
    // A submodule is read with the repository around it, which has consumers too.
    for (let outer; top && isSubmodule(top) && (outer = enclosingRepository(path.dirname(top)));) top = outer;
    if (top !== undefined) return findRoot(top);
  } catch (error) {
    // A home directory of dotfiles is no root, but a folder in it may be.
    if (!(error instanceof UserError)) throw error;
  }
  const root = findRoot(undefined, cwd);
  return pathInside(root, directory) === undefined ? undefined : root;
}

/**
 * A host reads the reply from standard output only on exit 0, and takes another code for a veto. So it gets every
 * outcome, a failure to run included, as context for the agent.
 */
export async function advise(adviser: Adviser, options: SharedOptions, given: string[]): Promise<void> {
  const event: AgentEvent = given.length > 0 ? { cwd: undefined, files: given, isEdit: true } : await readEvent();
  const { cwd, files, isEdit, reply } = event;
  const work = async (): Promise<Advice[]> => {
    const byRoot = groupBy(files, (file) => options.root ?? rootOf(path.resolve(file), cwd));
    if (reply && files.length > 0) byRoot.delete(undefined);
    else if (files.length === 0) byRoot.set(options.root, []);
    const advice: Advice[] = [];
    for (const [root, own] of byRoot) advice.push(await adviser({ ...options, root: findRoot(root, cwd) }, own));
    return advice;
  };
  if (reply) {
    const advice = isEdit
      ? await work().catch((error: unknown) => [{ lines: [`could not run: ${messageOf(error)}`] }])
      : [];
    return printJson(advice.length > 0 ? reply(`knockon: ${advice.flatMap(({ lines }) => lines).join('\n')}`) : {});
  }
  for (const { answer, lines, failed } of await work()) {
    if (failed) process.exitCode = Exit.Failed;
    await (options.json ? printJson(answer) : printLines(lines));
  }
}
