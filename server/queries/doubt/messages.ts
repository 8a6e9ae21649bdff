// Handlers that a mediator, a bus or a signal finds by the type of a message. Whoever has such a message may send it.
import { is } from '../../frameworks/kit/known.ts';
import type { Edge } from '../../graph/entry.ts';
import type { Graph, GraphSymbol } from '../../graph/graph.ts';
import { unique, uniqueBy } from '../../model/collections.ts';
import { isPackageId } from '../../model/ids.ts';
import { DeclFlag, isCallableKind, isTypeKind } from '../../model/kinds.ts';
import type { Task } from '../../scheduler/task.ts';
import { isImportLine, isModuleId, isParameterType } from '../consumers.ts';
import { lastSegment } from '../flows/patterns.ts';
import { foreignBases, subtypesOf } from '../foreign.ts';
import type { Subject } from './subject.ts';
import { Likelihood, type Suspect } from './suspect.ts';

const CONTEXT = 200;

const textBefore = ({ file, start }: Edge): string => file.facts.readBefore(start, CONTEXT);

const isAnnotated = ({ decl }: GraphSymbol): boolean =>
  decl!.annotations.some(({ name }) => is('subscribers', lastSegment(name)));

const ownTargets = (edges: readonly Edge[]): string[] =>
  unique(edges.flatMap(({ to }) => (isPackageId(to) || isModuleId(to) ? [] : to)));

/** What its annotations name, and the types that it takes. */
function namedInHead(graph: Graph, { id, decl }: GraphSymbol): string[] {
  return ownTargets(graph.outgoing(id).filter((edge) => edge.start < decl!.nameStart || isParameterType(edge)));
}

/** Of `Handler<Request, Response>`, the request. */
function namedInBases(graph: Graph, { id }: GraphSymbol): string[] {
  const edges = graph.outgoing(id);
  const bases = edges.filter(({ kind, site }) => kind === 'uses-type' && site >= 0);
  const isFirst = (before: string) => /\w\s*<\s*(?:\w+\.)*$/.test(before) && !/<[^<>{};]*<[^<]*$/.test(before);
  return ownTargets(bases.filter((edge) => isFirst(textBefore(edge))));
}

/** What is named with a function in a call such as `saved.connect(notify, sender=Order)`. */
function namedInSubscriptions(graph: Graph, { id }: GraphSymbol): string[] | undefined {
  const calls = graph
    .incoming(id)
    .filter((edge) => edge.kind === 'references' && is('subscriptions', textBefore(edge)));
  if (calls.length === 0) return undefined;
  return calls.flatMap((call) => {
    const start = call.start - /\S*\(\s*[^(]*$/.exec(textBefore(call))![0].length;
    const end =
      call.end +
      call.file.facts
        .readText()
        .slice(call.end, call.end + CONTEXT)
        .search(/\)|$/);
    const edges = graph.entries.get(call.file.path)!.edgesFrom(call.from);
    return ownTargets(edges.filter((edge) => edge.to !== id && start <= edge.start && edge.start < end));
  });
}

/** Undefined for what is no handler. Empty for one that takes a package's messages, or all. */
function messagesOf(graph: Graph, symbol: GraphSymbol): string[] | undefined {
  const { id, kind, decl } = symbol;
  if (!isTypeKind(kind) && !isCallableKind(kind)) return undefined;
  if (isAnnotated(symbol)) return namedInHead(graph, symbol);
  if (kind === 'function') return decl!.parent?.kind === 'module' ? namedInSubscriptions(graph, symbol) : undefined;
  if (decl!.flags & DeclFlag.Bodiless || kind === 'interface') return undefined;
  if (isTypeKind(kind))
    return foreignBases(graph, id).some(({ name }) => is('handlerBases', name))
      ? namedInBases(graph, symbol)
      : undefined;
  const owner = graph.symbol(graph.container(id) ?? '');
  const isOpen = kind === 'constructor' || decl!.flags & (DeclFlag.Exported | DeclFlag.Protected) || !graph.isUsed(id);
  return owner && isOpen && isTypeKind(owner.kind) ? messagesOf(graph, owner) : undefined;
}

/** One place in each symbol that names a message, other handlers aside. */
export function* messageSuspects(graph: Graph, { symbol, decl, home, containers }: Subject): Task<Suspect[]> {
  const named = messagesOf(home, symbol);
  if (!named) return [];
  const about = { reason: 'sent as a message', likelihood: Likelihood.Low } as const;
  if (named.length === 0) {
    const entry = graph.entries.get(decl.file.path);
    if (entry?.source !== decl.file) return [];
    const { nameStart: start, nameEnd: end, name } = decl;
    return [{ entry, start, end, name, from: symbol.id, ...about, anyTest: 'a package may send what it handles' }];
  }
  const messages = unique(named.flatMap((id) => [id, ...subtypesOf(graph, id)]));
  const makers = messages.flatMap((id) =>
    graph.members(id).flatMap((each) => (each.kind === 'constructor' ? each.id : [])),
  );
  const own = new Set([symbol.id, ...containers().map(({ id }) => id), ...messages, ...makers]);
  const isReceiver = ({ kind, from }: Edge) => {
    const user = graph.symbol(from);
    return kind === 'uses-type' && user !== undefined && messagesOf(graph, user) !== undefined;
  };
  const senders: Edge[] = [];
  for (const id of messages) {
    for (const edge of graph.incoming(id))
      if (!own.has(edge.from) && !isImportLine(edge) && !isReceiver(edge)) senders.push(edge);
    yield;
  }
  return uniqueBy(senders, ({ from }) => from).map(({ file, start, end, name, from }) => ({
    entry: graph.entries.get(file.path)!,
    start,
    end,
    name,
    from,
    ...about,
  }));
}
