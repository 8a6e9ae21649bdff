// Repositories often keep a copy of a schema beside each service. What the copies declare is one symbol, and a file
// of code is generated from the copy that is nearest to it.
import type { Decl, SourceFile } from '../../graph/source-file.ts';
import { flatMap, unique } from '../../model/collections.ts';
import { compareText } from '../../model/hash.ts';
import { Space } from '../../model/kinds.ts';
import { ancestorsOf, baseOf, joinPath } from '../../model/paths.ts';
import { SchemaKey } from '../../model/schema.ts';
import { shared } from '../database/memo.ts';
import type { Evaluator } from '../evaluator/evaluator.ts';

const BUILD_FILES = ['pom.xml', 'build.gradle', 'build.gradle.kts', 'CMakeLists.txt', 'requirements.txt'];

const typesOf = (file: SourceFile): Decl[] => file.childrenOf(file.module).filter(({ space }) => space === Space.Type);

/** Unrelated files share names such as `pb.Request`, so half of the smaller must match, and a service if both have one. */
function isCopy(a: SourceFile, b: SourceFile): boolean {
  const [ours, theirs] = [typesOf(a), typesOf(b)];
  const common = ours.filter(({ published }) => b.publishedAs(published[0]!).length > 0);
  const hasService = (types: readonly Decl[]) => types.some(({ kind }) => kind === 'interface');
  if (hasService(common)) return true;
  const isSameName = baseOf(a.path) === baseOf(b.path);
  // A copy in which the only service was renamed still has all its messages.
  if (hasService(ours) && hasService(theirs))
    return isSameName && common.length > 2 && common.length + 1 >= ours.length && common.length + 1 >= theirs.length;
  return 2 * common.length >= (isSameName ? Math.min : Math.max)(ours.length, theirs.length);
}

const depthOf = (path: string): number => path.split('/').length;

const byDepth = (a: SourceFile, b: SourceFile): number =>
  depthOf(a.path) - depthOf(b.path) || compareText(a.path, b.path);

/** With the file itself, nearest to the root first. */
const copiesOf = shared([], (ev: Evaluator, file: SourceFile): readonly SourceFile[] => {
  const rivals = unique(flatMap(typesOf(file), ({ published }) => ev.view.schemas(published[0]!)));
  return [file, ...rivals.filter((each) => each !== file && isCopy(file, each))].toSorted(byDepth);
});

function namesakeIn(file: SourceFile, decl: Decl): Decl | undefined {
  const parent = decl.parent && namesakeIn(file, decl.parent);
  if (!parent) return decl.parent ? undefined : file.module;
  return file.childrenNamed(parent, decl.name).find(({ kind }) => kind === decl.kind);
}

/** The declaration that gives a schema's symbol its id: the one in the copy nearest to the root. */
export function homeInSchemas(ev: Evaluator, decl: Decl): Decl {
  for (const file of decl.parent ? copiesOf(ev, decl.file) : []) {
    if (file === decl.file) break;
    const twin = namesakeIn(file, decl);
    if (twin) return homeInSchemas(ev, twin);
  }
  return decl;
}

const isProject = shared(
  false,
  (ev: Evaluator, dir: string): boolean =>
    ev.view.configsIn(dir).length > 0 || BUILD_FILES.some((name) => ev.view.hasFile(joinPath(dir, name))),
);

/** Nearest first. A copy inside another project is that project's own, and comes after one that is in none. */
export function byNearness(ev: Evaluator, from: string, files: readonly SourceFile[]): readonly SourceFile[] {
  if (files.length < 2) return files;
  const around = new Set(ancestorsOf(from));
  const ranked = files.map((file) => {
    const apart = ancestorsOf(file.path).filter((dir) => !around.has(dir));
    return { file, isForeign: apart.some((dir) => isProject(ev, dir)), common: depthOf(file.path) - apart.length };
  });
  ranked.sort((a, b) => +a.isForeign - +b.isForeign || b.common - a.common || byDepth(a.file, b.file));
  return ranked.map(({ file }) => file);
}

/** Nearest first, without those that have a nearer copy. */
export function nearestCopies(ev: Evaluator, from: string, files: readonly SourceFile[]): SourceFile[] {
  const hidden = new Set<SourceFile>();
  return byNearness(ev, from, files).filter((file) => {
    if (hidden.has(file)) return false;
    for (const copy of files.length > 1 ? copiesOf(ev, file) : []) hidden.add(copy);
    return true;
  });
}

/** The schemas whose path ends with one that the compiler was given, or else have its name, nearest first. */
export function schemasNamed(ev: Evaluator, from: string, path: string): readonly SourceFile[] {
  const all = flatMap(ev.view.pathsNamed(baseOf(path)), (each) => ev.view.schema(each) ?? []);
  const exact = all.filter((file) => `/${file.path}`.endsWith(`/${path}`));
  return byNearness(ev, from, exact.length > 0 ? exact : all);
}

/** Like `schemasNamed`, where only some end of `path` is the schema's: the longest that any has. */
export function schemaBehind(ev: Evaluator, from: string, path: string): SourceFile | undefined {
  const all = schemasNamed(ev, from, baseOf(path));
  const segments = path.split('/');
  const ending = (tail: string) => all.find((file) => `/${file.path}`.endsWith(`/${tail}`));
  // One folder in common, such as `proto` or `v1`, says less than nearness does.
  const tails = segments.slice(0, -2).map((_, at) => segments.slice(at).join('/'));
  return tails.map(ending).find(Boolean) ?? all[0];
}

/** Those whose package, or one that an option names, is this one or lies in it. The case of letters does not count. */
export const schemasWithin = shared([], (ev: Evaluator, scope: string): readonly SourceFile[] =>
  ev.view.schemas(SchemaKey.scope(scope)),
);
