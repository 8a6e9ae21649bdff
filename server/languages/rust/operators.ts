// The operations that are Rust's own.
import type { Decl, SourceFile } from '../../graph/source-file.ts';
import { NO_EXPR, type ExprId, type ExprOf } from '../../model/expr.ts';
import { isFailure } from '../../model/kinds.ts';
import { SLICE, type Operator } from '../../../workers/languages/rust/terms.ts';
import {
  BUILTIN,
  external,
  lazilyTyped,
  MEMBER_NOT_FOUND,
  NO_ENV,
  RECEIVER_UNKNOWN,
  typed,
  withTargets,
  withType,
  type Binding,
  type Env,
} from '../../resolve/evaluator/binding.ts';
import { declaredType } from '../../resolve/evaluator/declarations.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { applyArguments, argumentsOf, envOf, ownParameters } from '../../resolve/evaluator/generics.ts';
import { Inference } from '../../resolve/evaluator/inference.ts';
import { innerTypes, isModelled, NEVER, UNKNOWN, type DeclaredType, type Type } from '../../resolve/evaluator/types.ts';
import {
  hasHoles,
  headOf,
  isApplied,
  isForeign,
  isOutside,
  merge,
  plain,
  PROJECTION,
  QUALIFIED,
  WRAPPER,
} from './forms.ts';
import { associatedType, derefChain, project } from './impls.ts';
import { modelledType, opaque } from './library.ts';
import { field, fieldOf } from './members.ts';
import { traitMethod } from './standard-traits.ts';

type Operation = ExprOf<'operator'>;

/** What comes out of a value from outside is from outside too. */
const outOf = (ev: Evaluator, type: Type): Type => (isOutside(type) ? project(ev, type, 'Output')! : UNKNOWN);

/** The arguments that a path leaves out are unknown. */
function knownArguments(ev: Evaluator, type: DeclaredType): Type[] {
  const own = argumentsOf(ev, type.decl, NO_ENV);
  return type.args.map((arg, index) => (arg === own[index] ? UNKNOWN : arg));
}

/** The struct or variant that a literal or a pattern names, and its type. */
function ownerOf(ev: Evaluator, file: SourceFile, id: ExprId): { holder: Decl; type: DeclaredType } | undefined {
  const target = ev.bind(file, id).targets[0];
  const variant = target?.decl.kind === 'enum-member' ? target.decl : undefined;
  const type = variant
    ? ev.types.declared('named', variant.parent!, argumentsOf(ev, variant.parent!, target!.env))
    : plain(ev, ev.type(file, id));
  if (type.kind !== 'named') return undefined;
  return { holder: variant ?? type.decl, type: ev.types.declared('named', type.decl, knownArguments(ev, type)) };
}

/** A field of a literal, or of a pattern together with the value that is matched. */
function fieldOfPattern(ev: Evaluator, file: SourceFile, { args: [path, value = NO_EXPR], text }: Operation): Binding {
  if (path === NO_EXPR) return field(ev, ev.type(file, value), text);
  const owner = ownerOf(ev, file, path!);
  if (!owner) {
    const type = plain(ev, ev.type(file, path!));
    const head = isApplied(type, WRAPPER) ? type.args[0]! : type;
    if (!isOutside(head)) return RECEIVER_UNKNOWN;
    const binding = head.kind === 'external' ? external(head) : BUILTIN;
    return withType(binding, () => (isForeign(ev, ev.type(file, value)) ? outOf(ev, head) : UNKNOWN));
  }
  const { holder, type } = owner;
  let env: Env = envOf(type);
  if (type.args.length > 0 && value !== NO_EXPR) {
    const chain = derefChain(ev, ev.type(file, value));
    const matched = chain.find((each) => headOf(each) === type.decl);
    if (matched?.kind === 'named') env = envOf(matched);
    else if (holder.file.isModel) return typed(outOf(ev, chain[0] ?? UNKNOWN), 'builtin');
  }
  return fieldOf(ev, holder, text, env) ?? (holder.file.isModel ? BUILTIN : MEMBER_NOT_FOUND);
}

/** Its type arguments come from its fields. */
function literal(ev: Evaluator, file: SourceFile, [path, ...values]: readonly ExprId[]): Type {
  const owner = ownerOf(ev, file, path!);
  if (!owner) return ev.type(file, path!);
  const { holder, type } = owner;
  if (!type.args.includes(UNKNOWN)) return type;
  const inference = new Inference(ev, ownParameters(type.decl));
  for (const id of values) {
    const decl = fieldOf(ev, holder, (file.facts.expr(id) as ExprOf<'named'>).name, NO_ENV)?.targets[0]!.decl;
    if (decl && inference.wants(declaredType(ev, decl))) inference.add(declaredType(ev, decl), ev.type(file, id));
  }
  const found = inference.found();
  const args = ownParameters(type.decl).map((each) => found.get(each) ?? UNKNOWN);
  return merge(ev, type, ev.types.declared('named', type.decl, args));
}

/** Each branch or use fills in what those before it left open. A spread holds the arguments of a `push` or `insert`. */
function either(ev: Evaluator, file: SourceFile, ids: readonly ExprId[]): Type {
  let type = NEVER;
  for (const id of ids) {
    if (!hasHoles(ev, type)) break;
    let next = ev.type(file, id);
    if (file.facts.expr(id).op === 'spread') {
      if (type.kind !== 'named' || !type.decl.file.isModel || innerTypes(next).length < type.args.length) continue;
      next = ev.types.declared('named', type.decl, innerTypes(next).slice(-type.args.length));
    }
    type = merge(ev, type, next);
  }
  return type;
}

/** `?` goes through the `Poll` and `Poll<Option>` around a result. */
function tried(ev: Evaluator, start: Type, isPolled = false): Type {
  const type = plain(ev, start);
  if (type.kind !== 'named') return outOf(ev, type);
  const [value = UNKNOWN] = type.args;
  const isAround = isModelled(type, 'Poll') || (isPolled && isModelled(type, 'Option'));
  if (isAround) return ev.types.declared('named', type.decl, [ev.memo.nested(() => tried(ev, value, true))]);
  return isModelled(type, 'Option') || isModelled(type, 'Result') ? value : UNKNOWN;
}

function indexed(ev: Evaluator, of: Type, index: () => Type): Type {
  const chain = derefChain(ev, of);
  for (const type of chain) {
    if (headOf(type) === 'str') return type;
    if (isApplied(type, SLICE)) {
      const position = plain(ev, index());
      const isRange =
        isModelled(position, 'Range') || (position.kind === 'primitive' && position.value.includes('::Range'));
      // The repository's own types may index to anything.
      return isRange ? type : position.kind === 'named' ? UNKNOWN : type.args[0]!;
    }
    const output = associatedType(ev, type, 'Output');
    if (output) return output;
  }
  return outOf(ev, chain.at(-1) ?? UNKNOWN);
}

function withTypeArguments(ev: Evaluator, generic: Type, args: readonly Type[]): Type {
  if (!isOutside(generic)) return applyArguments(ev, generic, args);
  return args.every((arg) => isForeign(ev, arg)) ? generic : ev.types.applied(WRAPPER, [generic, ...args]);
}

function typeOfOperation(ev: Evaluator, file: SourceFile, { name, args, text }: Operation): Type {
  const operand = (index: number) => ev.type(file, args[index] ?? NO_EXPR);
  switch (name as Exclude<Operator, 'field' | 'trait' | 'word'>) {
    case 'associated':
      return plain(ev, ev.types.applied(PROJECTION + text, [operand(0)]));
    case 'arithmetic': {
      const left = plain(ev, operand(0));
      return left.kind === 'primitive' ? opaque(ev) : (associatedType(ev, left, 'Output') ?? left);
    }
    case 'either':
      return either(ev, file, args);
    case 'generic':
      return withTypeArguments(ev, operand(0), ev.typesOf(file, args.slice(1)));
    case 'index':
      return indexed(ev, operand(0), () => operand(1));
    case 'literal':
      return literal(ev, file, args);
    case 'qualified':
      return ev.types.applied(QUALIFIED, [operand(0), operand(1)]);
    case 'model':
      return modelledType(ev, text, ev.typesOf(file, args));
    case 'scalar':
      return opaque(ev);
    case 'try':
      return tried(ev, operand(0));
  }
}

export function operator(ev: Evaluator, file: SourceFile, expr: Operation): Binding {
  if (expr.name === 'field') return fieldOfPattern(ev, file, expr);
  if (expr.name === 'trait') return traitMethod(ev, () => ev.type(file, expr.args[0]!), expr.text);
  if (expr.name === 'word') {
    // What the macro makes of a word that names nothing here is not known. It may be a member.
    const binding = ev.bind(file, expr.args[0]!);
    return binding.outcome && isFailure(binding.outcome) ? RECEIVER_UNKNOWN : binding;
  }
  const targets = expr.name === 'generic' ? ev.bind(file, expr.args[0]!).targets : [];
  return withTargets(
    lazilyTyped(() => typeOfOperation(ev, file, expr)),
    targets,
  );
}
