// Which method stands in front of which. That may hold only in a class that mixes in the first.
import { RbFlag, Side } from '../../../workers/languages/ruby/terms.ts';
import type { Decl, SourceFile } from '../../graph/source-file.ts';
import { flatMap } from '../../model/collections.ts';
import { NO_EXPR } from '../../model/expr.ts';
import { DeclFlag } from '../../model/kinds.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import type { Relation } from '../../resolve/rules.ts';
import { after, firstIn } from './methods.ts';
import { ancestry, holderOf, isUnlisted, mixedBy, mixture, pathIn } from './ancestry.ts';
import { libraryOf, OBJECT, partsAt } from './constants.ts';
import { CONCRETE } from './standard.ts';
import { hiddenInGroup } from './groups.ts';

const isMethod = ({ flags, kind }: Decl): boolean => (flags & DeclFlag.Virtual) !== 0 && kind !== 'test';

/** Whatever is defined at the top level is behind every class, and is seldom meant to be. */
const hiddenBy = (ev: Evaluator, holders: readonly string[], name: string): Decl[] =>
  flatMap(firstIn(ev, holders, name)?.targets ?? [], ({ decl }) => (decl.kind === 'function' ? [] : decl));

/** A method in a library's own class may replace one that the library calls. */
function isPatch(ev: Evaluator, method: Decl): boolean {
  const path = pathIn(holderOf(ev, method));
  const isOwn = path === OBJECT || CONCRETE.has(path) || partsAt(ev, path).some(({ bases }) => bases.length > 0);
  return !isOwn && !method.file.isTest && libraryOf(ev, path) !== undefined;
}

function overridden(ev: Evaluator, method: Decl): readonly Decl[] {
  const { parent, name } = method;
  if (parent!.flags & RbFlag.Group) return hiddenInGroup(ev, parent!, name);
  const holder = holderOf(ev, method);
  return isUnlisted(holder) ? [] : hiddenBy(ev, after(ancestry(ev, holder), holder), name);
}

function* throughMixin(ev: Evaluator, mixin: Decl): Iterable<Relation> {
  const holders = ancestry(ev, holderOf(ev, mixin));
  const brought = mixture(ev, mixedBy(ev, mixin) + Side.Instance);
  for (const holder of brought.filter((each) => holders.includes(each))) {
    const rest = after(holders, holder).filter((each) => !brought.includes(each));
    for (const from of flatMap(partsAt(ev, pathIn(holder)), (part) => ev.view.children(part))) {
      if (!isMethod(from) || from.flags & DeclFlag.Static) continue;
      for (const to of hiddenBy(ev, rest, from.name))
        yield { at: mixin.parent!.key ? mixin.parent! : mixin.file.module, from, kind: 'overrides', to };
    }
  }
}

export function* overrides(ev: Evaluator, file: SourceFile): Iterable<Relation> {
  for (const decl of file.decls) {
    if (isMethod(decl)) {
      for (const to of overridden(ev, decl)) yield { at: decl, kind: 'overrides', to };
      if (isPatch(ev, decl)) yield { at: decl, from: file.module, kind: 'references', to: decl };
    } else if (decl.kind === 'wildcard' && decl.type !== NO_EXPR && !isUnlisted(holderOf(ev, decl)))
      yield* throughMixin(ev, decl);
  }
}
