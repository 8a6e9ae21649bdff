// The operations that the extractor leaves for resolution to evaluate.
import type { SourceFile } from '../../../graph/source-file.ts';
import type { ExprOf } from '../../../model/expr.ts';
import { ParameterFlag } from '../../../model/kinds.ts';
import { MEMBER_NOT_FOUND, type Binding } from '../../binding.ts';
import { declaredType, typeOfBinding } from '../../declarations.ts';
import type { Evaluator } from '../../evaluator.ts';
import { apparent, expand } from '../../generics.ts';
import { findMember } from '../../members.ts';
import { contextualSignature, parametersOf, parameterType } from '../../signatures.ts';
import { NEVER, UNKNOWN, type Type } from '../../types.ts';
import { assignable, Verdict } from './assignable.ts';
import { HELD_VALUE } from './components.ts';
import { awaited, itemOf, tupleParts } from './lists.ts';
import { indexed } from './mapped.ts';
import { instanceOf, instantiate, UNTYPED } from './members.ts';
import { narrow } from './narrowing.ts';
import { assignedExport } from './scopes.ts';
import { standard } from './standard.ts';
import { casesOf, filterCases, isLiteral, isNullish, isPrimitive } from './unions.ts';

type Operator = ExprOf<'operator'>;

/** The cases of an expected type that the constant members of a literal, such as its `kind`, do not rule out. */
function contextOf(ev: Evaluator, expected: Type, literal: Type): Type {
  const type = apparent(ev, expected);
  if (isPrimitive(type, 'any', 'unknown', 'object', UNTYPED)) return ev.types.primitive(UNTYPED);
  const objects = filterCases(ev, type, (each) => each.kind !== 'primitive');
  if (literal.kind !== 'shape' || casesOf(ev, objects).length < 2) return objects === NEVER ? type : objects;
  let remaining = objects;
  for (const field of ev.view.children(literal.decl)) {
    const { op } = field.file.facts.expr(field.type);
    const value =
      field.kind === 'field' && /^(primitive|member|name)$/.test(op) ? expand(ev, declaredType(ev, field)) : UNKNOWN;
    if (!isLiteral(value) && !isNullish(value)) continue;
    const kept = filterCases(ev, remaining, (each) => {
      const found = findMember(ev, each, field.name);
      return (
        found !== MEMBER_NOT_FOUND &&
        (isPrimitive(value, 'undefined') || assignable(ev, value, typeOfBinding(ev, found)) !== Verdict.No)
      );
    });
    if (kept !== NEVER) remaining = kept;
  }
  return remaining;
}

/** The list that a rest parameter takes, from the function type that is expected. */
function restParameters(ev: Evaluator, expected: Type, from: number): Type {
  const signature = contextualSignature(ev, expected);
  if (!signature) return UNKNOWN;
  const all = parametersOf(signature).map((each) => {
    const type = parameterType(ev, signature, each);
    return each.flags & ParameterFlag.Packed ? ev.types.applied('...', [type]) : type;
  });
  return ev.types.compound('tuple', all.slice(Math.min(from, all.length - 1)));
}

/** The type that a mutable variable gets from its initializer. */
function widen(ev: Evaluator, type: Type): Type {
  if (type.kind === 'tuple') return standard(ev, 'Array', type.parts.length > 0 ? itemOf(ev, type) : UNKNOWN);
  return type.kind === 'primitive' ? (isNullish(type) ? UNKNOWN : ev.types.primitive(type.name)) : type;
}

function typeOf(ev: Evaluator, file: SourceFile, { name, args, text }: Operator): Type {
  const { types } = ev;
  const arg = (index: number) => ev.type(file, args[index] ?? 0);
  switch (name) {
    case 'standard':
      return standard(ev, text, ...ev.typesOf(file, args));
    case 'instantiate':
      return instantiate(ev, arg(0), ev.typesOf(file, args.slice(1)));
    case 'instance':
      return instanceOf(ev, arg(0), ev.typesOf(file, args.slice(1)));
    case 'import':
      return standard(ev, 'Promise', arg(0));
    case 'await':
      return awaited(ev, arg(0));
    case 'item':
      return itemOf(ev, arg(0), text === '' ? undefined : Number(text));
    case 'slice': {
      const list = expand(ev, arg(0));
      return list.kind === 'tuple' ? types.compound('tuple', tupleParts(ev, list.parts).slice(Number(text))) : list;
    }
    case 'index':
      return arg(0).kind === 'parameter' && arg(1).kind === 'parameter'
        ? types.applied(name, [arg(0), arg(1)])
        : indexed(ev, arg(0), arg(1));
    case 'context':
      return contextOf(ev, arg(0), arg(1));
    case 'parameters':
      return restParameters(ev, arg(0), Number(text));
    case 'widen':
      return widen(ev, arg(0));
    case 'plus':
      return types.primitive(isPrimitive(arg(0), 'number') && isPrimitive(arg(1), 'number') ? 'number' : 'string');
    case 'default':
      return types.union([
        filterCases(ev, arg(0), (each) => !isNullish(each) && each !== types.primitive('boolean', 'false')),
        arg(1),
      ]);
    case 'or':
      return arg(0) === UNKNOWN || isPrimitive(arg(0), UNTYPED) ? arg(1) : arg(0);
    case 'guard':
      return arg(1) === arg(2) ? arg(0) : types.applied('is', [arg(1), types.primitive('string', '0')]);
    default:
      return arg(0);
  }
}

export function operator(ev: Evaluator, file: SourceFile, expr: Operator): Binding {
  const { name, args } = expr;
  const subject = () => ev.bind(file, args[0]!);
  if (name === 'require') {
    const module = subject().targets[0]?.decl;
    return (module && assignedExport(ev, module)) ?? subject();
  }
  // These name the same thing as their operand does, with another type.
  if (name.includes(' ')) return { ...subject(), type: () => narrow(ev, file, expr) };
  if (name === 'either') return { ...subject(), type: () => ev.types.union(ev.typesOf(file, args)) };
  if (name === 'unwrap') {
    const type = (): Type => {
      const held = findMember(ev, ev.type(file, args[0]!), HELD_VALUE);
      return held.targets.length > 0 ? typeOfBinding(ev, held) : ev.type(file, args[0]!);
    };
    return { ...subject(), type };
  }
  if (name === 'class-of') {
    const type = (): Type => {
      const instance = ev.type(file, args[0]!);
      return instance.kind === 'named' && instance.decl.kind === 'class'
        ? ev.types.declared('static', instance.decl, instance.args)
        : ev.type(file, args[1]!);
    };
    return { ...ev.bind(file, args[1]!), type };
  }
  return { targets: [], outcome: 'local', type: () => typeOf(ev, file, expr) };
}
