// The ways in which a type can be called, and the parameters and result of each.
import type { Decl, Parameter } from '../../graph/source-file.ts';
import { flatMap } from '../../model/collections.ts';
import { NO_EXPR, type ExprOf } from '../../model/expr.ts';
import { CallFlag, DeclFlag, isCallableKind, ParameterFlag, Space } from '../../model/kinds.ts';
import type { Env } from './binding.ts';
import { declaredType, isInFrame, typeOfBinding } from './declarations.ts';
import type { Evaluator } from './evaluator.ts';
import { apparent, envOf, expand, ownParameters, substitute } from './generics.ts';
import { findMember, staticSideOf } from '../kit/members.ts';
import { shared } from '../database/memo.ts';
import { declaresAlias, SPREAD, UNKNOWN, type DeclaredType, type Type } from './types.ts';

/** The names under which a type declares that its values can be called or constructed. */
export const CALL_MEMBER = '()';
export const NEW_MEMBER = 'new()';

export interface Signature {
  /** Undefined for a constructor that nobody wrote. */
  readonly decl: Decl | undefined;
  readonly env: Env;
  readonly self: Type | undefined;
  /** The type parameters that a call has to infer. */
  readonly open: readonly Decl[];
  /** What a constructor makes, in place of the declared result. */
  readonly result?: Type;
  /** Those that arguments fill, where the declaration alone does not tell, as when defaults are inherited. */
  readonly parameters?: readonly Parameter[];
}

export const PLAIN_CALL: ExprOf<'call'> = { op: 'call', callee: 0, args: [], typeArgs: [], expected: 0, flags: 0 };

const openParameters = (ev: Evaluator, decl: Decl, env: Env): Decl[] =>
  ownParameters(decl).filter((each) => env.get(each) === ev.types.parameter(each));

export function signatureOf(ev: Evaluator, type: DeclaredType): Signature {
  if (type.signature) return type.signature;
  const { decl, self, args } = type;
  const env = envOf(type);
  return (type.signature = { decl, env, self, open: args.length === 0 ? [] : openParameters(ev, decl, env) });
}

function constructorsOf(ev: Evaluator, type: DeclaredType, name: string): Signature[] {
  const result = ev.types.declared('named', type.decl, type.args);
  const classEnv = envOf(type);
  const open = openParameters(ev, type.decl, classEnv);
  const written = findMember(ev, result, name).targets.filter(({ decl }) => isCallableKind(decl.kind));
  if (written.length === 0) return [{ decl: undefined, env: classEnv, self: result, open, result }];
  return written.map(({ decl, env }) => ({ decl, env, self: result, open: [...open, ...ownParameters(decl)], result }));
}

/** In order of declaration. A union gives those of all its members. */
export function signaturesOf(ev: Evaluator, callee: Type, call = PLAIN_CALL): readonly Signature[] {
  if (callee === UNKNOWN) return [];
  ev.memo.descend();
  try {
    const signatures = ev.language.calls.signatures(ev, apparent(ev, callee), call);
    ev.memo.spend(signatures.length);
    return signatures;
  } finally {
    ev.memo.ascend();
  }
}

/** Those that follow from a type's form. `constructor` is the name of the member that constructing a type calls. */
export function plainSignatures(
  ev: Evaluator,
  type: Type,
  call: ExprOf<'call'>,
  constructor = 'constructor',
): readonly Signature[] {
  switch (type.kind) {
    case 'function':
      return [signatureOf(ev, type)];
    case 'overloads':
    case 'intersection':
    case 'union':
      return flatMap(type.parts, (part) => signaturesOf(ev, part, call));
    case 'static':
      if (declaresAlias(type.decl)) return signaturesOf(ev, staticSideOf(ev, type), call);
      return type.decl.kind === 'module' || type.decl.kind === 'namespace' ? [] : constructorsOf(ev, type, constructor);
    case 'named':
    case 'shape': {
      const member = findMember(ev, type, call.flags & CallFlag.New ? NEW_MEMBER : CALL_MEMBER);
      return member.targets.length > 0 ? signaturesOf(ev, typeOfBinding(ev, member, Space.Value)) : [];
    }
    default:
      return [];
  }
}

const isWritten = ({ decl, result }: Signature): boolean => !!decl && !result;

/** The signatures that a function written where `type` is expected takes its parameters from. */
export const contextualSignatures = (ev: Evaluator, type: Type): Signature[] =>
  signaturesOf(ev, type).filter(isWritten);

export const contextualSignature = (ev: Evaluator, type: Type): Signature | undefined =>
  signaturesOf(ev, type).find(isWritten);

/** Whether a call fills the receiver parameter, if there is one, with the value that the function was read from. */
const isBound = ({ decl, self }: Signature): boolean => !!self || !!(decl!.flags & DeclFlag.Static);

/** The parameters that arguments fill. */
export function parametersOf(signature: Signature): readonly Parameter[] {
  if (signature.parameters || !signature.decl) return signature.parameters ?? [];
  const parameters = signature.decl.file.parametersOf(signature.decl);
  return (parameters[0]?.flags ?? 0) & ParameterFlag.Receiver && isBound(signature) ? parameters.slice(1) : parameters;
}

/** Those that come from context are left out: they are asked for while the others are being used. */
const annotatedTypes = shared([], (ev: Evaluator, decl: Decl): readonly Type[] =>
  decl.file
    .parametersOf(decl)
    .map(({ type, flags }) => ev.type(decl.file, flags & ParameterFlag.Contextual ? NO_EXPR : type)),
);

/** With the signature's open type parameters still in it. */
export function parameterType(ev: Evaluator, { decl, env, self }: Signature, parameter: Parameter): Type {
  const inFrame = isInFrame(decl!) || parameter.flags & ParameterFlag.Contextual;
  const type = inFrame ? ev.type(decl!.file, parameter.type) : annotatedTypes(ev, decl!)[parameter.index];
  return substitute(ev, type ?? UNKNOWN, env, self);
}

/** One position of the list that a packed rest parameter takes. */
export function unpack(ev: Evaluator, list: Type, index: number): Type {
  const expanded = expand(ev, list);
  if (expanded.kind !== 'tuple') return ev.language.types.elementOf(ev, list);
  for (const [position, part] of expanded.parts.entries()) {
    if (part.kind === 'applied' && part.name === SPREAD) {
      const inner = expand(ev, part.args[0]!);
      const rest =
        inner.kind === 'tuple'
          ? ev.types.compound('tuple', [...inner.parts, ...expanded.parts.slice(position + 1)])
          : inner;
      return ev.memo.nested(() => unpack(ev, rest, index - position));
    }
    if (position === index) return part;
  }
  return UNKNOWN;
}

/** The type of the argument at a position. */
export function parameterAt(ev: Evaluator, signature: Signature, index: number): Type {
  const parameters = parametersOf(signature);
  const rest = parameters.findIndex(({ flags }) => flags & ParameterFlag.Rest);
  const parameter = parameters[rest >= 0 ? Math.min(index, rest) : index];
  if (!parameter) return UNKNOWN;
  const type = parameterType(ev, signature, parameter);
  return parameter.flags & ParameterFlag.Packed ? unpack(ev, type, index - rest) : type;
}

export function resultOf(ev: Evaluator, { decl, env, self, result }: Signature): Type {
  return result ?? (decl ? substitute(ev, declaredType(ev, decl), env, self) : UNKNOWN);
}
