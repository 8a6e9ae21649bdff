// Rule 2 of entry points: what a framework calls, and under which command or event. Routes are in served.ts.
import { Registrations } from '../../frameworks/kit/registrations.ts';
import { isRoute, type Registration } from '../../frameworks/kit/routes.ts';
import type { Entry } from '../../graph/entry.ts';
import type { Decl } from '../../graph/source-file.ts';
import { append, flatMap, NONE } from '../../model/collections.ts';
import type { Annotation } from '../../model/declaration.ts';
import type { ExprId } from '../../model/expr.ts';
import type { Site } from '../../model/facts.ts';
import { DeclFlag } from '../../model/kinds.ts';
import type { Patterns } from './patterns.ts';

function configured(entry: Entry, sites: readonly Site[], patterns: Patterns): Registration[] {
  const { facts } = entry.source!;
  return flatMap(sites, (site) => {
    const call = site.kind === 'calls' && patterns.isRegistration(site.name) ? facts.expr(site.expr) : undefined;
    if (call?.op !== 'call') return [];
    const first = facts.expr(call.args[0] ?? 0);
    const trigger = { name: site.name, argument: first.op === 'primitive' ? first.value : '' };
    return call.args.map((handler) => ({ trigger, handler }));
  });
}

/** The symbols, of any file, that this file hands to a framework, each with what triggers it. */
export function triggersIn(entry: Entry, sites: readonly Site[], patterns: Patterns): [string, Annotation][] {
  const file = entry.source!;
  const { decls, facts } = file;
  const registrations = new Registrations({ decls, sites, expr: (id) => facts.expr(id) });
  const declared: [Decl, Annotation][] = [];
  for (const decl of decls) {
    if (decl.annotations.length === 0 || decl.key === '' || !decl.parent) continue;
    const marker = decl.annotations.find(({ name }) => patterns.isEntryAnnotation(name));
    const known = decl.flags & DeclFlag.Handler ? decl.annotations : NONE;
    for (const { name, argument } of known) declared.push([decl, { name, argument }]);
    if (marker && known.length === 0) declared.push([decl, { name: `@${marker.name}`, argument: marker.argument }]);
  }
  const found = declared.map(([decl, trigger]): [string, Annotation] => [entry.idOf(decl), trigger]);

  const named = [
    ...registrations.all().filter(({ trigger }) => !isRoute(trigger)),
    ...configured(entry, sites, patterns),
  ];
  if (named.length === 0) return found;
  const targets = new Map<ExprId, string[]>();
  for (const { site, to } of entry.edges()) if (site >= 0) append(targets, sites[site]!.expr, to);
  for (const { trigger, handler } of named) {
    if (typeof handler === 'number') for (const id of new Set(targets.get(handler))) found.push([id, trigger]);
    else if (handler.key !== '') found.push([entry.idOf(decls[handler.index]!), trigger]);
  }
  return found;
}
