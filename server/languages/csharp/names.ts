// Simple names: members of the enclosing types, then each enclosing namespace with its using directives.
import type { Decl, SourceFile } from '../../graph/source-file.ts';
import { flatMap } from '../../model/collections.ts';
import { isFailure, isTypeKind, Space } from '../../model/kinds.ts';
import { CsField, CsFlag, prefixesOf, Published, qualify } from '../../../workers/languages/csharp/terms.ts';
import {
  LOCAL,
  NAME_NOT_FOUND,
  targetOf,
  withOutcome,
  withType,
  type Binding,
} from '../../resolve/evaluator/binding.ts';
import { bindDecls, typeOfBinding, typeOfTarget } from '../../resolve/evaluator/declarations.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { shared } from '../../resolve/database/memo.ts';
import { denoted } from '../../resolve/kit/members.ts';
import { membersNamed } from './members.ts';
import { namespaceNamed, outsideType, typeIn } from './namespaces.ts';
import { projectUsings, sameProject } from './projects.ts';
import { namespacesOfView } from './razor.ts';

const globalDirectives = shared([], (ev: Evaluator, file: SourceFile): readonly Decl[] =>
  ev.view.published(Published.globalUsing).filter((decl) => decl.file !== file && sameProject(ev, file, decl.file)),
);

/** The `using` directives of a name, or of '*', that apply in a namespace or a whole file. */
function directives(ev: Evaluator, scope: Decl, name: string): Decl[] {
  const own = ev.view.child(scope, name).filter(({ kind }) => kind === 'import' || kind === 'wildcard');
  return scope.parent ? own : [...own, ...globalDirectives(ev, scope.file).filter((decl) => decl.name === name)];
}

const usingsOf = shared([], (ev: Evaluator, scope: Decl): readonly Decl[] => directives(ev, scope, '*'));

const splitName = (full: string): [namespace: string, name: string] => [
  full.slice(0, Math.max(0, full.lastIndexOf('.'))),
  full.slice(full.lastIndexOf('.') + 1),
];

/** The namespaces whose extension methods a file sees. */
export const visibleNamespaces = shared(new Set<string>(), (ev: Evaluator, file: SourceFile): ReadonlySet<string> => {
  const scopes = [file.module];
  for (const scope of scopes) scopes.push(...ev.view.children(scope).filter(({ kind }) => kind === 'namespace'));
  const used = flatMap(scopes, (scope) => usingsOf(ev, scope).map(CsField.namespace.of));
  const items = flatMap(projectUsings(ev, file), ({ name, alias, isStatic }) =>
    alias ? [] : isStatic ? splitName(name)[0] : name,
  );
  return new Set(['', ...used, ...items, ...flatMap(scopes, (scope) => prefixesOf(CsField.namespace.of(scope)))]);
});

function aliased(ev: Evaluator, alias: Decl, space: number): Binding {
  const named = () => ev.type(alias.file, alias.type);
  return withType(bindDecls(ev, [alias], Space.Any), space === Space.Type ? () => denoted(ev, named()) : named);
}

/** `doubts` collects the members that an unknown base or a library's `using static` might supply. */
function imported(ev: Evaluator, scope: Decl, name: string, space: number, doubts: Binding[]): Binding | undefined {
  const [alias] = directives(ev, scope, name);
  if (alias) return aliased(ev, alias, space);
  const outers = space & Space.Type ? [...prefixesOf(CsField.namespace.of(scope)), ''] : [];
  for (const using of usingsOf(ev, scope)) {
    if (using.flags & CsFlag.StaticUsing) {
      const found = membersNamed(ev, scope.file, typeOfBinding(ev, ev.bind(using.file, using.type)), name, space);
      if (found.targets.length > 0) return found;
      doubts.push(found);
    } else {
      // The namespace may be named relative to the one that the directive is in.
      for (const outer of outers) {
        const found = typeIn(ev, scope.file, qualify(outer, CsField.namespace.of(using)), name);
        if (found) return found;
      }
    }
  }
  for (const namespace of scope.file.isTemplate && space & Space.Type ? namespacesOfView(ev, scope.file) : []) {
    const found = typeIn(ev, scope.file, namespace, name);
    if (found) return found;
  }
  return scope.parent ? undefined : importedByProject(ev, scope.file, name, space, doubts);
}

/** Like `imported`, for the `<Using>` items of the file's project. */
function importedByProject(
  ev: Evaluator,
  file: SourceFile,
  name: string,
  space: number,
  doubts: Binding[],
): Binding | undefined {
  for (const using of projectUsings(ev, file)) {
    let found: Binding | undefined;
    if (using.alias) {
      if (using.alias !== name || !(space & Space.Type)) continue;
      found = typeIn(ev, file, ...splitName(using.name)) ?? namespaceNamed(ev, using.name);
    } else if (using.isStatic) {
      const [namespace, simple] = splitName(using.name);
      const owner = typeIn(ev, file, namespace, simple) ?? outsideType(ev, simple, Space.Type);
      const members = membersNamed(ev, file, typeOfBinding(ev, owner), name, space);
      if (members.targets.length > 0) found = members;
      else doubts.push(members);
    } else if (space & Space.Type) found = typeIn(ev, file, using.name, name);
    if (found) return found;
  }
  return undefined;
}

export function lookup(ev: Evaluator, start: Decl, name: string, space: number): Binding {
  const { file } = start;
  const doubts: Binding[] = [];
  const isDirective = start.kind === 'import' || start.kind === 'wildcard';
  const levels: string[] = [];
  for (let scope: Decl | undefined = start; scope; scope = scope.parent) {
    if (isTypeKind(scope.kind)) {
      const found = membersNamed(ev, file, typeOfTarget(ev, targetOf(scope), Space.Type), name, space);
      if (found.targets.length > 0) return found;
      doubts.push(found);
    } else if (scope.kind === 'namespace' || scope.kind === 'module') {
      // `namespace A.B` is two scopes, and its directives belong to the inner one.
      const own = scope.parent
        ? prefixesOf(CsField.namespace.of(scope)).filter(
            (each) => each.length > CsField.namespace.of(scope.parent!).length,
          )
        : [''];
      for (const namespace of own) {
        const usesDirectives = namespace === own[0] && !(isDirective && scope === start.parent);
        const found =
          (space & Space.Type ? typeIn(ev, file, namespace, name) : undefined) ??
          (usesDirectives ? imported(ev, scope, name, space, doubts) : undefined);
        if (found) return found;
      }
      levels.push(...own);
    }
  }
  // Namespaces come last, since asking whether one exists depends on every file in it.
  for (const outer of space & Space.Namespace ? levels : []) {
    const found = outer.startsWith('System') ? undefined : namespaceNamed(ev, qualify(outer, name));
    if (found) return found;
  }
  const doubt = doubts.find(({ outcome }) => outcome && (!isFailure(outcome) || outcome === 'receiver type unknown'));
  if (space & Space.Type) return outsideType(ev, name, space);
  return doubt ? withOutcome(LOCAL, doubt.outcome) : NAME_NOT_FOUND;
}
