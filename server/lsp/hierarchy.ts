// The call hierarchy and the type hierarchy.
import type {
  CallHierarchyIncomingCall,
  CallHierarchyItem,
  CallHierarchyOutgoingCall,
  Range,
  TextDocumentPositionParams,
  TypeHierarchyItem,
} from 'vscode-languageserver';
import type { Edge } from '../graph/entry.ts';
import { groupBy, unique } from '../model/collections.ts';
import { isTypeKind, type DeclKind } from '../model/kinds.ts';
import type { Task } from '../scheduler/task.ts';
import { directUses } from '../queries/consumers.ts';
import { comparePlaces } from '../queries/describe.ts';
import type { EditorView } from './view.ts';

/** Both hierarchies have items of one shape. */
type ItemParams = { item: CallHierarchyItem };

const isCall = ({ kind }: Edge): boolean => kind === 'calls' || kind === 'instantiates' || kind === 'requests';

export const isInheritance = ({ kind }: Edge): boolean => kind === 'extends' || kind === 'implements';

const NEVER_CALLED = new Set<DeclKind>(['namespace', 'interface', 'type', 'enum']);

/** External packages have no place to show, and are left out. */
const itemsOf = (view: EditorView, ids: string[]): CallHierarchyItem[] =>
  unique(ids).flatMap((id) =>
    view
      .declarations(id)
      .slice(0, 1)
      .map((decl) => view.item(decl)),
  );

function prepare(view: EditorView, params: TextDocumentPositionParams, accepts: (kind: DeclKind) => boolean) {
  const ids = view.idsAt(params).filter((id) => accepts(view.graph.symbol(id)!.kind));
  const items = itemsOf(view, ids);
  return items.length > 0 ? items : null;
}

/** The id outlives edits that move the item; the position serves clients that do not keep `data`. */
const idOf = (view: EditorView, { data, uri, selectionRange }: CallHierarchyItem): string =>
  data?.id ?? view.idsAt({ textDocument: { uri }, position: selectionRange.start })[0] ?? '';

const rangesOf = (view: EditorView, edges: Edge[]): Range[] => view.locations(edges).map(({ range }) => range);

export const prepareCalls = (view: EditorView, params: TextDocumentPositionParams) =>
  prepare(view, params, (kind) => !NEVER_CALLED.has(kind));

/** Includes calls through a second name, and through an interface or base method. */
export function* incomingCalls(view: EditorView, { item }: ItemParams): Task<CallHierarchyIncomingCall[]> {
  const { graph } = view;
  const uses = yield* directUses(graph, idOf(view, item));
  const calls = uses.map(({ edge }) => edge).filter(isCall);
  // The ranges are read against the caller's file, so its item has to be the declaration that holds them.
  const callers = groupBy(calls.toSorted(comparePlaces), ({ file, site, from }) =>
    site < 0 ? graph.symbol(from)!.decl! : file.decls[file.facts.site(site).owner]!,
  );
  return Array.from(callers, ([decl, edges]) => ({ from: view.item(decl), fromRanges: rangesOf(view, edges) }));
}

export function outgoingCalls(view: EditorView, { item }: ItemParams): CallHierarchyOutgoingCall[] {
  const home = view.file(item);
  const calls = view.graph.outgoing(idOf(view, item)).filter(isCall);
  return [...groupBy(calls, (edge) => edge.to)].flatMap(([id, edges]) => {
    const here = edges.filter((edge) => edge.file === home);
    return itemsOf(view, [id]).map((to) => ({ to, fromRanges: rangesOf(view, here) }));
  });
}

export const prepareTypes = (view: EditorView, params: TextDocumentPositionParams) => prepare(view, params, isTypeKind);

export function supertypes(view: EditorView, { item }: ItemParams): TypeHierarchyItem[] {
  const ids = view.graph.outgoing(idOf(view, item)).flatMap((edge) => (isInheritance(edge) ? edge.to : []));
  return itemsOf(view, ids);
}

export function subtypes(view: EditorView, { item }: ItemParams): TypeHierarchyItem[] {
  const ids = view.graph.incoming(idOf(view, item)).flatMap((edge) => (isInheritance(edge) ? edge.from : []));
  return itemsOf(view, ids);
}
