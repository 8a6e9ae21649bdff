// Reads the annotations, decorators and attributes that give a function a route, or make it stand for a request.
import { SOLE_ROUTER, type Router } from '../../frameworks/kit/declaring.ts';
import { frameworksIn, frameworksOf, hasRole, routeWord } from '../../frameworks/kit/known.ts';
import { joinRoute, verbOf, verbsIn } from '../../frameworks/kit/routes.ts';
import { each, fieldOf, plain, type Call, type Value } from '../../frameworks/kit/values.ts';
import type { Declarations } from './declarations.ts';
import { VERSION_MARK } from './paths.ts';

/** A declaration with those of its annotations that have to do with routes. */
export interface Annotated {
  name: string;
  calls: Call[];
  /** Its class, and then the classes that this inherits from. */
  owners: { name: string; calls: Call[] }[];
}

const wordOf = (call: Call): string => routeWord(call.name);

function pathValue(call: Call): Value | undefined {
  const first = call.arg(0, 'value', 'path', 'template', 'rule', 'url');
  return first?.is === 'record' ? fieldOf(first, 'path') : first;
}

const orEmpty = (paths: string[]): string[] => (paths.length > 0 ? paths : ['']);

export interface AnnotatedRoute {
  call: Call;
  router: Router;
  method: string;
  path: string;
  name: string;
  ignoresCase: boolean;
  /** The annotation of its class by which it is a request, and no route. */
  client: Call | undefined;
}

export function annotatedRoutes(out: Declarations, { name, calls, owners }: Annotated): AnnotatedRoute[] {
  const has = (
    call: Call,
    role: 'pathAnnotations' | 'getAnnotations' | 'clientAnnotations' | 'versionAnnotations',
    word = wordOf(call),
  ) => hasRole(frameworksIn(call.source.unit.language), role, word);
  const ownerCalls = owners.map((owner) => owner.calls);
  const controllers =
    ownerCalls
      .map((list) => list.filter((call) => has(call, 'pathAnnotations') && pathValue(call)))
      .find(({ length }) => length > 0) ?? [];
  const named = ownerCalls[0]?.find((call) => has(call, 'pathAnnotations'));
  const client = [...(ownerCalls[0] ?? []), ...calls].find((call) => has(call, 'clientAnnotations', call.name));
  const prefixes = [...controllers.map(pathValue), client?.arg(-1, 'path')].flatMap((value) => out.pathsOf(value));
  const stated =
    calls.find((call) => has(call, 'versionAnnotations'))?.arg(0) ??
    ownerCalls[0]?.map((call) => call.option('version')).find(Boolean);
  const versions = orEmpty(each(stated).flatMap((value) => plain(value) ?? []));

  const withVerb = calls.filter((call) => verbOf(wordOf(call)));
  const withPath = calls.filter((call) => has(call, 'pathAnnotations'));
  return (withVerb.length > 0 ? withVerb : withPath).flatMap((call) => {
    const { frameworks, isKnown } = frameworksOf(call);
    const own = out.pathsOf(pathValue(call));
    const paths = orEmpty(own.length > 0 ? own : withPath.flatMap((other) => out.pathsOf(pathValue(other))));
    // These verbs are ordinary words, so without a path they are no route: `mock.patch`, `Config.options`.
    const isWord = wordOf(call) === wordOf(call).toLowerCase();
    const isServed = isKnown && frameworks.some(({ serves }) => serves);
    if (isWord && !isServed && !(/^[/…]/.test(paths[0]!) || (paths[0] === '' && call.receiver))) return [];
    const verb = verbOf(wordOf(call));
    const methods = verb ? [verb] : verbsIn(call.option('method', 'methods'));
    if (methods.length === 0) methods.push(call.receiver && has(call, 'getAnnotations') ? 'GET' : 'ANY');
    const given = isWord ? out.routersOf(call.receiver) : [];
    const isVersioned = frameworks.some(({ versionAnnotations }) => versionAnnotations) && !isWord;
    const ignoresCase = frameworks.some(({ serves }) => serves?.ignoresCase);
    const lead = frameworks.some(({ prefixesNames }) => prefixesNames) && plain(named?.option('name'));
    const title = (lead || '') + (plain(call.option('name', 'endpoint', 'Name')) ?? name);
    return (given.length > 0 ? given : [SOLE_ROUTER]).flatMap((router) =>
      orEmpty(prefixes).flatMap((prefix) =>
        paths.flatMap((part) => {
          const method = { path: part, name, owner: owners[0]?.name ?? '' };
          const slash = part.endsWith('/') && part.length > 1 ? '/' : '';
          const whole = frameworks.reduce(
            (route, one) => one.rewriteRoute?.(route, method) ?? route,
            joinRoute(prefix, part),
          );
          return (isVersioned ? versions.map((version) => `/${VERSION_MARK}${version}`) : ['']).flatMap((version) =>
            methods.map((verbName) => ({
              call,
              router,
              method: verbName,
              path: version + whole + slash,
              name: title,
              client,
              ignoresCase,
            })),
          );
        }),
      ),
    );
  });
}
