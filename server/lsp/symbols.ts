// Document symbols and workspace symbols.
import type {
  DocumentSymbol,
  DocumentSymbolParams,
  SymbolInformation,
  WorkspaceSymbolParams,
} from 'vscode-languageserver';
import { enclosingSymbol, type Decl } from '../graph/source-file.ts';
import { groupBy } from '../model/collections.ts';
import { isOwner } from '../model/declaration.ts';
import type { Task } from '../scheduler/task.ts';
import { search } from '../queries/search.ts';
import { fullRangeOf, labelOf, nameRangeOf, type EditorView } from './view.ts';

/** Editors ask again on each keystroke, and show the best matches only. */
const MAX_WORKSPACE_SYMBOLS = 500;

function information(view: EditorView, decl: Decl): SymbolInformation {
  const { graph, uris } = view;
  const container = graph.symbol(graph.container(graph.idOf(decl)) ?? '');
  return {
    name: labelOf(decl),
    kind: view.kindOf(decl),
    location: { uri: uris.uriOf(decl.file.path), range: nameRangeOf(decl) },
    containerName: container?.kind === 'module' ? undefined : container?.qualifiedName,
  };
}

function declaredIn(view: EditorView, { textDocument }: DocumentSymbolParams): Decl[] {
  const decls = view.file(textDocument)?.decls ?? [];
  return decls.filter((decl) => isOwner(decl) && decl.parent).toSorted((a, b) => a.nameStart - b.nameStart);
}

/** For clients that cannot show a tree. */
export const symbolList = (view: EditorView, params: DocumentSymbolParams): SymbolInformation[] =>
  declaredIn(view, params).map((decl) => information(view, decl));

export function symbolTree(view: EditorView, params: DocumentSymbolParams): DocumentSymbol[] {
  const children = groupBy(declaredIn(view, params), enclosingSymbol);
  const inside = (outer: Decl | undefined): DocumentSymbol[] =>
    (children.get(outer) ?? []).map((decl) => ({
      name: labelOf(decl),
      detail: decl.qualifier || undefined,
      kind: view.kindOf(decl),
      range: fullRangeOf(decl),
      selectionRange: nameRangeOf(decl),
      children: inside(decl),
    }));
  return inside(view.file(params.textDocument)?.module);
}

export function* workspaceSymbols(view: EditorView, { query }: WorkspaceSymbolParams): Task<SymbolInformation[]> {
  const { results } = yield* search(view.graph, query.trim(), { limit: MAX_WORKSPACE_SYMBOLS });
  return results.map(({ id }) => information(view, view.declarations(id)[0]!));
}
