// Go's own operations on types: indexing, ranging, dereferencing, and the parts of composite literals.
import { isConstant } from './constants.ts';
import type { SourceFile } from '../../graph/source-file.ts';
import { flatMap } from '../../model/collections.ts';
import type { ExprId, ExprOf } from '../../model/expr.ts';
import { Form, isExportedName, Operator } from '../../../workers/languages/go/terms.ts';
import {
  bound,
  LOCAL,
  NAME_NOT_FOUND,
  RECEIVER_UNKNOWN,
  withType,
  type Binding,
} from '../../resolve/evaluator/binding.ts';
import { declaredType, typeOfBinding } from '../../resolve/evaluator/declarations.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { applyArguments, envOf, expand, ownParameters, substitute } from '../../resolve/evaluator/generics.ts';
import { contextualSignature, parameterAt } from '../../resolve/evaluator/signatures.ts';
import { alternatives, isDeclared, UNKNOWN, type Type } from '../../resolve/evaluator/types.ts';
import { isObject } from '../../resolve/kit/fit.ts';
import { denoted, fieldAt } from '../../resolve/kit/members.ts';
import { eachVariant, FOREIGN, isForm, pointee, underlying } from './forms.ts';
import { outside } from './packages.ts';
import { asForeign, bindMembers, declaredIn } from './selectors.ts';

/** The underlying type, through one pointer: an array's, or the one that a nested literal leaves out. */
function contentOf(ev: Evaluator, type: Type): Type {
  return eachVariant(ev, underlying(ev, type), (each) =>
    isForm(each, Form.Pointer) ? underlying(ev, pointee(ev, each)) : each,
  );
}

export function elementOf(ev: Evaluator, list: Type): Type {
  return eachVariant(ev, contentOf(ev, list), (type) => {
    if (type.kind === 'applied') return type.name === FOREIGN ? UNKNOWN : type.args.at(-1)!;
    if (type.kind === 'primitive') return ev.types.primitive('uint8');
    return type.kind === 'external' ? type : UNKNOWN;
  });
}

function ranged(ev: Evaluator, operand: Type, position: number): Type {
  return eachVariant(ev, contentOf(ev, operand), (type) => {
    if (type.kind === 'function') {
      const iterator = contextualSignature(ev, type);
      const body = iterator && contextualSignature(ev, parameterAt(ev, iterator, 0));
      return body ? parameterAt(ev, body, position) : UNKNOWN;
    }
    if (type.kind === 'primitive')
      return type.name === 'string' ? ev.types.primitive(position === 0 ? 'int' : 'int32') : operand;
    if (type.kind !== 'applied' || type.name === FOREIGN) return type.kind === 'external' ? type : UNKNOWN;
    if (type.name === Form.Map || type.name === Form.Channel) return type.args[position] ?? UNKNOWN;
    return position === 0 ? ev.types.primitive('int') : type.args[0]!;
  });
}

function instantiate(ev: Evaluator, generic: Type, args: readonly Type[]): Type {
  return eachVariant(ev, generic, (type) =>
    type.kind === 'external' ? ev.types.applied(FOREIGN, [type, ...args]) : applyArguments(ev, type, args),
  );
}

function index(ev: Evaluator, file: SourceFile, { args: [of, ...indices] }: ExprOf<'operator'>): Type {
  const args = () => ev.typesOf(file, indices).map((each) => denoted(ev, each));
  return eachVariant(ev, ev.type(file, of!), (type) => {
    // An external name with a type of the repository in brackets is generic, and no table.
    const isGeneric =
      type.kind === 'static' ||
      type.kind === 'function' ||
      (type.kind === 'external' &&
        ev
          .typesOf(file, indices)
          .some((each) => each.kind !== 'primitive' && each.kind !== 'named' && each.kind !== 'external'));
    return isGeneric ? instantiate(ev, type, args()) : elementOf(ev, type);
  });
}

/** Whether an expression such as `T` or `**[]T` is a type. What is starred and is no pointer has to be one. */
export function namesType(ev: Evaluator, file: SourceFile, id: ExprId, isStarred = false): boolean {
  const expr = file.facts.expr(id);
  if (expr.op === 'operator' && expr.name === Operator.Star)
    return ev.memo.nested(() => namesType(ev, file, expr.args[0]!, true));
  const isType = (type: Type) =>
    type.kind === 'static' ||
    (isStarred && type.kind !== 'unknown' && type.kind !== 'external' && !isForm(underlying(ev, type), Form.Pointer));
  return expr.op === 'declaration' || alternatives(ev.type(file, id)).some(isType);
}

function star(ev: Evaluator, file: SourceFile, id: ExprId): Type {
  const operand = ev.type(file, id);
  if (namesType(ev, file, id, true)) return ev.types.applied(Form.Pointer, [denoted(ev, operand)]);
  return eachVariant(ev, underlying(ev, operand), (type) => pointee(ev, type));
}

function key(ev: Evaluator, file: SourceFile, { args: [literal, otherwise], text }: ExprOf<'operator'>): Binding {
  const types = alternatives(contentOf(ev, ev.type(file, literal!)));
  const structs = types.filter(isObject);
  if (structs.length > 0) {
    const fields = flatMap(structs, (each) => declaredIn(ev, file, each, text)).filter(
      ({ decl }) => decl.kind === 'field',
    );
    // Elsewhere a key may name no member. Here that is an error, and this outcome keeps it one.
    return fields.length > 0 ? bindMembers(ev, file, fields) : (asForeign(ev, structs[0]!, text) ?? NAME_NOT_FOUND);
  }
  const [type = UNKNOWN] = types;
  const owner = isForm(type, FOREIGN) ? type.args[0]! : type;
  if (owner.kind === 'applied') return ev.bind(file, otherwise!);
  if (owner.kind !== 'external') return RECEIVER_UNKNOWN;
  // Another module's type may be a struct or a map, but a field of it would have to be exported.
  const named = ev.bind(file, otherwise!);
  if (!isExportedName(text) && owner.package !== 'C') return named;
  const couldBeMeant = named.targets.some(({ decl }) => decl.kind === 'constant' || decl.kind === 'variable');
  return couldBeMeant ? RECEIVER_UNKNOWN : outside(ev.types.external(owner.package, text));
}

function slot(ev: Evaluator, file: SourceFile, literal: Type, text: string): Type {
  return eachVariant(ev, contentOf(ev, literal), (type) => {
    if (!isObject(type)) return elementOf(ev, type);
    if (!/^\d/.test(text)) return typeOfBinding(ev, bound(declaredIn(ev, file, type, text)));
    return fieldAt(ev, type, Number(text));
  });
}

function constraint(ev: Evaluator, receiver: Type, position: number): Type {
  const [type] = alternatives(receiver);
  const parameter = type && isDeclared(type) && ownParameters(type.decl)[position];
  return parameter ? substitute(ev, declaredType(ev, parameter), envOf(type)) : UNKNOWN;
}

function resultOf(ev: Evaluator, file: SourceFile, expr: ExprOf<'operator'>): Type {
  const operand = ev.type(file, expr.args[0]!);
  switch (expr.name) {
    case Operator.Star:
      return star(ev, file, expr.args[0]!);
    case Operator.Index:
      return index(ev, file, expr);
    case Operator.Instantiate:
      return instantiate(ev, operand, ev.typesOf(file, expr.args.slice(1)));
    case Operator.Slice: {
      const content = contentOf(ev, operand);
      return isForm(content, Form.Array) ? ev.types.applied(Form.Slice, content.args) : operand;
    }
    case Operator.Range:
      return ranged(ev, operand, Number(expr.text));
    case Operator.Slot:
      return slot(ev, file, operand, expr.text);
    case Operator.Constraint:
      return constraint(ev, operand, Number(expr.text));
    default: {
      // An untyped constant takes the type of the other operand.
      const { kind } = expand(ev, operand);
      const other =
        kind === 'primitive' || kind === 'external' || kind === 'unknown' ? ev.type(file, expr.args[1]!) : operand;
      if (other.kind !== 'primitive') return other;
      const [left, right] = expr.args.map((each) => kind === 'primitive' && isConstant(ev, file, each));
      return left && (!right || other.name === 'float64') ? other : operand;
    }
  }
}

export function operator(ev: Evaluator, file: SourceFile, expr: ExprOf<'operator'>): Binding {
  if (expr.name === Operator.Key) return key(ev, file, expr);
  const type = () => resultOf(ev, file, expr);
  // The site of `f[int](x)` or `table[key](x)` is on the name.
  return withType(expr.name === Operator.Index ? ev.bind(file, expr.args[0]!) : LOCAL, type);
}
