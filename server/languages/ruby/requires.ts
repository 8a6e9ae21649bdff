// The file that a `require` loads. Constants do not depend on it: they are found wherever they are declared.
import type { SourceFile } from '../../graph/source-file.ts';
import { baseOf, dirOf, joinPath } from '../../model/paths.ts';
import { bound, BUILTIN, external, MODULE_NOT_FOUND, targetOf, type Binding } from '../../resolve/evaluator/binding.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { applicationOf, gemOf } from './programs.ts';
import { STANDARD_FILES } from './standard.ts';

/** The directories that Bundler, Rails and the test runners put on the load path. */
const LOAD_PATH = /(^|\/)(lib|test|spec|app\/\w+(\/concerns)?)\/$/;

const toFiles = (files: readonly SourceFile[]): Binding => bound(files.map(({ module }) => targetOf(module)));

export function bindRequire(ev: Evaluator, from: SourceFile, specifier: string): Binding {
  const { view } = ev;
  const name = /\.r(b|ake)$/.test(specifier) ? specifier : `${specifier}.rb`;
  if (specifier.startsWith('.')) {
    const file = view.file(joinPath(dirOf(from.path), name)) ?? view.file(joinPath(name));
    return file ? toFiles([file]) : MODULE_NOT_FOUND;
  }
  const projectOf = ({ path }: SourceFile) => path.slice(0, -name.length).replace(LOAD_PATH, '$1');
  const candidates = view
    .pathsNamed(baseOf(name))
    .flatMap((path) => (path.endsWith(name) && LOAD_PATH.test(path.slice(0, -name.length)) && view.file(path)) || [])
    .filter((file) => file !== from && ['', applicationOf(ev, from)].includes(applicationOf(ev, file)));
  const [nearest] = candidates
    .filter((file) => from.path.startsWith(projectOf(file)))
    .toSorted((a, b) => projectOf(b).length - projectOf(a).length);
  if (nearest || candidates.length === 1) return toFiles([nearest ?? candidates[0]!]);
  const first = specifier.split('/')[0]!;
  if (STANDARD_FILES.has(first)) return BUILTIN;
  return candidates.length > 0 ? MODULE_NOT_FOUND : external(ev.types.external(gemOf(ev, first) ?? first, ''));
}
