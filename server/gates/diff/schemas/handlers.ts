// An rpc that loses its last handler still compiles on both sides, and every call of it fails.
import { requestsTo } from '../../../contracts/index.ts';
import type { GraphSymbol } from '../../../graph/graph.ts';
import { unique } from '../../../model/collections.ts';
import { pathOfId } from '../../../model/ids.ts';
import { unlinkedHandlers } from '../../../queries/doubt/schemas.ts';
import { Subject } from '../../../queries/doubt/subject.ts';
import { hasServices, listRpcs, rpcsOf, type Rpc } from '../../../contracts/rpcs.ts';
import type { Task } from '../../../scheduler/task.ts';
import { predecessorOf, successorOf, type Comparison } from '../comparison.ts';
import type { Findings } from './findings.ts';

const realHandlers = ({ handlers }: Rpc): GraphSymbol[] => handlers.filter(({ isTest }) => !isTest);

/** Whether the server is still there without it. One that is gone as a whole may have left the repository. */
function isDropped(comparison: Comparison, handler: GraphSymbol): boolean {
  const { base, head, unreadable } = comparison;
  if (unreadable.has(pathOfId(handler.id))) return false;
  const after = successorOf(comparison, handler.id);
  if (after) return after.name !== handler.name || rpcsOf(head, after.id).length > 0;
  return successorOf(comparison, base.container(handler.id) ?? '') !== undefined;
}

/** Whether the change wrote a function of that name, of which it is not known that it serves the rpc. */
function mayBeServed(comparison: Comparison, { symbol }: Rpc): boolean {
  const { head } = comparison;
  const isNew = ({ from, name }: { from: string; name: string }) => predecessorOf(comparison, from)?.name !== name;
  return unlinkedHandlers(head, new Subject(head, symbol)).some(isNew);
}

export function* lostHandlers(findings: Findings): Task<void> {
  const { comparison } = findings;
  const { base, head, affected } = comparison;
  if (!hasServices(base) || !affected.some((path) => base.edgesIn(path).some(({ kind }) => kind === 'implements')))
    return;
  // By name, since an rpc's id goes to another copy of its schema when one copy loses it.
  const former = new Map(listRpcs(base).map((rpc) => [rpc.name, rpc]));
  yield;
  for (const rpc of listRpcs(head)) {
    const before = former.get(rpc.name);
    const lost = before && realHandlers(rpc).length === 0 ? realHandlers(before) : [];
    if (lost.length === 0) continue;
    const event = `${rpc.symbol.qualifiedName} is no longer served by ${unique(lost.map(({ qualifiedName }) => qualifiedName)).join(' or ')}`;
    const isCertain = lost.every((handler) => isDropped(comparison, handler)) && !mayBeServed(comparison, rpc);
    const callers = [...rpc.callers, ...(yield* requestsTo(head, rpc.symbol.id))];
    for (const edge of callers) {
      // A test may call a server of its own.
      if (isCertain && !(edge.file.isTest && rpc.handlers.length > 0)) findings.break(edge, lost[0]!.id, event);
      else findings.doubt(edge, lost[0]!.id, event, 'no other handler is known');
    }
    if (callers.length === 0)
      findings.doubt(
        findings.nameOf(rpc.symbol.decl!, 'requests'),
        lost[0]!.id,
        event,
        'a client elsewhere may call it',
      );
    yield;
  }
}
