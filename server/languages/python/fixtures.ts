// What a test runner calls on behalf of a test: pytest's fixtures, and the set-up methods of pytest and unittest.
import { knownInTests, namesInTests } from '../../frameworks/kit/known.ts';
import type { Decl, SourceFile } from '../../graph/source-file.ts';
import { flatMap } from '../../model/collections.ts';
import { AUTOUSE, fixtureKey, PyField, PyFlag } from '../../../workers/languages/python/terms.ts';
import { ancestorsOf, dirOf, joinPath } from '../../model/paths.ts';
import { bound, external, NAME_NOT_FOUND, targetOf, withType, type Binding } from '../../resolve/evaluator/binding.ts';
import { declaredType } from '../../resolve/evaluator/declarations.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { shared } from '../../resolve/database/memo.ts';
import type { Relation } from '../../resolve/rules.ts';
import { UNKNOWN, type Type } from '../../resolve/evaluator/types.ts';
import { selfType } from '../../resolve/evaluator/generics.ts';
import { asStandard, classMember, resolutionOrder } from './classes.ts';
import { bindModule } from './modules.ts';
import { awaited, iterated } from './protocols.ts';
import { listed, lookup } from './scopes.ts';

const CLASS_HOOKS = namesInTests('python', 'classHooks');
const MODULE_HOOKS = namesInTests('python', 'moduleHooks');
const isProvided = knownInTests('python', 'provided');

/** A file's module, the `conftest.py` files above it, and the plugins that those name. */
const modulesAround = shared([], (ev: Evaluator, file: SourceFile): readonly Decl[] => {
  const conftests = flatMap(ancestorsOf(file.path), (dir) => ev.view.file(joinPath(dir, 'conftest.py'))?.module ?? []);
  const modules = new Set([file.module, ...conftests]);
  for (const module of modules) {
    for (const name of listed(ev, module, 'pytest_plugins').names) {
      const plugin = name === '' ? undefined : bindModule(ev, module.file, name).targets[0]?.decl;
      if (plugin) modules.add(plugin);
    }
  }
  return [...modules];
});

/** The classes and modules whose fixtures a function or a class can ask for, nearest first. */
function scopesOf(ev: Evaluator, user: Decl): Decl[] {
  const classes: Decl[] = [];
  for (let outer: Decl | undefined = user; outer; outer = outer.parent) {
    if (outer.kind !== 'class') continue;
    for (const each of resolutionOrder(ev, selfType(ev, outer))) if (each.kind === 'named') classes.push(each.decl);
  }
  return [...classes, ...modulesAround(ev, user.file)];
}

const publishedBy = (ev: Evaluator, scope: Decl, key: string): Decl[] =>
  ev.view.published(key, dirOf(scope.file.path)).filter(({ parent }) => parent === scope);

function provided(ev: Evaluator, fixture: Decl): Type {
  const result = declaredType(ev, fixture);
  if (fixture.flags & PyFlag.Generator) return iterated(ev, result, !!asStandard(ev, result, 'AsyncIterable'));
  return asStandard(ev, result, 'Awaitable') ? awaited(ev, result) : result;
}

/** A fixture that asks for its own name gets the one that it overrides. */
export function bindFixture(ev: Evaluator, user: Decl, name: string): Binding {
  const isWanted = (decl: Decl) => decl !== user && decl.flags & PyFlag.Fixture && PyField.fixture.of(decl) === name;
  for (const scope of scopesOf(ev, user)) {
    const own = publishedBy(ev, scope, fixtureKey(name)).findLast(isWanted);
    const imported =
      own || scope.parent ? undefined : lookup(ev, scope, name).targets.find(({ decl }) => isWanted(decl));
    const target = own ? targetOf(own) : imported;
    if (target) return bound([target], () => provided(ev, target.decl));
  }
  return isProvided(name) ? withType(external(ev.types.external('pytest', name)), () => UNKNOWN) : NAME_NOT_FOUND;
}

/** What runs around every test of a class or a module. */
function hooksOf(ev: Evaluator, owner: Decl): Decl[] {
  const instance = owner.kind === 'class' ? selfType(ev, owner) : undefined;
  return [
    ...flatMap(scopesOf(ev, owner), (scope) => publishedBy(ev, scope, AUTOUSE)),
    ...flatMap(MODULE_HOOKS, (name) => ev.view.child(owner.file.module, name)),
    ...(instance
      ? flatMap(CLASS_HOOKS, (name) => classMember(ev, instance, name).targets.map(({ decl }) => decl))
      : []),
  ];
}

export function* testRelations(ev: Evaluator, file: SourceFile): Iterable<Relation> {
  const hooks = new Map<Decl, Decl[]>();
  for (const test of file.decls) {
    if (test.kind !== 'test') continue;
    const owner = test.parent!;
    if (!hooks.has(owner)) hooks.set(owner, hooksOf(ev, owner));
    for (const to of hooks.get(owner)!) yield { at: test, kind: 'calls', to };
  }
}
