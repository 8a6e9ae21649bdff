// Whether the arguments of a call suit any of the callee's signatures.
import type { Holds } from '../../graph/rulings.ts';
import type { Decl } from '../../graph/source-file.ts';
import type { ExprOf } from '../../model/expr.ts';
import type { Site } from '../../model/facts.ts';
import { EdgeFlag } from '../../model/kinds.ts';
import { pairArguments, type Pairing } from '../evaluator/arguments.ts';
import { chooseOverload, expectedOf } from '../evaluator/calls.ts';
import { expand } from '../evaluator/generics.ts';
import { parametersOf, parameterType, resultOf, signaturesOf, type Signature } from '../evaluator/signatures.ts';
import { all, any, declsIn, qualified, type Inspection } from './inspection.ts';

type Call = ExprOf<'call'>;

export interface CallRules {
  /** Whether the callee is known to have no signatures but this one and those found with it. */
  isWhole(x: Inspection, callee: Decl, call: Call): boolean;
  /** What is wrong with the way in which arguments are passed, by name or by position. */
  misnamed(x: Inspection, callee: Decl, pairing: Pairing): string | undefined;
}

export const keywordOf = (x: Inspection, id: number): string | undefined => {
  const expr = x.file.facts.expr(id);
  return expr.op === 'named' ? expr.name : undefined;
};

export const CALL_RULES: CallRules = {
  isWhole: (_, callee) => callee.file.isOurs,
  misnamed(x, callee, { args }) {
    const stray = args.find(({ id, parameter }) => !parameter && keywordOf(x, id));
    return stray && `${qualified(callee)} has no parameter ${keywordOf(x, stray.id)}`;
  },
};

const spellParameters = (x: Inspection, signature: Signature): string =>
  parametersOf(signature)
    .map((each) => `${each.name} ${x.spell(parameterType(x.ev, signature, each))}`.trim())
    .join(', ');

function rate(x: Inspection, { signature, args }: Pairing) {
  const pairs = args.map((arg) => {
    const [found, expected] = [x.typeOf(arg.id), expectedOf(x.ev, signature, arg)];
    const holds: Holds = arg.isSpread ? 'maybe' : x.fits(found, expected);
    return { found, expected, holds };
  });
  // What follows a spread has no known position.
  const spread = args.findIndex(({ isSpread }) => isSpread);
  if (spread >= 0) pairs.length = spread + 1;
  return { signature, pairs, holds: all(pairs.map(({ holds }) => holds)) };
}

function checkTypes(x: Inspection, site: Site, pairings: readonly Pairing[]): void {
  const rated = pairings.map((pairing) => rate(x, pairing));
  const holds = any(rated.map((each) => each.holds));
  const { signature, pairs } = rated.find((each) => each.holds === holds)!;
  const wrong = pairs.findIndex((each) => each.holds === 'no');
  const shown = wrong < 0 ? pairs : [pairs[wrong]!];
  const [expected, found] = (['expected', 'found'] as const).map((side) =>
    shown.map((each) => x.spell(each[side])).join(', '),
  );
  const subject = wrong < 0 ? 'the arguments' : `argument ${wrong + 1}`;
  const isTie = chooseOverload(x.ev, x.file, site.expr).flags & EdgeFlag.Ambiguous;
  x.note(site, {
    rule: 'arguments',
    holds: holds === 'yes' && isTie ? 'maybe' : holds,
    cause: 'type',
    message: `${subject} of ${qualified(signature.decl!) || site.name}: expected ${expected}, found ${found}`,
    expected,
    found,
    about: [
      ...pairings.map((each) => each.signature.decl!),
      ...shown.flatMap((each) => [...declsIn(each.expected), ...declsIn(each.found)]),
    ],
    parameters: spellParameters(x, signature),
    result: x.spell(resultOf(x.ev, signature)),
  });
}

export function checkCall(x: Inspection, site: Site, rules = CALL_RULES): void {
  const { ev, file } = x;
  const call = file.facts.expr(site.expr);
  if (call.op !== 'call') return;
  const callee = expand(ev, ev.type(file, call.callee));
  const signatures = callee.kind === 'union' ? [] : signaturesOf(ev, callee, call);
  const isJudged = ({ decl }: Signature) => decl && rules.isWhole(x, decl, call);
  if (signatures.length === 0 || !signatures.every(isJudged)) return;

  const about = signatures.map(({ decl }) => decl!);
  const pairings = signatures.map((signature) => pairArguments(file, call, signature));
  const faults = pairings.map((each) => rules.misnamed(x, each.signature.decl!, each));
  if (faults.every(Boolean))
    return x.note(site, { rule: 'keywords', holds: 'no', cause: 'argument', message: faults[0]!, about });
  const possible = pairings.filter((each, index) => each.possible && !faults[index]);
  if (possible.length > 0) return checkTypes(x, site, possible);
  if (!ev.language.calls.checksArity(ev, file, about[0]!, call)) return;
  const message = `${qualified(about[0]!) || site.name} does not take this number of arguments`;
  x.note(site, { rule: 'arity', holds: 'no', cause: 'arity', message, about });
}
