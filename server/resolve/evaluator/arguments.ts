// Pairs the arguments of a call with the parameters of one signature.
import type { Parameter, SourceFile } from '../../graph/source-file.ts';
import { NO_EXPR, type ExprId, type ExprOf } from '../../model/expr.ts';
import { CallFlag, ParameterFlag } from '../../model/kinds.ts';
import { DeclField } from '../../model/declaration.ts';
import { parametersOf, type Signature } from './signatures.ts';

export interface Argument {
  readonly id: ExprId;
  /** Undefined for one too many. */
  readonly parameter: Parameter | undefined;
  /** Its place among the arguments that a rest parameter takes. */
  readonly restIndex: number;
  readonly isSpread: boolean;
}

export interface Pairing {
  readonly signature: Signature;
  readonly args: readonly Argument[];
  /** Whether the signature takes this many arguments. */
  readonly possible: boolean;
}

export function pairArguments(file: SourceFile, call: ExprOf<'call'>, signature: Signature): Pairing {
  const parameters = parametersOf(signature);
  let rest = parameters.findIndex(({ flags }) => flags & ParameterFlag.Rest);
  let position = 0;
  const args = call.args.map((id, at): Argument => {
    if (call.flags & CallFlag.Trailing && at === call.args.length - 1) {
      const isFree = position < parameters.length || rest >= 0;
      return { id, parameter: isFree ? parameters.at(-1) : undefined, restIndex: 0, isSpread: false };
    }
    const op = file.facts.op(id);
    if (op === 'named') {
      const expr = file.facts.expr(id) as ExprOf<'named'>;
      const named = parameters.find(({ name, flags }) => name === expr.name && !(flags & ParameterFlag.Rest));
      const parameter = named ?? parameters.findLast(({ flags }) => flags & ParameterFlag.Rest);
      // A keyword that stands in its own place may be followed by arguments that have none.
      if (parameters[position]?.name === expr.name && position++ === rest) rest = -1;
      return { id, parameter, restIndex: 0, isSpread: false };
    }
    const index = position++;
    const parameter = parameters[rest >= 0 ? Math.min(index, rest) : index];
    return { id, parameter, restIndex: index - rest, isSpread: op === 'spread' };
  });

  const isMissing = (each: Parameter) =>
    !(each.flags & (ParameterFlag.Optional | ParameterFlag.Rest)) && !args.some(({ parameter }) => parameter === each);
  const isOpenEnded = !signature.decl || args.some(({ isSpread }) => isSpread);
  return {
    signature,
    args,
    possible: isOpenEnded || (args.every((arg) => arg.parameter) && !parameters.some(isMissing)),
  };
}

const MAX_LOOKAHEAD = 8;

/** Whether an expression's type may depend on what is expected of it, as that of `x => x.id` does. */
export function needsContext(file: SourceFile, id: ExprId, depth = 0): boolean {
  if (depth > MAX_LOOKAHEAD) return true;
  const expr = file.facts.expr(id);
  const any = (ids: readonly ExprId[]) => ids.some((each) => needsContext(file, each, depth + 1));
  switch (expr.op) {
    case 'declaration': {
      const decl = file.decls[expr.decl]!;
      if (decl.kind === 'shape') return DeclField.expected.of(decl) !== NO_EXPR;
      return decl.file.parametersOf(decl).some(({ flags }) => flags & ParameterFlag.Contextual);
    }
    case 'call':
      return expr.expected !== NO_EXPR && any(expr.args);
    case 'tuple':
    case 'union':
      return any(expr.parts);
    case 'applied':
    case 'operator':
      return any(expr.args);
    case 'named':
    case 'spread':
      return any([expr.of]);
    case 'argument':
      return true;
    default:
      return false;
  }
}

/** The order in which arguments are typed. Each may draw on earlier turns, and on those of its own turn to its left. */
export const Turn = { Plain: 0, Call: 1, Lambda: 2 } as const;

/** A nested call may infer from what is expected of it, as `take(1)` does in `pipe(map(f), take(1))`. */
export function turnOf(file: SourceFile, id: ExprId): number {
  const expr = file.facts.expr(id);
  if (expr.op === 'call' && expr.expected !== NO_EXPR) return Turn.Call;
  return needsContext(file, id) ? Turn.Lambda : Turn.Plain;
}
