// References, definition and implementation.
import type { Location, ReferenceParams, TextDocumentPositionParams } from 'vscode-languageserver';
import { requestsIn } from '../contracts/index.ts';
import type { Graph } from '../graph/graph.ts';
import type { Decl } from '../graph/source-file.ts';
import { unique } from '../model/collections.ts';
import { DeclFlag, isCallableKind, isMemberKind } from '../model/kinds.ts';
import type { Task } from '../scheduler/task.ts';
import { comparePlaces } from '../queries/describe.ts';
import { overriders } from '../queries/overrides.ts';
import { references, withRelatives } from '../queries/references.ts';
import { handlersOf, serversOf } from '../contracts/rpcs.ts';
import { isInheritance } from './hierarchy.ts';
import { nameSpanOf, type EditorView } from './view.ts';

export function* findReferences(view: EditorView, params: ReferenceParams): Task<Location[]> {
  const { graph } = view;
  const ids = view.idsAt(params);
  const sites = yield* references(graph, ids);
  const declared = params.context?.includeDeclaration ? withRelatives(graph, ids) : [];
  const names = declared.flatMap((id) => graph.declarations(id)).map(nameSpanOf);
  return view.locations([...names, ...sites].toSorted(comparePlaces));
}

/** On a URL, the handler that serves it. */
export function* findDefinition(view: EditorView, params: TextDocumentPositionParams): Task<Location[]> {
  const named = view.idsAt(params);
  const file = named.length === 0 ? view.file(params.textDocument) : undefined;
  const requests = file ? yield* requestsIn(view.graph, file.path) : [];
  const offset = (file?.facts.lineStart(params.position.line + 1) ?? NaN) + params.position.character;
  const handlers = requests.flatMap(({ start, end, to }) =>
    start <= offset && offset <= end ? serversOf(view.graph, to) : [],
  );
  const decls = unique([...named, ...handlers]).flatMap((id) => view.declarations(id));
  return view.locations(decls.map(nameSpanOf));
}

function* subtypes(graph: Graph, id: string): Task<string[]> {
  const found = new Set([id]);
  for (const each of found) {
    for (const edge of graph.incoming(each)) if (isInheritance(edge)) found.add(edge.from);
    yield;
  }
  return [...found].slice(1);
}

/** Subtypes and overriding members at any distance, and the body of a prototype. */
export function* findImplementation(view: EditorView, params: TextDocumentPositionParams): Task<Location[]> {
  const { graph } = view;
  const decls: Decl[] = [];
  for (const id of view.idsAt(params)) {
    const own = view.declarations(id);
    if (own.some((decl) => isCallableKind(decl.kind) && !implementsIt(decl))) decls.push(...own);
    const below = isMemberKind(graph.symbol(id)!.kind) ? overriders(graph, id) : yield* subtypes(graph, id);
    for (const each of [...below, ...handlersOf(graph, id)]) decls.push(...view.declarations(each).slice(0, 1));
  }
  return view.locations(decls.filter(implementsIt).map(nameSpanOf));
}

const implementsIt = ({ kind, flags }: Decl): boolean =>
  kind !== 'interface' && !(isCallableKind(kind) && flags & DeclFlag.Bodiless);
