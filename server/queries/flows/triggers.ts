// Rule 2 of entry points: what a framework calls, and under which route, command or event.
import { FRAMEWORKS, is } from '../../frameworks/kit/known.ts';
import { Registrations } from '../../frameworks/kit/registrations.ts';
import { joinRoute, verbOf, type Registration } from '../../frameworks/kit/routes.ts';
import type { Entry } from '../../graph/entry.ts';
import type { Decl, SourceFile } from '../../graph/source-file.ts';
import { append, flatMap, NONE } from '../../model/collections.ts';
import { optionOf, type Annotation } from '../../model/declaration.ts';
import type { ExprId } from '../../model/expr.ts';
import type { Site } from '../../model/facts.ts';
import { DeclFlag } from '../../model/kinds.ts';
import { lastSegment, type Patterns } from './patterns.ts';

/** `GetMapping`, `HttpGet` and `HttpGetAttribute` are all `Get`. */
const AFFIXES = new RegExp(FRAMEWORKS.flatMap(({ affixes }) => affixes?.source ?? []).join('|'), 'g');
/** These verbs are ordinary words, so without a path they are no route: `mock.patch`, `Config.options`. */
const isLowerCase = (name: string): boolean => name === name.toLowerCase();

const coreName = ({ name }: Annotation): string => lastSegment(name).replace(AFFIXES, '');

/** `methods=["POST"]` and `method = RequestMethod.POST`. */
const listedVerbs = (decl: Decl): string[] =>
  flatMap(optionOf(decl, 'method', 'methods').split(/\W+/), (word) => verbOf(word) ?? []);

function annotatedRoutes(decl: Decl, registrations: Registrations): Annotation[] {
  const withVerb = decl.annotations.find((each) => verbOf(coreName(each)));
  const withPath = decl.annotations.find((each) => is('pathAnnotations', coreName(each)));
  const main = withVerb ?? withPath;
  if (!main) return [];
  const path = withVerb?.argument || withPath?.argument || '';
  if (isLowerCase(coreName(main)) && !(path.startsWith('/') || (path === '' && main.name.includes('.')))) return [];
  const owner = decl.parent!;
  const controller = owner.annotations.find((each) => each.argument && is('pathAnnotations', coreName(each)));
  const prefix = controller?.argument ?? registrations.prefixOfVariable(main.name.split('.')[0]!);
  const method = { path, name: decl.name, owner: owner.name };
  const argument = FRAMEWORKS.reduce(
    (route, each) => each.rewriteRoute?.(route, method) ?? route,
    joinRoute(prefix, path),
  );
  const verbs = withVerb ? [verbOf(coreName(withVerb))!] : listedVerbs(decl);
  if (verbs.length === 0) verbs.push(is('getAnnotations', main.name) ? 'GET' : 'ANY');
  return verbs.map((name) => ({ name, argument }));
}

function fileRoutes(file: SourceFile, routeOf: (exportedAs: string) => Annotation | undefined): [Decl, Annotation][] {
  const top = file.childrenOf(file.module);
  return top.flatMap((exported): [Decl, Annotation][] => {
    const route = routeOf(exported.name);
    if (!route) return [];
    const named = file.facts.expr(exported.type);
    let decl: Decl | undefined = exported;
    if (exported.key === '' && named.op === 'declaration') decl = file.decls[named.decl];
    else if (exported.key === '')
      decl = top.find((each) => each.key && named.op === 'name' && each.name === named.name);
    return decl?.key ? [[decl, route]] : [];
  });
}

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
  const declared = flatMap(FRAMEWORKS, (each) => each.fileRoutes?.(file.path) ?? NONE).flatMap((routeOf) =>
    fileRoutes(file, routeOf),
  );
  for (const decl of decls) {
    if (decl.annotations.length === 0 || decl.key === '' || !decl.parent) continue;
    const marker = decl.annotations.find(({ name }) => patterns.isEntryAnnotation(name));
    const known = decl.flags & DeclFlag.Handler ? decl.annotations : annotatedRoutes(decl, registrations);
    for (const { name, argument } of known) declared.push([decl, { name, argument }]);
    if (marker && known.length === 0) declared.push([decl, { name: `@${marker.name}`, argument: marker.argument }]);
  }
  const found = declared.map(([decl, trigger]): [string, Annotation] => [entry.idOf(decl), trigger]);

  const named = [...registrations.all(), ...configured(entry, sites, patterns)];
  if (named.length === 0) return found;
  const targets = new Map<ExprId, string[]>();
  for (const { site, to } of entry.edges()) if (site >= 0) append(targets, sites[site]!.expr, to);
  for (const { trigger, handler } of named) {
    if (typeof handler === 'number') for (const id of new Set(targets.get(handler))) found.push([id, trigger]);
    else if (handler.key !== '') found.push([entry.idOf(decls[handler.index]!), trigger]);
  }
  return found;
}
