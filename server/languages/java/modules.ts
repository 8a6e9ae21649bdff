// Which modules of a Maven or Gradle build depend on which. It decides between classes of the same qualified name.
import type { SourceFile } from '../../graph/source-file.ts';
import { flatMap } from '../../model/collections.ts';
import { ancestorsOf, dirOf, joinPath } from '../../model/paths.ts';
import { elementAt, listAt, readXml, textOf, type Element } from '../../model/xml.ts';
import { shared } from '../../resolve/database/memo.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';

const STRING_OR_COMMENT = /("(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.)*'?)|\/\/.*|\/\*[^]*?(?:\*\/|$)/g;
const PROJECT = /\bproject\( *(?:path *[:=] *)?["']([\w:.-]+)["']|\bprojects\.([\w.]+)/g;
const MOVED =
  /\bproject\(["']([\w:.-]+)["']\)\.projectDir *= *(?:file\(|(?:new )?File\(\w+, *)["'](?:\$\{?\w+\}?\/)?([^"'$]+)["']/g;

const pomIn = shared(undefined, (ev: Evaluator, dir: string): Element =>
  readXml(ev.view.anyText(joinPath(dir, 'pom.xml'))),
);

/** Without its comments. */
const scriptAt = shared(undefined, (ev: Evaluator, stem: string): string | undefined =>
  (ev.view.anyText(`${stem}.gradle`) ?? ev.view.anyText(`${stem}.gradle.kts`))?.replaceAll(STRING_OR_COMMENT, '$1'),
);

const moduleAround = shared('', (ev: Evaluator, dir: string): string =>
  dir === '' || pomIn(ev, dir) || scriptAt(ev, joinPath(dir, 'build')) !== undefined
    ? dir
    : moduleAround(ev, dirOf(dir)),
);

const upFrom = (dir: string): string[] => ancestorsOf(joinPath(dir, '_'));

/** A pom and its profiles. */
const sectionsOf = (pom: Element): Element[] => [pom, ...listAt(pom, 'profiles')];

/** The directories of a pom and of the modules under it, by artifact. */
const reactorAt = shared(new Map(), (ev: Evaluator, top: string): ReadonlyMap<string, string> => {
  const dirs = new Set([top]);
  for (const dir of dirs)
    for (const module of sectionsOf(pomIn(ev, dir)).flatMap((each) => listAt(each, 'modules')))
      dirs.add(joinPath(dir, textOf(module).replace(/pom\.xml$/, '')));
  return new Map([...dirs].map((dir) => [textOf(pomIn(ev, dir), 'artifactId'), dir]));
});

/** A parent counts as a dependency, since its own are inherited. */
function mavenDependencies(ev: Evaluator, dir: string): string[] {
  const pom = pomIn(ev, dir);
  const named = [elementAt(pom, 'parent'), ...sectionsOf(pom).flatMap((each) => listAt(each, 'dependencies'))];
  return flatMap(named, (each) => {
    const artifact = textOf(each, 'artifactId');
    return artifact === '' ? [] : flatMap(upFrom(dir), (top) => reactorAt(ev, top).get(artifact) ?? []).slice(0, 1);
  });
}

/** `:core:data-api` and its accessor `core.dataApi` have one key. */
const keyOf = (project: string): string =>
  project
    .replaceAll(/^:|[-_]/g, '')
    .replaceAll(':', '.')
    .toLowerCase();

function gradleDependencies(ev: Evaluator, dir: string): string[] {
  const root = upFrom(dir).find((each) => scriptAt(ev, joinPath(each, 'settings')) !== undefined) ?? '';
  const settings = scriptAt(ev, joinPath(root, 'settings')) ?? '';
  const places = new Map([
    ...Array.from(
      settings.matchAll(/["']([\w:.-]+)["']/g),
      ([, name]) => [keyOf(name!), name!.replaceAll(':', '/')] as const,
    ),
    ...Array.from(settings.matchAll(MOVED), ([, name, place]) => [keyOf(name!), place!] as const),
  ]);
  return Array.from((scriptAt(ev, joinPath(dir, 'build')) ?? '').matchAll(PROJECT), ([, path, accessor]) => {
    const name = path ?? accessor!;
    return joinPath(root, places.get(keyOf(name)) ?? name.replaceAll(':', '/'));
  });
}

const dependenciesOf = shared([], (ev: Evaluator, dir: string): readonly string[] =>
  pomIn(ev, dir) ? mavenDependencies(ev, dir) : gradleDependencies(ev, dir),
);

const modulesSeenBy = shared(new Set<string>(), (ev: Evaluator, start: string): ReadonlySet<string> => {
  const dirs = new Set([start]);
  for (const dir of dirs) for (const next of dependenciesOf(ev, dir)) dirs.add(next);
  return dirs;
});

/** Whether a file is in the module of another, or in one that this depends on, directly or not. */
export const isOnClassPath = (ev: Evaluator, from: SourceFile, to: SourceFile): boolean =>
  from.isOurs &&
  to.isOurs &&
  modulesSeenBy(ev, moduleAround(ev, dirOf(from.path))).has(moduleAround(ev, dirOf(to.path)));
