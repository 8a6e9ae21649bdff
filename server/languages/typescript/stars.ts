// What a module offers through `export *`.
import type { Decl } from '../../graph/source-file.ts';
import { Published } from '../../../workers/languages/typescript/terms.ts';
import { append, flatMap } from '../../model/collections.ts';
import { stemOf } from '../../model/paths.ts';
import type { Hop } from '../../model/resolution.ts';
import { shared, sharedPair } from '../../resolve/database/memo.ts';
import { MEMBER_NOT_FOUND, NAME_NOT_FOUND, reachedBy, type Binding } from '../../resolve/evaluator/binding.ts';
import { typeOfBinding } from '../../resolve/evaluator/declarations.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { findMember } from '../../resolve/kit/members.ts';
import { bind, isExport } from './scopes.ts';

interface Stars {
  /** Each module that `export *` leads to, nearest first, with the barrels on the way. */
  modules: Map<Decl, { order: number; via: string[] }>;
  /** What the others lead to: packages, values, modules with twins, and what could not be found. */
  rest: Binding[];
}

const NO_STARS: Stars = { modules: new Map(), rest: [] };

const starredBy = shared([], (ev: Evaluator, module: Decl): Binding[] =>
  ev.view.together(ev.view.child(module, '*'), (star) => ev.bind(star.file, star.type)),
);

/** Level by level, so that the installed files of one level are loaded together. */
const starsOf = shared(NO_STARS, (ev: Evaluator, start: Decl): Stars => {
  const stars: Stars = { modules: new Map(), rest: [] };
  for (let level = [start]; level.length > 0;) {
    const lists = ev.view.together(level, (module) => starredBy(ev, module));
    level = flatMap(level, (module, index) => {
      const via = [...(stars.modules.get(module)?.via ?? []), module.file.path];
      return flatMap(lists[index]!, (found) => {
        const target = found.targets[0]?.decl;
        if (target?.kind !== 'module' || found.targets.length > 1 || target.file.origin !== start.file.origin)
          stars.rest.push(found);
        else if (target !== start && !stars.modules.has(target)) {
          stars.modules.set(target, { order: stars.modules.size, via });
          return target;
        }
        return [];
      });
    });
  }
  return stars;
});

const installedExports = shared(new Map(), (ev: Evaluator, module: Decl): Map<string, Decl[]> => {
  const owners = new Map<string, Decl[]>();
  for (const owner of starsOf(ev, module).modules.keys())
    for (const { name } of ev.view.children(owner)) append(owners, name, owner);
  return owners;
});

/** In the repository the index says who exports a name, so that the cost does not grow with the size of a barrel. */
function exportersOf(ev: Evaluator, module: Decl, { modules }: Stars, name: string): Decl[] {
  if (modules.size === 0) return [];
  if (!module.file.isOurs) return installedExports(ev, module).get(name) ?? [];
  const owners = new Set(ev.view.published(Published.export(name)).map(({ parent }) => parent!));
  return [...owners]
    .filter((owner) => modules.has(owner))
    .toSorted((a, b) => modules.get(a)!.order - modules.get(b)!.order);
}

/** A package with one file for each function names the file after it. Trying that first leaves the others unread. */
const namesakeOf = sharedPair(undefined, (ev: Evaluator, module: Decl, name: string): Decl | undefined => {
  const star = ev.view.child(module, '*').find(({ file, type }) => {
    const source = file.facts.expr(type);
    return source.op === 'module' && stemOf(source.specifier) === name;
  });
  return star && ev.bind(star.file, star.type).targets[0]?.decl;
});

export function starExport(ev: Evaluator, module: Decl, name: string, space: number): Binding {
  const offeredBy = (owner: Decl, via: readonly string[]): Binding => {
    const found = bind(ev, ev.view.child(owner, name).filter(isExport), space);
    return found === NAME_NOT_FOUND
      ? found
      : reachedBy(
          via.map((file): Hop => ({ file, name })),
          found,
        );
  };
  const namesake = module.file.isOurs ? undefined : namesakeOf(ev, module, name);
  const direct = namesake ? offeredBy(namesake, [module.file.path]) : NAME_NOT_FOUND;
  if (direct !== NAME_NOT_FOUND) return direct;
  const stars = starsOf(ev, module);
  for (const owner of exportersOf(ev, module, stars, name)) {
    const found = offeredBy(owner, stars.modules.get(owner)!.via);
    if (found !== NAME_NOT_FOUND) return found;
  }
  const others = stars.rest.map((each) => findMember(ev, typeOfBinding(ev, each), name, space));
  return (
    others.find(({ targets }) => targets.length > 0) ??
    others.find((each) => each !== MEMBER_NOT_FOUND) ??
    NAME_NOT_FOUND
  );
}
