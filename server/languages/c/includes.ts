// Which file an `#include` names, and which files that makes visible.
import { exportsOf } from '../../frameworks/kit/known.ts';
import type { Decl, SourceFile } from '../../graph/source-file.ts';
import { flatMap, unique } from '../../model/collections.ts';
import { EdgeFlag } from '../../model/kinds.ts';
import { CField, MODULE_MARK, Published, Wildcard } from '../../../workers/languages/c/terms.ts';
import { baseOf, dirOf, joinPath } from '../../model/paths.ts';
import {
  bound,
  BUILTIN,
  external,
  LOCAL,
  MODULE_NOT_FOUND,
  targetOf,
  withFlags,
  type Binding,
} from '../../resolve/evaluator/binding.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { shared } from '../../resolve/database/memo.ts';
import { includeDirectories } from './compile-commands.ts';
import { dialectOf, highest, isHeader, nearest } from './files.ts';
import { derivedHeader } from './generated.ts';
import { isStandardHeader, libraryOf, PRELUDE, STANDARD_LIBRARY } from './standard.ts';

const INCLUDE_ROOT = /(?:^|\/)(?:includes?|inc|src|lib|public|source)\/$/i;
/** How many of the files that include a header are asked what it can see. */
const MAX_INCLUDERS = 24;

/** Without the compiler's flags: the directories around the file and their `include` and `src`, then the rest. */
function likelyHeaders(ev: Evaluator, from: string, name: string, isQuoted: boolean): string[] {
  const suffix = joinPath(name).replace(/^(?:\.\.\/)+/, '');
  const paths = ev.view.routesNamed(baseOf(name)).filter((path) => path !== from && `/${path}`.endsWith(`/${suffix}`));
  const rootOf = (path: string) => path.slice(0, -suffix.length);
  const around = paths.filter(
    (path) =>
      from.startsWith(rootOf(path)) ||
      from.startsWith(rootOf(path).replace(INCLUDE_ROOT, (found) => (found[0] === '/' ? '/' : ''))),
  );
  if (isStandardHeader(name) && !isQuoted) return [];
  if (around.length > 0)
    return highest(nearest(from, around, rootOf), (path) => Number(from.startsWith(rootOf(path)) === isQuoted));
  if (isStandardHeader(name)) return [];
  return nearest(
    from,
    paths.filter((path) => isQuoted || suffix.includes('/') || INCLUDE_ROOT.test(rootOf(path))),
    rootOf,
  );
}

function headersFor(ev: Evaluator, from: string, name: string, isQuoted: boolean): string[] {
  const beside = joinPath(dirOf(from), name);
  if (isQuoted && beside !== from && ev.view.exists(beside)) return [beside];
  const { directories, isOwn } = includeDirectories(ev, from, isQuoted);
  const named = directories.length > 0 ? ev.view.routesNamed(baseOf(name)) : [];
  const listed =
    named.length > 0
      ? directories.map((dir) => joinPath(dir, name)).filter((path) => path !== from && named.includes(path))
      : [];
  if (listed.length > 0) return (isOwn ? listed : nearest(from, listed, (path) => path)).slice(0, 1);
  return likelyHeaders(ev, from, name, isQuoted);
}

function bindModule(ev: Evaluator, from: SourceFile, name: string): Binding {
  const units = nearest(from.path, ev.view.published(Published.module(name)), ({ file }) => file.path);
  if (units.length > 0) return bound(units.map((unit) => targetOf(unit)));
  if (name.includes(':')) return MODULE_NOT_FOUND;
  return /^std(?:\.compat)?$/.test(name) ? BUILTIN : external(ev.types.external(name.split('.')[0]!, ''));
}

/** `specifier` has its quotes, its angle brackets or the mark of a module. */
export function bindInclude(ev: Evaluator, from: SourceFile, specifier: string): Binding {
  if (specifier.startsWith(MODULE_MARK)) return bindModule(ev, from, specifier.slice(MODULE_MARK.length));
  const name = specifier.slice(1, -1);
  const isQuoted = specifier.startsWith('"');
  const paths = [...new Set(headersFor(ev, from.path, name, isQuoted).map((path) => ev.view.realPath(path)))];
  const flags = paths.length > 1 ? EdgeFlag.Ambiguous : 0;
  const targets = flatMap(paths, (path) => ev.view.file(path) ?? []).map(({ module }) =>
    withFlags(targetOf(module), flags),
  );
  if (targets.length > 0) return bound(targets);
  const derived = derivedHeader(ev, from, name);
  if (derived) return bound([targetOf(derived.module)]);
  if (paths.length > 0) return LOCAL;
  if (isStandardHeader(name)) return BUILTIN;
  const library = libraryOf(name);
  // A test framework is often included in quotes.
  if (!isQuoted || exportsOf(library)) return external(ev.types.external(library, ''));
  // A table such as `ops.def` is no file that is read, so it may well be there.
  return dialectOf(name) ? MODULE_NOT_FOUND : LOCAL;
}

interface Includes {
  files: readonly SourceFile[];
  libraries: readonly string[];
}

const includesOf = shared({ files: [], libraries: [] }, (ev: Evaluator, file: SourceFile): Includes => {
  const bindings = ev.view
    .child(file.module, Wildcard.Include)
    .map((each) => bindInclude(ev, file, CField.target.of(each)));
  return {
    files: flatMap(bindings, ({ targets }) => targets.map(({ decl }) => decl.file)),
    libraries: flatMap(
      bindings,
      (binding) => binding.external?.package ?? (binding === BUILTIN ? STANDARD_LIBRARY : []),
    ),
  };
});

/** The file, the standard library's model, and everything that the file includes, directly or not. */
export const visibleFrom = shared(
  new Set<SourceFile>(),
  (ev: Evaluator, start: SourceFile): ReadonlySet<SourceFile> => {
    const found = new Set([start, ev.view.file(PRELUDE.path) ?? start]);
    for (const file of found) for (const included of includesOf(ev, file).files) found.add(included);
    return found;
  },
);

const derivedHeaders = shared([], (ev: Evaluator, file: SourceFile): readonly SourceFile[] =>
  ev.view.hasSchemas() ? [...visibleFrom(ev, file)].filter(({ origin }) => origin === 'derived') : [],
);

/** What the derived headers that a file sees publish. They are in no index. */
export const derivedAs = (ev: Evaluator, file: SourceFile, key: string): Decl[] =>
  flatMap(derivedHeaders(ev, file), (header) => header.publishedAs(key));

/** The libraries outside the repository whose headers a file sees. */
export const librariesOf = shared([], (ev: Evaluator, file: SourceFile): readonly string[] =>
  unique(flatMap([...visibleFrom(ev, file)], (each) => includesOf(ev, each).libraries)),
);

function includersOf(ev: Evaluator, file: SourceFile): SourceFile[] {
  const namers = unique(ev.view.published(Published.include(baseOf(file.path))).map((decl) => decl.file));
  return namers.slice(0, MAX_INCLUDERS).filter((each) => includesOf(ev, each).files.includes(file));
}

/** What is visible where a file is included. A header that does not include all it needs relies on that. */
export const visibleAround = shared(
  new Set<SourceFile>(),
  (ev: Evaluator, file: SourceFile): ReadonlySet<SourceFile> => {
    const includers = new Set([file]);
    for (const each of includers) {
      if (includers.size > MAX_INCLUDERS) break;
      if (each === file || isHeader(each.path)) for (const includer of includersOf(ev, each)) includers.add(includer);
    }
    return new Set(flatMap([...includers], (each) => [...visibleFrom(ev, each)]));
  },
);
