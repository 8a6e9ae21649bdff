// A namespace is known by its path, such as `a::b`, which inline and anonymous ones add nothing to.
// It may be written in any number of files, or be opened by a macro.
import type { Decl, SourceFile } from '../../graph/source-file.ts';

import { flatMap } from '../../model/collections.ts';
import { Space } from '../../model/kinds.ts';
import { CField, CFlag, Published, REGION, Wildcard } from '../../../workers/languages/c/terms.ts';
import { bound, targetOf, type Binding } from '../../resolve/evaluator/binding.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { shared } from '../../resolve/database/memo.ts';
import type { Type } from '../../resolve/evaluator/types.ts';
import { isHeader } from './files.ts';
import { derivedAs, visibleFrom } from './includes.ts';

const NAMESPACE = 'namespace';
const MAX_MACRO_DEPTH = 4;
/** More than this means that what closes them was not recognised. */
const MAX_OPEN_BLOCKS = 32;

const joinNames = (outer: string, inner: string): string => (outer && inner ? `${outer}::${inner}` : outer || inner);

export const lastName = (path: string): string => path.slice(path.lastIndexOf(':') + 1);

/** The path and those around it, ending with the global namespace. */
export function enclosingPaths(path: string): string[] {
  const paths = [path];
  for (let rest = path; rest !== '';) paths.push((rest = rest.slice(0, Math.max(0, rest.lastIndexOf('::')))));
  return paths;
}

export const namespaceType = (ev: Evaluator, path: string): Type => ev.types.primitive(NAMESPACE, path);

export const pathOfType = (type: Type): string | undefined =>
  type.kind === 'primitive' && type.name === NAMESPACE ? type.value : undefined;

/** Applies what a macro opens and closes to the names of the open blocks. */
function applyMacro(ev: Evaluator, file: SourceFile, name: string, open: string[], depth = 0): void {
  const definitions = ev.view
    .published(name)
    .filter((each) => each.kind === 'macro' && CField.steps.of(each).length > 0);
  const macro = definitions.find((each) => visibleFrom(ev, file).has(each.file)) ?? definitions[0];
  for (const step of macro && depth < MAX_MACRO_DEPTH ? CField.steps.of(macro) : []) {
    if (step === '}') open.pop();
    else if (step.startsWith('#')) applyMacro(ev, file, step.slice(1), open, depth + 1);
    else open.push(step === '{' ? '' : step);
  }
}

/** One name for each block that is open in a namespace or in the region after a macro. */
const openBlocks = shared([], (ev: Evaluator, scope: Decl): readonly string[] => {
  if (scope.name === REGION) return regionsIn(ev, scope.parent!).get(scope) ?? [];
  const around = scope.parent ? openBlocks(ev, scope.parent) : [];
  return scope.kind === 'namespace' ? [...around, scope.flags & CFlag.Transparent ? '' : scope.name] : around;
});

const regionsIn = shared(new Map(), (ev: Evaluator, scope: Decl): ReadonlyMap<Decl, readonly string[]> => {
  const open = [...openBlocks(ev, scope)];
  return new Map(
    ev.view.child(scope, REGION).map((region) => {
      applyMacro(ev, scope.file, CField.target.of(region), open);
      return [region, open.slice(0, MAX_OPEN_BLOCKS)];
    }),
  );
});

/** The path of the namespace that a scope is, or is written in. */
export function pathOf(ev: Evaluator, start: Decl): string {
  let scope = start;
  while (scope.parent && scope.kind !== 'namespace' && scope.kind !== 'block') scope = scope.parent;
  return scope.parent ? openBlocks(ev, scope).reduce(joinNames, '') : '';
}

interface Namespace {
  path: string;
  /** Undefined if only a macro opens it. */
  decl?: Decl;
}

/** The namespaces of a name in all headers, by the path of the one that each is in. */
const sharedNamespaces = shared(new Map(), (ev: Evaluator, name: string): ReadonlyMap<string, Namespace> => {
  const found = new Map<string, Namespace>();
  for (const macro of ev.view.published(Published.opens(name))) {
    for (const region of ev.view.published(Published.region(macro.name))) {
      const paths = enclosingPaths(pathOf(ev, region));
      paths.forEach((path, index) => lastName(path) === name && found.set(paths[index + 1]!, { path }));
    }
  }
  for (const decl of ev.view.published(Published.namespace(name)).toReversed()) {
    found.set(pathOf(ev, decl.parent!), { path: pathOf(ev, decl), decl });
  }
  return found;
});

/** Those of a source file, which no other file sees, by `outer::name`. */
const ownNamespaces = shared(new Map(), (ev: Evaluator, file: SourceFile): ReadonlyMap<string, Namespace> => {
  const found = new Map<string, Namespace>();
  const scopes = isHeader(file.path) ? [] : [file.module];
  for (const scope of scopes) {
    for (const decl of ev.view.children(scope)) {
      if (decl.kind === 'namespace' || decl.kind === 'block') scopes.push(decl);
      const key = decl.kind === 'namespace' && joinNames(pathOf(ev, scope), decl.name);
      if (key && !found.has(key)) found.set(key, { path: pathOf(ev, decl), decl });
    }
  }
  return found;
});

function derivedNamespace(ev: Evaluator, file: SourceFile, outer: string, name: string): Namespace | undefined {
  const decl = derivedAs(ev, file, Published.namespace(name)).find((each) => pathOf(ev, each.parent!) === outer);
  return decl && { path: pathOf(ev, decl), decl };
}

export const namespaceIn = (ev: Evaluator, file: SourceFile, outer: string, name: string): Namespace | undefined =>
  sharedNamespaces(ev, name).get(outer) ??
  ownNamespaces(ev, file).get(joinNames(outer, name)) ??
  derivedNamespace(ev, file, outer, name);

export const bindNamespace = (ev: Evaluator, { path, decl }: Namespace): Binding =>
  bound(decl ? [targetOf(decl)] : [], () => namespaceType(ev, path));

/** For the path of a namespace, those that `using namespace` adds to it. */
type Directives = ReadonlyMap<string, readonly string[]>;

/** A namespace with those that it uses, directly or not. */
export function withUsed(path: string, directives: Directives, more: readonly string[] = []): Set<string> {
  const paths = new Set([path, ...more]);
  for (const each of paths) for (const used of directives.get(each) ?? []) paths.add(used);
  return paths;
}

/** The path that the text of a directive or an alias names. It looks only at namespaces, so it cannot lead back here. */
export function pathNamed(ev: Evaluator, file: SourceFile, text: string, from: string, directives: Directives): string {
  const [first = '', ...rest] = text.split('::');
  const outers = flatMap(enclosingPaths(from), (path) => [...withUsed(path, directives)]);
  const aliases = first
    ? ev.view.published(first).filter((decl) => decl.space === Space.Namespace && visibleFrom(ev, file).has(decl.file))
    : [];
  let path = first;
  for (const outer of first ? outers : []) {
    const alias = aliases.find((each) => pathOf(ev, each) === outer);
    const found = alias
      ? ev.memo.nested(() => pathNamed(ev, alias.file, CField.target.of(alias), outer, directives))
      : namespaceIn(ev, file, outer, first)?.path;
    if (found === undefined) continue;
    path = found;
    break;
  }
  return rest.reduce((outer, name) => namespaceIn(ev, file, outer, name)?.path ?? joinNames(outer, name), path);
}

/** The directives at namespace scope in a file and in what it includes. */
export const directivesOf = shared(new Map(), (ev: Evaluator, file: SourceFile): Directives => {
  const directives = new Map<string, string[]>();
  for (const each of [...visibleFrom(ev, file)].toReversed()) {
    for (const directive of ev.view.child(each.module, Wildcard.Using)) {
      const scope = each.facts.expr(CField.scope.of(directive));
      const from = scope.op === 'declaration' ? pathOf(ev, each.decls[scope.decl]!) : '';
      directives.set(from, [
        ...(directives.get(from) ?? []),
        pathNamed(ev, each, CField.target.of(directive), from, directives),
      ]);
    }
  }
  return directives;
});
