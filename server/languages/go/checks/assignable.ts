// Go's rules of assignability, for the types that are known for sure.
import { DeclFlag } from '../../../model/kinds.ts';
import { Form, GoFlag, NIL, Operator } from '../../../../workers/languages/go/terms.ts';
import type { Holds } from '../../../graph/rulings.ts';
import type { Decl, SourceFile } from '../../../graph/source-file.ts';
import type { ExprId } from '../../../model/expr.ts';
import { isSame } from '../../../resolve/checks/inheritance.ts';
import { all, unless } from '../../../resolve/checks/inspection.ts';
import type { Evaluator } from '../../../resolve/evaluator/evaluator.ts';
import { expand } from '../../../resolve/evaluator/generics.ts';
import { isPrimitive, type Type } from '../../../resolve/evaluator/types.ts';
import { isConstant } from '../constants.ts';
import { FOREIGN, isDistinct, isForm, isInterface, pointee, underlying } from '../forms.ts';
import { methodSetOf, partsOf, satisfies } from '../method-sets.ts';

/** The value of the primitive that an untyped constant has. */
export const UNTYPED = 'untyped';

export const isUntyped = (type: Type): boolean => type.kind === 'primitive' && type.value === UNTYPED;

export function typeOf(ev: Evaluator, file: SourceFile, value: ExprId): Type {
  const type = ev.type(file, value);
  if (type.kind !== 'primitive' || type.name === NIL || type.name === 'package') return type;
  const expr = file.facts.expr(value);
  // In `x.(int)` nothing tells the type from a literal, which errs towards "maybe".
  const isTable = expr.op === 'operator' && expr.name === Operator.Index;
  return ev.types.primitive(type.name, !isTable && isConstant(ev, file, value) ? UNTYPED : '');
}

/** `number`, `string` or `bool`, for a type that is one at bottom. */
export function classOf(ev: Evaluator, type: Type): string | undefined {
  const core = type.kind === 'parameter' ? type : underlying(ev, type);
  if (core.kind !== 'primitive') return undefined;
  return /^(u?int|float|complex)/.test(core.name)
    ? 'number'
    : /^(string|bool)$/.test(core.name)
      ? core.name
      : undefined;
}

export function identify(type: Type): unknown {
  if (type.kind === 'named') return type.decl;
  if (type.kind === 'tuple' || type.kind === 'function') return type.kind;
  if (type.kind === 'applied') return type.name === FOREIGN ? undefined : type.name;
  return type.kind === 'primitive' && !isPrimitive(type, 'builtin', 'package') ? type.name : undefined;
}

function identical(ev: Evaluator, a: Type, b: Type): Holds {
  if (a.kind === 'function' && b.kind === 'function') {
    const [ours, theirs] = [partsOf(ev, a), partsOf(ev, b)];
    if (a.generic || b.generic) return 'maybe';
    return unless(
      ours.length !== theirs.length || ours.some((each, at) => isSame(ev, identify, each, theirs[at]!) === 'no'),
    );
  }
  // The lengths of arrays and the directions of channels are not known.
  return all([isSame(ev, identify, a, b), a.kind === 'applied' && a.name !== Form.Pointer ? 'maybe' : 'yes']);
}

/** The methods of an interface that a type lacks, or has in another form; undefined if that cannot be told. */
export function unmet(ev: Evaluator, from: Type, to: Type): { wanted: Decl; offered?: Decl }[] | undefined {
  const [offered, wanted] = [methodSetOf(ev, from), methodSetOf(ev, to)];
  if (offered.isOpen || wanted.isConstraint || identify(pointee(ev, from)) === undefined) return undefined;
  return [...wanted.methods].flatMap(([name, targets]) => {
    // What a package does not export may not have been read.
    if (targets.some(({ decl }) => !decl.file.isOurs && !(decl.flags & DeclFlag.Exported))) return [];
    const own = offered.methods.get(name)?.map(({ decl }) => decl) ?? [];
    const needsPointer = ({ flags, qualifier }: Decl) =>
      flags & GoFlag.PointerReceiver && from.kind === 'named' && from.decl.name === qualifier;
    const one = { ...wanted, methods: new Map([[name, targets]]) };
    const isMet = satisfies(ev, offered, one, true) && !own.every(needsPointer);
    return isMet ? [] : { wanted: targets[0]!.decl, offered: own[0] };
  });
}

export function assignable(ev: Evaluator, value: Type, wanted: Type): Holds {
  const [from, to] = [expand(ev, value), expand(ev, wanted)];
  if (from.kind === 'tuple' || isPrimitive(from, 'void')) return 'no';
  if (isPrimitive(to, 'any')) return 'yes';
  if (identify(from) === undefined || identify(to) === undefined) return 'maybe';
  const core = underlying(ev, to);
  if (identify(core) === undefined) return 'maybe';
  if (isPrimitive(from, NIL)) return unless(classOf(ev, to) || (core.kind === 'named' && core.decl.kind === 'struct'));
  if (isPrimitive(core, 'any')) return 'yes';
  if (isInterface(core)) return from === to ? 'yes' : unless(unmet(ev, from, core)?.length);
  if (isUntyped(from)) {
    if (classOf(ev, from) !== classOf(ev, to)) return 'no';
    // A number may be too large, or a fraction.
    return classOf(ev, to) !== 'number' || identify(from) === identify(to) ? 'yes' : 'maybe';
  }
  const isNamed = (type: Type) => type.kind === 'named' || type.kind === 'primitive';
  if (isNamed(from) === isNamed(to)) return identical(ev, from, to);
  const [a, b] = [from, to].map((type) => (isDistinct(type) ? underlying(ev, type) : type));
  return identical(ev, a!, b!);
}

/** Whether `len`, `range` and indexing are sure not to take it. */
export function isScalar(ev: Evaluator, type: Type): boolean {
  const core = type.kind === 'parameter' ? type : underlying(ev, type);
  const target = isForm(core, Form.Pointer) ? underlying(ev, core.args[0]!) : undefined;
  if (target) return identify(target) !== undefined && !isForm(target, Form.Array);
  return /^(number|bool)$/.test(classOf(ev, type) ?? '') || (core.kind === 'named' && core.decl.kind === 'struct');
}

export const keyOf = (ev: Evaluator, type: Type): Type | undefined => {
  const core = underlying(ev, type);
  return isForm(core, Form.Map) ? core.args[0] : undefined;
};
