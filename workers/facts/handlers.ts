// Makes a symbol of each inline callback that is registered under a route, a command or an event,
// so that it can be an entry point. Other callbacks stay part of the symbol that they are written in.
import { Registrations } from '../../server/frameworks/kit/registrations.ts';
import { describeTrigger } from '../../server/frameworks/kit/routes.ts';
import { DeclFlag, EdgeFlag, isCallableKind } from '../../server/model/kinds.ts';
import type { Draft, FactsBuilder } from './builder.ts';

/** A listener that a test sets up is part of that test, and so are its assertions. */
function isInTest(decls: readonly Draft[], decl: Draft): boolean {
  for (let outer: Draft | undefined = decl; outer; outer = decls[outer.parentIndex]) {
    if (outer.kind === 'test' || outer.flags & DeclFlag.TestCode) return true;
  }
  return false;
}

/** A literal's method keeps its name, by which it is looked up, and the handler is declared over it. */
function standIn(b: FactsBuilder, method: Draft): Draft {
  const decl = b.declare({ kind: 'function', parent: b.decls[method.parentIndex]!.parentIndex, node: method });
  decl.bodyStart = method.bodyStart;
  return decl;
}

/** The sites must be in order of position. */
export function promoteHandlers(b: FactsBuilder): void {
  if (!b.decls.some(({ kind, flags }) => flags & DeclFlag.Local && isCallableKind(kind))) return;
  const syntax = { decls: b.decls, sites: b.sites, expr: (id: number) => b.exprs[id]! };
  const promoted = new Set<Draft>();
  for (const { trigger, handler } of new Registrations(syntax).all()) {
    const inline = typeof handler === 'number' ? undefined : b.decls[handler.index]!;
    if (!inline || !(inline.flags & DeclFlag.Local) || promoted.has(inline) || isInTest(b.decls, inline)) continue;
    promoted.add(inline);
    const decl = inline.kind === 'method' ? standIn(b, inline) : inline;
    decl.name = describeTrigger(trigger);
    decl.flags = (decl.flags & ~DeclFlag.Local) | DeclFlag.Handler;
    decl.annotations = [trigger];
    // Impact and test reach pass from the handler to the code that registers it.
    const at = { start: decl.start, end: decl.start };
    const site = b.site(at, b.declaration(decl.index), 'references', EdgeFlag.Implicit);
    site.name = decl.name;
    site.owner = decl.parentIndex;
  }
}
