// Whether a value may have a type. References are left out of all types, so nothing is sure to fit, and a value that
// dereferences to what is wanted may.
import { SLICE, STD } from '../../../../workers/languages/rust/terms.ts';
import type { Holds } from '../../../graph/rulings.ts';
import type { SourceFile } from '../../../graph/source-file.ts';
import type { ExprId } from '../../../model/expr.ts';
import { unless } from '../../../resolve/checks/inspection.ts';
import type { Evaluator } from '../../../resolve/evaluator/evaluator.ts';
import { innerTypes, isModelled, isPrimitive, UNKNOWN, type Type } from '../../../resolve/evaluator/types.ts';
import { plain } from '../forms.ts';
import { derefChain } from '../impls.ts';

const INTEGER = /^[iu](8|16|32|64|128|size)$/;

export function typeOf(ev: Evaluator, file: SourceFile, value: ExprId): Type {
  const expr = file.facts.expr(value);
  const inner = (id: ExprId) => ev.memo.nested(() => typeOf(ev, file, id));
  if (expr.op === 'same' || expr.op === 'named') return inner(expr.of);
  if (expr.op === 'operator' && expr.name === 'scalar') return ev.types.primitive(expr.text);
  if (expr.op === 'operator' && expr.name === 'arithmetic') {
    // `2 * x` is whatever `x` makes of it.
    const left = inner(expr.args[0]!);
    return left.kind === 'primitive' && INTEGER.test(left.name) ? left : UNKNOWN;
  }
  if (expr.op === 'tuple') return ev.types.compound('tuple', expr.parts.map(inner));
  if (expr.op === 'operator' && expr.name === 'index' && !isScalar(inner(expr.args[1]!))) return UNKNOWN;
  if (expr.op === 'operator' && expr.name === 'try' && innerTypes(inner(expr.args[0]!))[0] === UNKNOWN) return UNKNOWN;
  const type = plain(ev, ev.type(file, value));
  const callee = expr.op === 'call' ? ev.bind(file, expr.callee).targets[0]?.decl : undefined;
  if (expr.op !== 'call' || !callee?.file.isModel) return type;
  if (/^(Some|Ok)$/.test(callee.name) && type.kind === 'named')
    return ev.types.declared('named', type.decl, type.args.with(0, inner(expr.args[0] ?? 0)));
  // The models give one signature to methods that are alike, and none to a result that is of no use to a look-up.
  if (type.kind === 'tuple' || /^(into|as_|to_|try_|borrow|deref|from)/.test(callee.name)) return UNKNOWN;
  return type.kind === 'named'
    ? ev.types.declared(
        'named',
        type.decl,
        type.args.map(() => UNKNOWN),
      )
    : type;
}

/** Types that one may be borrowed or cloned from the other are one. */
export function identify(type: Type): unknown {
  if (type.kind === 'tuple') return type.kind;
  if (isModelled(type, 'String') || isPrimitive(type, 'string')) return 'text';
  if (isModelled(type, 'Vec') || (type.kind === 'applied' && type.name === SLICE)) return SLICE;
  if (type.kind === 'primitive') return isPrimitive(type, STD, 'never', 'self') ? undefined : type.name;
  if (type.kind !== 'named' || !/^(struct|enum)$/.test(type.decl.kind)) return undefined;
  return type.decl.file.isOurs || /^(Option|Result)$/.test(type.decl.name) ? type.decl : undefined;
}

export const isScalar = (type: Type): boolean =>
  type.kind === 'primitive' && !/^(text|undefined)$/.test(String(identify(type)));

function differ(ev: Evaluator, a: Type, b: Type): boolean {
  const [ours, theirs] = [identify(a), identify(b)];
  if (ours === undefined || theirs === undefined) return false;
  const takes = (literal: unknown, other: unknown) =>
    (literal === '{integer}' && INTEGER.test(String(other))) || (literal === '{float}' && /^f\d+$/.test(String(other)));
  if (ours !== theirs) return !takes(ours, theirs) && !takes(theirs, ours);
  const [these, those] = [innerTypes(a), innerTypes(b)];
  if (a.kind === 'tuple' && these.length !== those.length) return true;
  return ev.memo.nested(() => these.some((each, at) => coercible(ev, each, those[at] ?? UNKNOWN) === 'no'));
}

export function coercible(ev: Evaluator, value: Type, wanted: Type): Holds {
  const [from, to] = [plain(ev, value), plain(ev, wanted)];
  const chain = from.kind === 'named' && from.decl.file.isOurs ? derefChain(ev, from) : [from];
  // A place is known by the type of what holds it, where it is written as `*place`.
  const places = to.kind === 'named' && to.decl.file.isOurs ? derefChain(ev, to) : [to];
  // A derive from another crate may add a `Deref`.
  const mayDeref = [from, to].some(
    (each) => each.kind === 'named' && each.decl.annotations.some((a) => /Deref/.test(JSON.stringify(a))),
  );
  return unless(!mayDeref && chain.every((each) => places.every((place) => differ(ev, each, place))));
}
