// Makes a symbol of each inline callback that is registered under a route, a command or an event,
// so that it can be an entry point. Other callbacks stay part of the symbol that they are written in.
import { DeclFlag, EdgeFlag } from '../../server/model/kinds.ts';
import { describeTrigger, Registrations } from '../../server/model/registrations.ts';
import type { Draft, FactsBuilder } from './builder.ts';

/** A listener that a test sets up is part of that test, and so are its assertions. */
function isInTest(decls: readonly Draft[], decl: Draft): boolean {
  for (let outer: Draft | undefined = decl; outer; outer = decls[outer.parentIndex]) {
    if (outer.kind === 'test' || outer.flags & DeclFlag.TestCode) return true;
  }
  return false;
}

export function promoteHandlers(b: FactsBuilder): void {
  const registrations = new Registrations({ decls: b.decls, sites: b.sites, expr: (id) => b.exprs[id]! });
  for (const { trigger, handler } of registrations.all()) {
    const lambda = registrations.lambda(handler);
    const decl = lambda && b.decls[lambda.index]!;
    if (!decl || decl.flags & DeclFlag.Handler || isInTest(b.decls, decl)) continue;
    decl.name = describeTrigger(trigger);
    decl.flags = (decl.flags & ~DeclFlag.Local) | DeclFlag.Handler;
    decl.annotations = [trigger];
    // Impact and test reach pass from the handler to the code that registers it.
    const site = b.site({ start: decl.start, end: decl.start }, handler, 'references', EdgeFlag.Implicit);
    site.name = decl.name;
    site.owner = decl.parentIndex;
  }
}
