// Rule 2 of entry points: what a framework calls, and under which route, command or event.
import type { Entry } from '../../graph/entry.ts';
import type { Decl } from '../../graph/source-file.ts';
import { append, flatMap } from '../../model/collections.ts';
import type { Annotation } from '../../model/declaration.ts';
import type { ExprId } from '../../model/expr.ts';
import type { Site } from '../../model/facts.ts';
import { DeclFlag } from '../../model/kinds.ts';
import { joinRoute, Registrations, verbOf, type Registration } from '../../model/registrations.ts';
import { lastSegment, type Patterns } from './patterns.ts';

/** `GetMapping`, `HttpGet` and `HttpGetAttribute` are all `Get`. */
const AFFIXES = /^Http|Mapping$|Attribute$/g;
/** Annotations that give a path and no method. On a class they give a prefix. */
const PATHS = new Set('Controller Request Route RoutePrefix Path route api_route websocket'.split(' '));
/** These verbs are ordinary words, so without a path they are no route: `mock.patch`, `Config.options`. */
const isLowerCase = (name: string): boolean => name === name.toLowerCase();

const coreName = ({ name }: Annotation): string => lastSegment(name).replace(AFFIXES, '');

/** Flask's `methods=["POST"]` and Spring's `method = RequestMethod.POST`, which an annotation's facts do not hold. */
function listedVerbs(decl: Decl, text: string): string[] {
  const [list = ''] = /\bmethods?\s*=[^)=]*/.exec(text.slice(decl.start, decl.nameStart)) ?? [];
  return list.split(/\W+/).flatMap((word) => verbOf(word) ?? []);
}

function annotatedRoutes(decl: Decl, registrations: Registrations, text: () => string): Annotation[] {
  const withVerb = decl.annotations.find((each) => verbOf(coreName(each)));
  const withPath = decl.annotations.find((each) => PATHS.has(coreName(each)));
  const main = withVerb ?? withPath;
  if (!main) return [];
  const path = withVerb?.argument || withPath?.argument || '';
  if (isLowerCase(coreName(main)) && !(path.startsWith('/') || (path === '' && main.name.includes('.')))) return [];
  const owner = decl.parent!;
  const controller = owner.annotations.find((each) => each.argument && PATHS.has(coreName(each)));
  const prefix = controller?.argument ?? registrations.prefixOfVariable(main.name.split('.')[0]!);
  // ASP.NET fills these in, and takes `~/` to mean "without the prefix".
  const argument = (path.startsWith('~/') ? joinRoute(path.slice(1)) : joinRoute(prefix, path))
    .replace('[controller]', () => owner.name.replace(/Controller$/, ''))
    .replace('[action]', () => decl.name);
  const verbs = withVerb ? [verbOf(coreName(withVerb))!] : listedVerbs(decl, text());
  if (verbs.length === 0) verbs.push(main.name.endsWith('.route') ? 'GET' : 'ANY');
  return verbs.map((name) => ({ name, argument }));
}

/** Next.js routes by file: `app/(shop)/users/[id]/route.ts` and `pages/api/users.ts`. */
const APP_FILE = /(?:^|\/)app\/((?:.+\/)?)(route|page)\.[jt]sx?$/;
const PAGES_FILE = /(?:^|\/)pages\/(api\/.*?)(?:index)?\.[jt]sx?$/;

function fileRoute(path: string, exportedAs: string): Annotation | undefined {
  const [, directory, role] = APP_FILE.exec(path) ?? [];
  if (directory !== undefined) {
    const isVerb = role === 'route' && verbOf(exportedAs) === exportedAs;
    if (!isVerb && !(role === 'page' && exportedAs === 'default')) return undefined;
    return { name: isVerb ? exportedAs : 'GET', argument: joinRoute(directory.replace(/\([^/]*\)\//g, '')) };
  }
  const api = exportedAs === 'default' ? PAGES_FILE.exec(path)?.[1] : undefined;
  return api === undefined ? undefined : { name: 'ANY', argument: joinRoute(api) };
}

function fileRoutes(entry: Entry): [Decl, Annotation][] {
  const file = entry.source!;
  if (!APP_FILE.test(file.path) && !PAGES_FILE.test(file.path)) return [];
  const top = file.childrenOf(file.module);
  return top.flatMap((exported): [Decl, Annotation][] => {
    const route = fileRoute(file.path, exported.name);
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
export function triggersIn(
  entry: Entry,
  sites: readonly Site[],
  patterns: Patterns,
  text: () => string,
): [string, Annotation][] {
  const { decls, facts } = entry.source!;
  const registrations = new Registrations({ decls, sites, expr: (id) => facts.expr(id) });
  const declared = fileRoutes(entry);
  for (const decl of decls) {
    if (decl.annotations.length === 0 || decl.key === '' || !decl.parent) continue;
    const marker = decl.annotations.find(({ name }) => patterns.isEntryAnnotation(name));
    const known = decl.flags & DeclFlag.Handler ? decl.annotations : annotatedRoutes(decl, registrations, text);
    for (const trigger of known) declared.push([decl, trigger]);
    if (marker && known.length === 0) declared.push([decl, { ...marker, name: `@${marker.name}` }]);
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
