// The types of the expressions that are Kotlin's own.
import type { SourceFile } from '../../graph/source-file.ts';
import type { ExprOf } from '../../model/expr.ts';
import { isFailure } from '../../model/kinds.ts';
import { Meaning, Operator as JavaOperator } from '../../../workers/languages/java/terms.ts';
import { KotlinFlag, LITERAL, Operator } from '../../../workers/languages/kotlin/terms.ts';
import {
  bound,
  LOCAL,
  MEMBER_NOT_FOUND,
  RECEIVER_UNKNOWN,
  targetOf,
  typed,
  withType,
  type Binding,
} from '../../resolve/evaluator/binding.ts';
import { chooseOverload } from '../../resolve/evaluator/calls.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { parametersOf } from '../../resolve/evaluator/signatures.ts';
import { isPrimitive, UNKNOWN, type Type } from '../../resolve/evaluator/types.ts';
import { basesOf } from '../../resolve/kit/members.ts';
import { boxed, builtinName, langType, NUMBERS, unboxed } from '../java/forms.ts';
import { queriedProperty } from '../java/spring.ts';
import { invokedValue, openCall, tuple, via } from './callees.ts';
import {
  common,
  functionType,
  isKotlin,
  modelType,
  narrowed,
  qualifierOf,
  shapeOf,
  valueOf,
  writtenType,
} from './forms.ts';
import { scopeOfSelf } from './names.ts';
import { reference } from './references.ts';

type Operation = ExprOf<'operator'>;

/** Numbers, Booleans and strings have their operators built in. */
function builtIn(ev: Evaluator, name: string, [left, right]: readonly Type[]): Type | undefined {
  if (name === 'plus' && builtinName(boxed(ev, left!)) === 'String') return langType(ev, 'String');
  const [a, b] = [unboxed(left!), right ? unboxed(right) : 'int'];
  if (!a || !b || name.startsWith('range')) return undefined;
  if (left!.kind === 'primitive' && left!.value === LITERAL && (!right || right === left)) return left;
  if (a === 'boolean' || name === 'inc' || name === 'dec' || (a === 'char' && b !== 'char'))
    return ev.types.primitive(a);
  return ev.types.primitive(NUMBERS.findLast((each) => each === 'int' || each === a || each === b)!);
}

function arithmetic(ev: Evaluator, file: SourceFile, { args: [call, ...operands], text }: Operation): Binding {
  const type = builtIn(ev, text, ev.typesOf(file, operands));
  return type ? typed(type, 'builtin') : withType(ev.bind(file, call!), () => ev.type(file, call!));
}

/** The name of an argument is a use of a property only where the parameter declares that. */
function keyword(ev: Evaluator, file: SourceFile, { args: [id], text }: Operation): Binding {
  const all = chooseOverload(ev, file, id!).pairings.map(({ signature }) => signature);
  const signature =
    all.find((each) => parametersOf(each).some(({ name }) => name === text)) ??
    all.find(({ decl }) => decl?.file.isOurs) ??
    all[0];
  const { decl, result } = signature ?? {};
  const isElement =
    result?.kind === 'named' && result.decl.kind === 'interface' && !isKotlin(result.decl) && result.decl.file.isOurs;
  if (!isElement && !(decl && isKotlin(decl) && decl.flags & KotlinFlag.OfProperties)) {
    const callee = file.facts.expr((file.facts.expr(id!) as ExprOf<'call'>).callee);
    const isCopy = !decl && 'name' in callee && callee.name === 'copy';
    return isCopy && isFailure(ev.bind(file, id!).outcome ?? 'bound') ? RECEIVER_UNKNOWN : LOCAL;
  }
  const parameter = parametersOf(signature!).find(({ name }) => name === text);
  const namesakes = ev.view.child(isElement ? result.decl : decl!.parent!, text);
  const property = namesakes.find(({ space, flags }) =>
    isElement ? space & Meaning.Method : parameter && flags & KotlinFlag.OfProperties,
  );
  return property ? bound([targetOf(property)]) : parameter ? LOCAL : MEMBER_NOT_FOUND;
}

function constructed(ev: Evaluator, file: SourceFile, { args: [written, name] }: Operation): Binding {
  const named = name === undefined ? LOCAL : ev.bind(file, name);
  return withType(named, () => {
    const made = ev.type(file, written!);
    const type = made.kind === 'intersection' ? made.parts[0]! : made;
    const callee = type.kind === 'named' ? ev.types.declared('static', type.decl, type.args) : openCall(ev, type);
    return tuple(ev, [tuple(ev, [via(ev, callee, named.targets[0]?.decl)])]);
  });
}

function invoked(ev: Evaluator, file: SourceFile, { args: [value, name, self] }: Operation): Binding {
  const [property, named] = [ev.bind(file, value!), ev.bind(file, name!)];
  return invokedValue(
    ev,
    scopeOfSelf(file, self!),
    ev.type(file, value!),
    property,
    named,
    file.facts.op(name!) === 'member',
  );
}

/** With the superclass first. */
function supertypes(ev: Evaluator, self: Type): Type {
  if (self.kind !== 'named') return UNKNOWN;
  const bases = basesOf(ev, self);
  const isClass = (type: Type) => type.kind === 'named' && type.decl.kind !== 'interface';
  const ordered = [...bases.filter(isClass), ...bases.filter((each) => !isClass(each))];
  return bases.length > 0 ? ev.types.compound('intersection', ordered) : langType(ev, 'Object');
}

function classLiteral(ev: Evaluator, of: Type): Type {
  const type = of.kind === 'static' ? qualifierOf(ev, of) : of;
  return modelType(
    ev,
    'KClass',
    [
      type.kind === 'static'
        ? ev.types.declared(
            'named',
            type.decl,
            type.args.map(() => UNKNOWN),
          )
        : type,
    ],
    'kotlin.reflect',
  );
}

function ofLambda(ev: Evaluator, file: SourceFile, { name, args: [id, outer], text }: Operation): Type {
  const expected = ev.type(file, id!);
  const shape = shapeOf(ev, expected);
  const none = ev.types.primitive('void');
  // Where any value will do, a lambda takes nothing.
  const takesNothing = shape ? shape.parameters.length === 0 : builtinName(expected) === 'Object';
  if (name === Operator.Receiver) return shape ? (shape.receiver ?? none) : takesNothing ? none : UNKNOWN;
  if (name === Operator.It) return takesNothing ? ev.type(file, outer!) : (shape?.parameters[0] ?? UNKNOWN);
  return (name === Operator.Result ? shape?.result : shape?.parameters[Number(text)]) ?? UNKNOWN;
}

function typeOf(ev: Evaluator, file: SourceFile, expr: Operation): Type {
  const { name, args, text } = expr;
  const at = (index: number) => ev.type(file, args[index]!);
  switch (name) {
    case Operator.Type:
      return writtenType(ev, at(0), ev.typesOf(file, args.slice(1)), text === '?');
    case Operator.Function: {
      const [result, ...parameters] = ev.typesOf(file, args);
      return functionType(ev, {
        receiver: text.includes('.') ? parameters.shift() : undefined,
        parameters,
        result: result!,
      });
    }
    case Operator.Scoped:
      return at(0);
    case Operator.Narrowed:
      return narrowed(ev, at(0), at(1));
    case Operator.Common:
      return ev.typesOf(file, args).reduce((a, b) => common(ev, a, b));
    case Operator.Provided:
      return ev.bind(file, args[0]!).targets.length > 0 ? at(0) : at(1);
    case Operator.Class:
      return classLiteral(ev, at(0));
    case Operator.Super:
      return supertypes(ev, valueOf(ev, at(0)));
    case Operator.Static: {
      const type = boxed(ev, at(0));
      return type.kind === 'named'
        ? ev.types.declared('static', type.decl, type.args)
        : isPrimitive(type, 'void')
          ? UNKNOWN
          : type;
    }
    default:
      return ofLambda(ev, file, expr);
  }
}

const BINDING = new Map([
  [Operator.Arithmetic as string, arithmetic],
  [Operator.Keyword, keyword],
  [Operator.Constructed, constructed],
  [Operator.Invoked, invoked],
  [Operator.Reference, reference],
  [JavaOperator.Property, queriedProperty],
]);

export const operator = (ev: Evaluator, file: SourceFile, expr: Operation): Binding =>
  BINDING.get(expr.name)?.(ev, file, expr) ?? typed(typeOf(ev, file, expr));
