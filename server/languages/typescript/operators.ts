// The operations that the extractor leaves for resolution to evaluate.
import type { Decl, SourceFile } from '../../graph/source-file.ts';
import type { ExprOf } from '../../model/expr.ts';
import { Space } from '../../model/kinds.ts';
import { EXPORT_ASSIGNMENT } from '../../../workers/languages/typescript/terms.ts';
import { lazilyTyped, withType, type Binding } from '../../resolve/evaluator/binding.ts';
import { typeOfBinding } from '../../resolve/evaluator/declarations.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { expand } from '../../resolve/evaluator/generics.ts';
import { isDeclared, isPrimitive, NEVER, UNKNOWN, type Type } from '../../resolve/evaluator/types.ts';
import { Verdict } from '../../resolve/kit/fit.ts';
import { acceptsArgument } from './assignable.ts';
import { eventOf, listenedEvent } from './components.ts';
import { contextOf, expectedBeside, expectedRest, expectedThis, receiverIn } from './context.ts';
import { filledMembers, namedKey, replaced } from './fills.ts';
import { heldValue } from './held.ts';
import { awaited, itemOf, tupleParts } from './lists.ts';
import { indexed } from './mapped.ts';
import { instanceOf, instantiate } from './members.ts';
import { narrow } from './narrowing.ts';
import { assignedExport, isExport } from './scopes.ts';
import { host, standard } from './standard.ts';
import { template } from './strings.ts';
import { filterCases, isNullish } from './unions.ts';

type Operator = ExprOf<'operator'>;

/** The type that a mutable variable gets from its initializer. */
function widen(ev: Evaluator, type: Type): Type {
  if (type.kind === 'tuple') return standard(ev, 'Array', type.parts.length > 0 ? itemOf(ev, type) : UNKNOWN);
  return type.kind === 'primitive'
    ? isNullish(type) || type === NEVER
      ? UNKNOWN
      : ev.types.primitive(type.name)
    : type;
}

/** `a ?? b`, `a || b` and a default value. A fallback that is of the same type adds nothing. */
function withFallback(ev: Evaluator, type: Type, fallback: Type): Type {
  const present = filterCases(ev, type, (each) => !isNullish(each) && each !== ev.types.primitive('boolean', 'false'));
  const isEmpty = fallback.kind === 'tuple' && fallback.parts.length === 0;
  const isCovered =
    isEmpty || (fallback.kind !== 'primitive' && acceptsArgument(ev, fallback, present) === Verdict.Yes);
  return isCovered && present !== NEVER ? present : ev.types.union([present, fallback]);
}

function typeOf(ev: Evaluator, file: SourceFile, expr: Operator): Type {
  const { name, args, text } = expr;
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
    case 'returned': {
      const generator = expand(ev, arg(0));
      return (isDeclared(generator) && generator.args[1]) || UNKNOWN;
    }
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
      return expectedRest(ev, arg(0), Number(text));
    case 'widen':
      return widen(ev, arg(0));
    case 'plus':
      return types.primitive(isPrimitive(arg(0), 'number') && isPrimitive(arg(1), 'number') ? 'number' : 'string');
    case 'default':
      return withFallback(ev, arg(0), arg(1));
    case 'this':
      return expectedThis(ev, arg(0));
    case 'receiver':
      return receiverIn(ev, file, expr);
    case 'template':
      return template(ev, ev.typesOf(file, args));
    case 'beside':
      return expectedBeside(ev, file, expr);
    case 'host':
      return host(ev, text);
    case 'or':
      return arg(0) === UNKNOWN ? arg(1) : arg(0);
    case 'guard':
      return arg(1) === arg(2) ? arg(0) : types.applied('is', [arg(1), types.primitive('string', '0')]);
    default:
      return arg(0);
  }
}

/** What `module.exports` is: the module, or the value that was assigned, with what was added to it afterwards. */
function required(ev: Evaluator, found: Binding): Binding {
  const module = found.targets[0]?.decl;
  const assigned = module && assignedExport(ev, module);
  if (!assigned) return found;
  const isAdded = (decl: Decl) => isExport(decl) && decl.space & Space.Value && decl.name !== EXPORT_ASSIGNMENT;
  if (!ev.view.children(module).some(isAdded)) return assigned;
  return withType(assigned, () =>
    ev.types.compound(
      'intersection',
      [assigned, found].map((each) => typeOfBinding(ev, each)),
    ),
  );
}

export function operator(ev: Evaluator, file: SourceFile, expr: Operator): Binding {
  const { name, args } = expr;
  const subject = () => ev.bind(file, args[0]!);
  if (name === 'fills' || name === 'spreads') return filledMembers(ev, file, expr);
  if (name === 'names') return namedKey(ev, file, expr);
  if (name === 'replaces') return replaced(ev, file, expr);
  if (name === 'require') return required(ev, subject());
  if (name === 'event') return eventOf(ev, ev.type(file, args[0]!), expr.text);
  if (name === 'listener') return listenedEvent(ev, ev.type(file, args[0]!), expr.text);
  if (name === 'otherwise') {
    const other = subject().targets.length === 0 && ev.bind(file, args[1]!);
    return other && (other.targets.length > 0 || other.external) ? other : subject();
  }
  // These name the same thing as their operand does, with another type.
  if (name.includes(' ')) return withType(subject(), () => narrow(ev, file, expr));
  if (name === 'either') return withType(subject(), () => ev.types.union(ev.typesOf(file, args)));
  if (name === 'unwrap') return withType(subject(), () => heldValue(ev, ev.type(file, args[0]!), expr.text));
  if (name === 'class-of') {
    const type = (): Type => {
      const instance = ev.type(file, args[0]!);
      return instance.kind === 'named' && instance.decl.kind === 'class'
        ? ev.types.declared('static', instance.decl, instance.args)
        : ev.type(file, args[1]!);
    };
    return withType(ev.bind(file, args[1]!), type);
  }
  return lazilyTyped(() => typeOf(ev, file, expr));
}
