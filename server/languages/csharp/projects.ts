// What MSBuild's files say of a project: its `<Using>` items, and the projects that it references.
// Conditions are not evaluated, so the items of every configuration count.
import type { XmlElement } from '@rgrove/parse-xml';
import type { SourceFile } from '../../graph/source-file.ts';
import { flatMap } from '../../model/collections.ts';
import { ancestorsOf, dirOf, joinPath, stemOf } from '../../model/paths.ts';
import { listAt, readXml, textOf } from '../../model/xml.ts';
import { shared, sharedPair } from '../../resolve/database/memo.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';

export interface Using {
  /** Of a namespace, or of a type if it is static or has an alias. */
  name: string;
  alias: string;
  isStatic: boolean;
}

interface Project {
  usings: Using[];
  /** The directories of projects. */
  references: string[];
  /** The names of packages and assemblies, in lower case. One of them may be built from the repository. */
  libraries: string[];
  /** It may get code from where these files do not show. */
  isOpen: boolean;
}

const MAX_IMPORTS = 64;
const GROUP = /^(ItemGroup|ImportGroup|Choose|When|Otherwise|Target)$/;
/** What Visual Studio's own templates import. */
const TOOLSET = /^\$\((MSBuild(Tools|Bin|Extensions)Path\d*|VSToolsPath)\)/;
/** A props file that goes on to the one above it. */
const FILE_ABOVE = /Get(?:PathOf|DirectoryNameOf)FileAbove.*?(Directory\.Build\.\w+)/;

const projectFiles = (ev: Evaluator, dir: string): string[] =>
  ev.view.configsIn(dir).filter((path) => path.endsWith('.csproj'));

/** The directory of the nearest project file. */
const homeOf = shared('', (ev: Evaluator, dir: string): string =>
  dir === '' || projectFiles(ev, dir).length > 0 ? dir : homeOf(ev, dirOf(dir)),
);

export const sameProject = (ev: Evaluator, a: SourceFile, b: SourceFile): boolean =>
  dirOf(a.path) === dirOf(b.path) || homeOf(ev, dirOf(a.path)) === homeOf(ev, dirOf(b.path));

/** The items and imports of a file, in order. Undefined if it is missing or is no XML. */
const itemsIn = shared(undefined, (ev: Evaluator, path: string): XmlElement[] | undefined => {
  const text = ev.view.anyText(path);
  const root = readXml(text);
  if (!root) {
    if (text?.trim()) ev.view.report(path, 'not valid XML, so its usings and references are not used');
    return undefined;
  }
  const items: XmlElement[] = [];
  for (const pending = listAt(root).toReversed(); pending.length > 0;) {
    const element = pending.pop()!;
    if (GROUP.test(element.name)) for (const inner of listAt(element).toReversed()) pending.push(inner);
    else items.push(element);
  }
  return items;
});

const nearestNamed = (ev: Evaluator, below: string, name: string): string[] =>
  ancestorsOf(below)
    .map((dir) => joinPath(dir, name))
    .filter((path) => ev.view.hasFile(path))
    .slice(0, 1);

const valueOf = (item: XmlElement, name: string): string => item.attributes[name] ?? textOf(item, name);

const listOf = (item: XmlElement, name: string): string[] =>
  flatMap(valueOf(item, name).split(';'), (each) => each.trim().replaceAll('\\', '/') || []);

/** Undefined if the path has a wildcard, or a property that is not known. */
function locate(written: string, base: string, file: string, home: string): string | undefined {
  const [start = '', property] = /^\$\(MSBuild(ThisFile|Project)Directory\)/.exec(written) ?? [];
  const rest = written.slice(start.length);
  return /[$@*]/.test(rest)
    ? undefined
    : joinPath(property ? (property === 'Project' ? home : dirOf(file)) : base, rest);
}

function addItem(ev: Evaluator, project: Project, item: XmlElement, file: string, home: string): void {
  const included = listOf(item, 'Include');
  const paths = () => included.map((each) => locate(each, home, file, home));
  if (item.name === 'Using') {
    const removed = listOf(item, 'Remove');
    const [alias, isStatic] = [valueOf(item, 'Alias'), /^true$/i.test(valueOf(item, 'Static'))];
    project.usings = project.usings.filter(({ name }) => !removed.includes(name));
    for (const name of included) project.usings.push({ name, alias, isStatic });
  } else if (item.name === 'ProjectReference') {
    for (const path of paths()) {
      if (path !== undefined && ev.view.hasFile(path)) project.references.push(dirOf(path));
      project.isOpen ||= path === undefined || !ev.view.exists(path);
    }
  } else if (item.name === 'Compile') {
    project.isOpen ||= paths().some((path) => path === undefined || homeOf(ev, dirOf(path)) !== home);
  } else if (/^(Package)?Reference$/.test(item.name)) {
    for (const name of included) project.libraries.push(name.split(',')[0]!.toLowerCase());
  }
}

const projectIn = shared(undefined, (ev: Evaluator, home: string): Project | undefined => {
  const own = projectFiles(ev, home);
  const project: Project = { usings: [], references: [], libraries: [], isOpen: own.length === 0 };
  const seen = new Set<string>();
  const read = (file: string | undefined): void => {
    if (file !== undefined && seen.has(file)) return;
    const items = file === undefined || seen.add(file).size > MAX_IMPORTS ? undefined : itemsIn(ev, file);
    project.isOpen ||= !items;
    for (const item of items ?? []) {
      const [imported] = item.name === 'Import' && !item.attributes.Sdk ? listOf(item, 'Project') : [];
      const above = imported && FILE_ABOVE.exec(imported)?.[1];
      if (imported === undefined) addItem(ev, project, item, file!, home);
      else if (above) (dirOf(file!) === '' ? [] : nearestNamed(ev, dirOf(file!), above)).forEach(read);
      else if (!TOOLSET.test(imported)) read(locate(imported, dirOf(file!), file!, home));
    }
  };
  const common = (extension: string) => nearestNamed(ev, joinPath(home, '_'), `Directory.Build.${extension}`);
  [...common('props'), ...own, ...common('targets')].forEach(read);
  return project;
});

export const projectUsings = (ev: Evaluator, file: SourceFile): readonly Using[] =>
  file.isOurs ? projectIn(ev, homeOf(ev, dirOf(file.path)))!.usings : [];

/** `yes` if a chain of references leads there, and `no` if nothing could. */
const reaches = sharedPair('maybe', (ev: Evaluator, from: string, to: string): 'yes' | 'maybe' | 'no' => {
  const homes = new Set([from]);
  for (const home of homes) for (const next of projectIn(ev, home)!.references) homes.add(next);
  if (homes.has(to)) return 'yes';
  const names = projectFiles(ev, to).map((path) => stemOf(path).toLowerCase());
  const mayHave = (home: string) => {
    const { isOpen, libraries } = projectIn(ev, home)!;
    // A project takes in the files of the folders under it.
    return isOpen || home === '' || to.startsWith(`${home}/`) || libraries.some((name) => names.includes(name));
  };
  return names.length === 0 || [...homes].some(mayHave) ? 'maybe' : 'no';
});

/** Whether one file can see the types of another. */
export const sightOf = (ev: Evaluator, from: SourceFile, to: SourceFile): 'yes' | 'maybe' | 'no' =>
  !from.isOurs || !to.isOurs || dirOf(from.path) === dirOf(to.path)
    ? 'yes'
    : reaches(ev, homeOf(ev, dirOf(from.path)), homeOf(ev, dirOf(to.path)));
