// The virtual environment in a project's folder, shown as `PROJECT/site-packages` whatever its name and layout.
// `VIRTUAL_ENV` is not read: a daemon outlives the shell that started it, and serves clients that have another.
import path from 'node:path';
import { baseOf, joinPath } from '../model/paths.ts';
import { DECLARED, EDITABLE, SITE } from '../model/site-packages.ts';
import { isEnvironment } from '../workspace/environments.ts';
import { realPathIn } from '../workspace/finding.ts';
import { stampAt, statOf } from '../workspace/stamp.ts';
import { namesIn, onDisk, textAt, type Ecosystem, type Repository } from './ecosystem.ts';
import { hoistsOf } from './npm.ts';
import { declaredIn, manifestsIn } from './python-manifests.ts';

const PLACE = new RegExp(`^(?:(.*?)/)??(${SITE}|${DECLARED})(?:/(.*))?$`, 's');
const USUAL = ['.venv/', 'venv/'];
const LINKS = /\.pth$|^__editable__.*\.py$/;

function siteOf(environment: string): string | undefined {
  if (!isEnvironment(environment)) return undefined;
  const versions = namesIn(path.join(environment, 'lib'))
    .filter((name) => /^(python|pypy)\d/.test(name))
    .toSorted((a, b) => b.localeCompare(a, 'en', { numeric: true }));
  return [...versions.map((name) => `lib/${name}`), 'Lib']
    .map((library) => path.join(environment, library, SITE))
    .find((site) => statOf(site, { follow: true })?.isDirectory());
}

function siteIn(dir: string): string | undefined {
  const names = namesIn(dir).filter((name) => /env.*\/$/i.test(name));
  for (const name of new Set([...USUAL.filter((each) => names.includes(each)), ...names])) {
    const site = siteOf(path.join(dir, name));
    if (site) return site;
  }
  return undefined;
}

/** The folders that one file puts on the path: the lines of a `.pth`, or what setuptools' finder maps packages to. */
function linkedBy(file: string): string[] {
  const text = textAt(file) ?? '';
  if (file.endsWith('.pth'))
    return text.split('\n').flatMap((line) => (/^(#|import\s|\s*$)/.test(line) ? [] : line.trim()));
  const mapping = /^MAPPING\b.*/m.exec(text)?.[0] ?? '';
  return [...mapping.matchAll(/'(\w+)': '([^']+)'/g)].flatMap(([, name, quoted]) => {
    const target = quoted!.replaceAll('\\\\', '/');
    return baseOf(target) === name ? path.dirname(target) : [];
  });
}

export function python({ root }: Repository): Ecosystem {
  const hoists = hoistsOf(root);

  function locate(file: string): { dir: string; site?: string; inner: string; isDeclared: boolean } {
    const [, project = '', top, inner = ''] = PLACE.exec(file) ?? [];
    const dir = path.join(root, project);
    const homes = top !== SITE ? [] : project === '' ? hoists : [dir];
    const site = homes.reduce<string | undefined>((found, home) => found ?? siteIn(home), undefined);
    return { dir, site, inner, isDeclared: top === DECLARED };
  }

  const linksIn = (site: string): string[] =>
    namesIn(site).flatMap((name) => (LINKS.test(name) ? path.join(site, name) : []));

  /** One line for each folder of the repository that is installed as editable. */
  function editableIn(site: string): string {
    const dirs = linksIn(site).flatMap(linkedBy);
    const own = dirs.flatMap((dir) => realPathIn(root, path.resolve(site, dir)) ?? []);
    return own.map((dir) => `${joinPath(dir)}/\n`).join('');
  }

  const disk = onDisk((file) => file);
  return {
    stamp(file) {
      const { dir, site, inner, isDeclared } = locate(file);
      if (isDeclared) return manifestsIn(dir).map(stampAt).join();
      if (!site) return '';
      return inner === EDITABLE ? linksIn(site).map(stampAt).join() : stampAt(path.join(site, inner));
    },
    list(folder) {
      const { dir, site, inner, isDeclared } = locate(folder);
      if (isDeclared) return { names: declaredIn(dir) };
      const names = site ? namesIn(path.join(site, inner)) : [];
      return { names: site && inner === '' ? [...names, EDITABLE].toSorted() : names };
    },
    open(file) {
      const { site, inner } = locate(file);
      if (!site) return { obstacle: 'not a file' };
      if (inner !== EDITABLE) return disk.open(path.join(site, inner));
      const bytes = Buffer.from(editableIn(site));
      return { size: bytes.length, read: async () => bytes };
    },
  };
}
