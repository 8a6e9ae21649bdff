// Serves `knockon/list`: asks the request of the given name, and lays its answer out.
import type { TextDocumentPositionParams } from 'vscode-languageserver';
import { UserError } from '../../model/errors.ts';
import { LISTS, type Listing, type ListName } from '../common/listing.ts';
import type { EditorView } from '../view.ts';
import { listChange } from './change.ts';
import { listConsumers, listRadius } from './consumers.ts';
import { listPath } from './path.ts';
import { listFlows, listTests } from './reach.ts';

export type ListParams = Partial<TextDocumentPositionParams> & { of?: ListName; target?: string };

/** Unless the editor gives its own limit. More rows than these are slow to draw, and nobody reads them. */
const MAX_ROWS = 2000;
const MAX_FLOWS = 50;

const LAYOUTS: Record<ListName, { limit?: number; lay(view: EditorView, answer: never): Listing }> = {
  usages: { limit: MAX_ROWS, lay: (view, answer) => listConsumers(view, answer, false) },
  impact: { limit: MAX_ROWS, lay: (view, answer) => listConsumers(view, answer, true) },
  path: { lay: listPath },
  radius: { limit: MAX_ROWS, lay: listRadius },
  flows: { limit: MAX_FLOWS, lay: listFlows },
  tests: { limit: MAX_ROWS, lay: listTests },
  diff: { lay: listChange },
};

const namesSymbol = (view: EditorView, { target, textDocument, position }: ListParams): boolean =>
  target !== undefined || (!!textDocument && !!position && view.idsAt({ textDocument, position }).length > 0);

/** `ask` must answer from the graph of `view`. */
export async function list(
  view: EditorView,
  { of, ...params }: ListParams,
  ask: (name: ListName, params: object) => Promise<unknown>,
): Promise<Listing> {
  if (!of || !LISTS.includes(of)) throw new UserError(`"of" must be one of ${LISTS.join(', ')}`);
  const name = of === 'radius' && namesSymbol(view, params) ? 'impact' : of;
  const { limit, lay } = LAYOUTS[name];
  return lay(view, (await ask(name, limit ? { limit, ...params } : params)) as never);
}
