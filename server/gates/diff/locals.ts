// The types and functions that a body declares for itself are no symbols, and their uses make no edges.
import type { Decl } from '../../graph/source-file.ts';
import { groupBy } from '../../model/collections.ts';
import { DeclFlag, isMemberKind, isTypeKind } from '../../model/kinds.ts';
import type { Shapes } from './shapes.ts';

const isFunction = ({ kind }: Decl): boolean => kind === 'function' || kind === 'method';

/** A key of a literal has the type of its value, and promises nothing. */
const isDeclared = (decl: Decl): boolean =>
  isFunction(decl) || isTypeKind(decl.kind) || (isMemberKind(decl.kind) && !(decl.flags & DeclFlag.Inferred));

function localsOf(symbol: Decl): Map<string, Decl[]> {
  const inside = [symbol];
  for (const decl of inside) for (const child of symbol.file.childrenOf(decl)) if (child.key === '') inside.push(child);
  const locals = inside.slice(1).filter((decl) => decl.name !== '' && isDeclared(decl));
  return groupBy(locals, ({ name }) => name);
}

/** The names that a symbol declares otherwise than it did, or no longer, and still uses. */
export function reshapedLocals(shapes: Shapes, before: Decl, after: Decl): string[] {
  const now = localsOf(after);
  const isKept = (was: Decl, is: Decl) =>
    isFunction(was) ? shapes.takesSameCalls(was, is) : shapes.compare(was, is) === 'same';
  return [...localsOf(before)].flatMap(([name, formers]) => {
    const namesakes = now.get(name) ?? [];
    const unmatched = [...namesakes];
    for (const was of formers) {
      const at = unmatched.findIndex((is) => isKept(was, is));
      if (at < 0) return shapes.countWord(after, name) > namesakes.length ? name : [];
      unmatched.splice(at, 1);
    }
    return [];
  });
}
