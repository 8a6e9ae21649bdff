// The applications of a repository, and the gems that its manifests name.
import type { SourceFile } from '../../graph/source-file.ts';
import { flatMap, unique } from '../../model/collections.ts';
import { dirOf, stemOf } from '../../model/paths.ts';
import { shared } from '../../resolve/database/memo.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { isManifest } from './paths.ts';

const gemspecsIn = (ev: Evaluator, dir: string): string[] =>
  ev.view.configsIn(dir).filter((path) => path.endsWith('.gemspec'));

/** The directories below the root that have a `Gemfile` and are no gem, deepest first. */
const applications = shared([], (ev: Evaluator): readonly string[] =>
  ev.view
    .pathsNamed('Gemfile')
    .map(dirOf)
    .filter((dir) => dir !== '' && gemspecsIn(ev, dir).length === 0)
    .toSorted((a, b) => b.length - a.length),
);

export const hasApplications = (ev: Evaluator): boolean => applications(ev, '').length > 0;

/** '' for a file of the root or of a gem, which every application may load. */
export const applicationOf = (ev: Evaluator, { path }: SourceFile): string =>
  applications(ev, '').find((dir) => path.startsWith(`${dir}/`)) ?? '';

/** Gems, files and constants spell one name with different cases and separators. */
export const plain = (name: string): string => name.replaceAll(/[-_]/g, '').toLowerCase();

const LISTED = /^\s*gem[ (]+['"]([\w.-]+)|\.add_\w*dependency[ (]+(?:['"]|%q<)([\w.-]+)|^ {4,6}([\w.-]+)(?: \(|\r?$)/gm;

/** `rack-test` has `Rack`, and `factory_bot_rails` has `FactoryBot`. */
const namesOf = (gem: string): string[] =>
  [gem, gem.split('-')[0]!, gem.replace(/^ruby[-_]?|[-_](rails|ruby|rb)$/g, '')].map(plain);

/** By the plain forms of the top-level names that each may have. */
const gems = shared(new Map(), (ev: Evaluator): ReadonlyMap<string, string> => {
  const { view } = ev;
  const dirs = unique(['', ...view.pathsNamed('Gemfile').map(dirOf)]);
  const manifests = flatMap(dirs, (dir) => view.configsIn(dir).filter(isManifest));
  const own = new Set(flatMap(manifests, (path) => (path.endsWith('.gemspec') ? plain(stemOf(path)) : [])));
  const found = new Map<string, string>();
  for (const path of manifests) {
    for (const [, declared, needed, locked] of (view.text(path) ?? '').matchAll(LISTED)) {
      const gem = declared ?? needed ?? (path.endsWith('.lock') ? locked : undefined);
      for (const name of gem ? namesOf(gem) : [])
        if (!own.has(name) && (!found.has(name) || name === plain(gem!))) found.set(name, gem!);
    }
  }
  return found;
});

/** The gem that a top-level constant or the first segment of a required path comes from, if a manifest names it. */
export const gemOf = (ev: Evaluator, name: string): string | undefined => gems(ev, '').get(plain(name));
