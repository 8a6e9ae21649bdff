// `textDocument/rename`, and the quick fix that finishes a rename which was made at the declaration alone.
import type {
  CodeAction,
  CodeActionParams,
  Range,
  RenameParams,
  TextDocumentPositionParams,
  WorkspaceEdit,
} from 'vscode-languageserver';
import type { BrokenSite, LiveFindings, Place } from '../gates/answers.ts';
import { finishRename, rename } from '../gates/rename.ts';
import type { GraphSymbol } from '../graph/graph.ts';
import type { Project } from '../indexing/project.ts';
import { groupBy } from '../model/collections.ts';
import { UserError } from '../model/errors.ts';
import { parseId } from '../model/ids.ts';
import { plural, safe } from '../model/text.ts';
import { obstacleTo, type Left, type RenamePlan } from '../queries/rename.ts';
import { rangeOf, type EditorView } from './view.ts';

interface Setting {
  project: Project;
  signal: AbortSignal;
}

const MAX_TOLD = 5;

function editOf({ uris }: EditorView, { changes }: RenamePlan): WorkspaceEdit {
  const byFile = Array.from(
    groupBy(changes, ({ file }) => file),
    ([file, own]) => [
      uris.uriOf(file.path),
      own.map(({ start, end, text }) => ({ range: rangeOf(file, start, end), newText: text })),
    ],
  );
  return { changes: Object.fromEntries(byFile) };
}

function subjectAt(view: EditorView, params: TextDocumentPositionParams): { symbol: GraphSymbol; range: Range } {
  const mention = view.mentionAt(params);
  const symbols = mention?.symbols.filter(({ decl, kind }) => decl && kind !== 'constructor') ?? [];
  // The name of a constructor is that of its type.
  const [first = view.graph.symbol(view.graph.container(mention?.symbols[0]?.id ?? '') ?? '')] = symbols;
  if (!mention || !first) throw new UserError('knockon renames the symbols of the repository, and no locals');
  const spelled = mention.file.facts.readText().slice(mention.start, mention.end);
  const symbol = [...symbols, first].find(({ name }) => name === spelled);
  const obstacle = obstacleTo(view.graph, symbol ?? first);
  if (obstacle) throw new UserError(obstacle);
  if (!symbol)
    throw new UserError(`${spelled} is another name for ${first.qualifiedName}: rename that where it is declared`);
  return { symbol, range: rangeOf(mention.file, mention.start, mention.end) };
}

export const prepareRename = (view: EditorView, params: TextDocumentPositionParams): Range =>
  subjectAt(view, params).range;

function leftText(left: readonly Left[]): string {
  const told = left.slice(0, MAX_TOLD).map(({ file, line, reason }) => `${file}:${line} (${reason})`);
  const more = left.length > MAX_TOLD ? ` and ${left.length - MAX_TOLD} more` : '';
  // Some editors make links of what looks like Markdown.
  return safe(`${plural(left.length, 'possible place')} left unchanged: ${told.join(', ')}${more}`).replaceAll(
    '](',
    '] (',
  );
}

/** `warn` tells the user of the places that were left. */
export async function renameAt(
  setting: Setting,
  view: EditorView,
  params: RenameParams,
  warn: (message: string) => void,
): Promise<WorkspaceEdit> {
  const plan = await rename(setting, view.graph, subjectAt(view, params).symbol, params.newName);
  if (plan.left.length > 0) warn(`knockon: ${leftText(plan.left)}`);
  return editOf(view, plan);
}

/** The sites of each unfinished rename that has a finding on some lines of a file. */
export function renamesAt(
  findings: LiveFindings | undefined,
  path: string | undefined,
  { range, context }: CodeActionParams,
): BrokenSite[][] {
  if (!findings || context?.only?.includes('quickfix') === false) return [];
  const isHere = ({ file, line }: Place) => file === path && range.start.line < line && line <= range.end.line + 1;
  const symbols = new Set([...findings.broken, ...findings.summaries].filter(isHere).map(({ symbol }) => symbol));
  const sites = findings.broken.filter(({ symbol, cause }) => cause === 'renamed' && symbols.has(symbol));
  return [...groupBy(sites, ({ symbol }) => symbol).values()];
}

export async function quickFixes(setting: Setting, view: EditorView, renames: BrokenSite[][]): Promise<CodeAction[]> {
  const actions: CodeAction[] = [];
  for (const sites of renames) {
    const { symbol, now = '' } = sites[0]!;
    // The findings may be from before the last key.
    const target = view.graph.symbol(now);
    if (!target || obstacleTo(view.graph, target)) continue;
    const former = parseId(symbol)!.qualifiedName.replace(/\(.*/s, '').split('.').at(-1)!;
    const plan = await finishRename(setting, view.graph, target, former, sites);
    if (!plan || plan.changes.length === 0) continue;
    const { changes, left } = plan;
    const size = `${plural(changes.length, 'site')} in ${plural(new Set(changes.map(({ file }) => file)).size, 'file')}`;
    const title =
      safe(`Finish renaming ${former} to ${target.name}: ${size}`) + (left.length > 0 ? `; ${leftText(left)}` : '');
    actions.push({ title, kind: 'quickfix', isPreferred: true, edit: editOf(view, plan) });
  }
  return actions;
}
