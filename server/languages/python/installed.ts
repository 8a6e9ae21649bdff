// The modules of the environment that serves a file. A `-stubs` package lies over the one that it describes.
import type { Decl, SourceFile } from '../../graph/source-file.ts';
import { flatMap } from '../../model/collections.ts';
import { DECLARED, EDITABLE, SITE } from '../../model/site-packages.ts';
import { ancestorsOf, baseOf, dirOf, installedPath, isInstalled, joinPath } from '../../model/paths.ts';
import { shared, sharedPair } from '../../resolve/database/memo.ts';
import { external, withType, type Binding } from '../../resolve/evaluator/binding.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { UNKNOWN } from '../../resolve/evaluator/types.ts';
import { MANIFESTS } from './roots.ts';
import { MODELLED_PACKAGES } from './standard-names.ts';

const STUBS = '-stubs';
const PROJECT_FILES = [...MANIFESTS, 'manage.py', 'requirements.txt', 'Pipfile'];
/** What a distribution's name often has besides that of its package, as `python-dateutil` and `PyYAML` do. */
const AFFIXES = /^(python_|django_|py)|_(python|binary|py)$/g;

export const isDependency = ({ file }: Decl): boolean => file.origin === 'dependency';

/** An installed path as its environment, its top-level package and the rest. */
function split(path: string): [site: string, top: string, ...rest: string[]] {
  const end = `${path}/`.indexOf(`/${SITE}/`) + SITE.length + 1;
  const [top = '', ...rest] = path.slice(end + 1).split('/');
  return [path.slice(0, end), top.replace(/-stubs$|\.pyi?$/, ''), ...rest];
}

/** The name under which the package at an installed path is imported. */
export const packageAt = (path: string): string => split(path)[1];

/** Something of a package that its declarations do not show, such as what is compiled. */
export const undeclaredAt = (ev: Evaluator, path: string, name = ''): Binding =>
  external(ev.types.external(packageAt(path), name));

export const untypedAt = (ev: Evaluator, path: string, name: string): Binding =>
  withType(undeclaredAt(ev, path, name), () => UNKNOWN);

/** It goes down from the top, so that no folder is asked for which is not there. */
const namesIn = shared(new Set<string>(), (ev: Evaluator, dir: string): ReadonlySet<string> => {
  const isThere = dir === split(dir)[0] || namesIn(ev, dirOf(dir)).has(`${baseOf(dir)}/`);
  return new Set(isThere ? ev.view.folder(dir).names : []);
});

export const hasFile = (ev: Evaluator, path: string): boolean => namesIn(ev, dirOf(path)).has(baseOf(path));

export const hasFolder = (ev: Evaluator, path: string): boolean => namesIn(ev, dirOf(path)).has(`${baseOf(path)}/`);

/** Where an installed folder or module may be, in the order of PEP 561. */
export function layersOf(path: string): string[] {
  const [site, top, ...rest] = split(path);
  return top === '' ? [site] : [top + STUBS, top].map((each) => joinPath(site, each, ...rest));
}

/** Whether the package at a path says that its declarations are all that it has. */
export function isTyped(ev: Evaluator, path: string): boolean {
  const [site, top] = split(path);
  return hasFolder(ev, `${site}/${top}${STUBS}`) || hasFile(ev, `${site}/${top}/py.typed`);
}

/** The projects that a folder of the repository is in, nearest first. */
const projectsAround = shared([], (ev: Evaluator, dir: string): readonly string[] =>
  ancestorsOf(joinPath(dir, '_')).filter(
    (each) => each === '' || PROJECT_FILES.some((name) => ev.view.hasFile(joinPath(each, name))),
  ),
);

/** The packages of the nearest project that has an environment. */
export const siteAround = shared(undefined, (ev: Evaluator, dir: string): string | undefined => {
  if (isInstalled(dir)) return split(dir)[0];
  const sites = projectsAround(ev, dir).map((project) => installedPath('python', joinPath(project, SITE)));
  return sites.find((site) => namesIn(ev, site).size > 0);
});

/** The folders of the repository that are installed in an environment as editable. */
export const editableRoots = shared([], (ev: Evaluator, site: string): readonly string[] =>
  flatMap((ev.view.text(`${site}/${EDITABLE}`) ?? '').split('\n'), (line) => (line === '' ? [] : joinPath(line))),
);

/** A modelled package that is installed without types makes its members as it runs, so its source says less. */
export const isLeftToModel = sharedPair(
  false,
  (ev: Evaluator, site: string, top: string): boolean => MODELLED_PACKAGES.has(top) && !isTyped(ev, `${site}/${top}`),
);

const isDeclared = (ev: Evaluator, dir: string, test: (distribution: string) => boolean): boolean =>
  projectsAround(ev, dir).some((project) =>
    ev.view.folder(installedPath('python', joinPath(project, DECLARED))).names.some(test),
  );

/** Whether a distribution is declared that is named like the start of a path, as `corp-cloud` is like `corp/cloud/box`. */
export const isDeclaredPortion = (ev: Evaluator, dir: string, path: string): boolean => {
  const wanted = `${path.toLowerCase().replaceAll('/', '_')}_`;
  return isDeclared(ev, dir, (each) => each.length > path.indexOf('/') && wanted.startsWith(`${each}_`));
};

export function isAwaited(ev: Evaluator, { path }: SourceFile, name: string): boolean {
  const site = siteAround(ev, dirOf(path));
  const isEntry = (each: string) => each.split(/[./]/)[0] === name;
  if (site && ev.view.folder(site).names.some(isEntry)) return false;
  const wanted = name.toLowerCase();
  return isDeclared(ev, dirOf(path), (each) => each === wanted || each.replaceAll(AFFIXES, '') === wanted);
}
