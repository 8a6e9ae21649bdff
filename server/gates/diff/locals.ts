// The types and functions that a body declares for itself are no symbols, and their uses make no edges.
import type { Decl } from '../../graph/source-file.ts';
import { groupBy } from '../../model/collections.ts';
import { NO_EXPR } from '../../model/expr.ts';
import { DeclFlag, isMemberKind, isTypeKind, ParameterFlag } from '../../model/kinds.ts';
import { DeclField, isOwner } from '../../model/declaration.ts';
import type { Shapes } from './shapes.ts';

const isFunction = ({ kind }: Decl): boolean => kind === 'function' || kind === 'method';

/** A key of a literal has the type of its value, and promises nothing. */
const isDeclared = (decl: Decl): boolean =>
  isFunction(decl) || isTypeKind(decl.kind) || (isMemberKind(decl.kind) && !(decl.flags & DeclFlag.Inferred));

/** A method of a literal has to fit whatever type is expected of that. */
export const fillsLiteral = (decl: Decl): boolean =>
  isFunction(decl) && decl.parent?.kind === 'shape' && DeclField.expected.of(decl.parent) !== NO_EXPR;

function declsIn(symbol: Decl): Decl[] {
  const inside = [symbol];
  for (const decl of inside) for (const child of symbol.file.childrenOf(decl)) if (!isOwner(child)) inside.push(child);
  return inside.slice(1);
}

const localsOf = (symbol: Decl): Map<string, Decl[]> =>
  groupBy(
    declsIn(symbol).filter((decl) => decl.name !== '' && isDeclared(decl)),
    ({ name }) => name,
  );

/** The function literals that state the type of a parameter. They have no names, so each goes by its first parameter's. */
function literalsOf(symbol: Decl): Map<string, Decl[]> {
  const { file } = symbol;
  const isTyped = (decl: Decl) =>
    file.parametersOf(decl).some(({ flags, type }) => type !== NO_EXPR && !(flags & ParameterFlag.Contextual));
  const literals = declsIn(symbol).filter((decl) => decl.name === '' && isFunction(decl) && isTyped(decl));
  return groupBy(literals, (decl) => file.parametersOf(decl)[0]!.name);
}

/** Whether one that takes other calls stands in place of one of them. A local, or the symbol's result, may hold it. */
export function retypesLiteral(shapes: Shapes, before: Decl, after: Decl): boolean {
  const now = literalsOf(after);
  return [...literalsOf(before)].some(([name, formers]) => {
    const unmatched = [...(now.get(name) ?? [])];
    let isLost = false;
    for (const was of formers) {
      const at = unmatched.findIndex((is) => shapes.takesSameCalls(was, is));
      if (at < 0) isLost = true;
      else unmatched.splice(at, 1);
    }
    return isLost && unmatched.length > 0;
  });
}

/** The names that a symbol declares otherwise than it did, or no longer, and still uses or hands over. */
export function reshapedLocals(shapes: Shapes, before: Decl, after: Decl): string[] {
  const now = localsOf(after);
  const isKept = (was: Decl, is: Decl) =>
    isFunction(was) ? shapes.takesSameCalls(was, is) : shapes.compare(was, is) === 'same';
  const locals = localsOf(before);
  // One method of a literal that goes while another comes may have been renamed.
  const gainsMethod = [...now].some(
    ([name, decls]) => decls.length > (locals.get(name)?.length ?? 0) && decls.some(fillsLiteral),
  );
  return [...locals].flatMap(([name, formers]) => {
    const namesakes = now.get(name) ?? [];
    const unmatched = [...namesakes];
    for (const was of formers) {
      const at = unmatched.findIndex((is) => isKept(was, is));
      // A literal's method may have to fit a type that the facts do not name, as in an argument of a generic call.
      const isMethod = isFunction(was) && was.parent?.kind === 'shape';
      const mustFit =
        (isMethod && namesakes.length > 0) || (fillsLiteral(was) && (namesakes.length > 0 || gainsMethod));
      if (at < 0) return mustFit || shapes.countWord(after, name) > namesakes.length ? name : [];
      unmatched.splice(at, 1);
    }
    return [];
  });
}
