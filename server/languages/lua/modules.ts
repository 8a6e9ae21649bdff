// The file that a `require` loads, and what that returns.
import type { SourceFile } from '../../graph/source-file.ts';
import { flatMap, words } from '../../model/collections.ts';
import { baseOf, joinPath } from '../../model/paths.ts';
import { shared } from '../../resolve/database/memo.ts';
import {
  bound,
  external,
  MODULE_NOT_FOUND,
  RECEIVER_UNKNOWN,
  targetOf,
  typed,
  withType,
  type Binding,
} from '../../resolve/evaluator/binding.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { UNKNOWN } from '../../resolve/evaluator/types.ts';
import { isManifest } from './paths.ts';
import { LIBRARY } from './values.ts';

const STANDARD = words('bit bit32 coroutine debug ffi io jit math os package string table utf8 vim love ngx');
/** The directories that Neovim, LuaRocks and busted put on the path. */
const USUAL_ROOT = /^$|(^|\/)(lua|src|lib|lualib)\/$/;
const PLUGIN = /(^|\/)lua\//;

const manifests = (ev: Evaluator): string[] =>
  flatMap(['', 'rockspec', 'rockspecs'], (dir) => ev.view.configsIn(dir).filter(isManifest));

/** The paths that rockspecs give to modules. */
const listed = shared(new Map(), (ev: Evaluator): ReadonlyMap<string, string> => {
  const entries = flatMap(manifests(ev), (path) => [
    ...(ev.view.text(path) ?? '').matchAll(/(?<![\w.-])([\w.-]+)(?:["']\s*\])?\s*=\s*["']([\w./-]+\.lua)["']/g),
  ]);
  return new Map(entries.map(([, name, path]) => [name!, joinPath(path!)]));
});

/** The directories of the search patterns in manifests, such as `engine/?.lua`. */
const configured = shared([], (ev: Evaluator): readonly string[] =>
  flatMap(manifests(ev), (path) =>
    Array.from((ev.view.text(path) ?? '').matchAll(/["';](?:\.\/)?([\w./-]+\/)\?/g), ([, root]) => root!),
  ),
);

/** Every file whose path ends as the module's does, with the directory that would have to be searched. */
const candidates = shared([], (ev: Evaluator, stem: string): readonly (readonly [root: string, path: string])[] =>
  flatMap([`${stem}.lua`, `${stem}/init.lua`], (ending) =>
    ev.view
      .pathsNamed(baseOf(ending))
      .filter((path) => `/${path}`.endsWith(`/${ending}`))
      .map((path) => [path.slice(0, -ending.length), path] as const),
  ),
);

export function bindModule(ev: Evaluator, from: SourceFile, specifier: string): Binding {
  const stem = specifier.replace(/^\.\//, '').replaceAll('.', '/');
  const [first = '', ...rest] = stem.split('/');
  const all = candidates(ev, stem);
  // Neovim searches only the `lua` of each plugin, so a file there that is named after a plugin is not that plugin.
  const isInPlugin = PLUGIN.test(from.path);
  const rankOf = (root: string) => {
    const isUsual = USUAL_ROOT.test(root) || configured(ev, '').includes(root);
    const project = isUsual ? root.replace(/[^/]+\/$/, '') : root;
    if (!from.path.startsWith(project)) return isUsual ? 1 : 0;
    return isUsual || !isInPlugin ? 2 + 2 * project.length + Number(isUsual) : 0;
  };
  const ranked = all.filter(([root, path]) => path !== from.path && rankOf(root) > 0);
  const [best, next] = ranked.toSorted(([a], [b]) => rankOf(b) - rankOf(a));
  const isTie = best && next && rankOf(best[0]) === 1 && best[0] !== next[0];
  const path = listed(ev, '').get(specifier) ?? (isTie ? undefined : best?.[1]);
  const file = path === undefined ? undefined : ev.view.file(path);
  if (file) return bound([targetOf(file.module)]);
  if (STANDARD.has(first)) return typed(ev.types.primitive(LIBRARY, specifier), 'builtin');
  // The path may be set at run time, or the repository's own directory may be the first name.
  const mayBeOurs =
    path !== undefined ||
    isTie ||
    all.some(([, each]) => each !== from.path && !(isInPlugin && PLUGIN.test(each))) ||
    (rest.length > 0 && candidates(ev, rest.join('/')).some(([root]) => root === ''));
  return mayBeOurs || first === '' ? MODULE_NOT_FOUND : external(ev.types.external(first, ''));
}

/** Binds to the symbol that a module returns, if it returns one. */
export function returnedBy(ev: Evaluator, module: Binding): Binding {
  const decl = module.targets[0]?.decl;
  if (!decl) return module === MODULE_NOT_FOUND ? RECEIVER_UNKNOWN : module;
  const { targets } = ev.bind(decl.file, decl.type);
  return withType(targets.length > 0 ? bound(targets) : typed(UNKNOWN), () => ev.type(decl.file, decl.type));
}
