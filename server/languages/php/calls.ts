// Calls. PHP has no overloads, and a function takes more arguments than it declares.
import { NONE } from '../../model/collections.ts';
import { NO_ENV } from '../../resolve/evaluator/binding.ts';
import { CallFlag } from '../../model/kinds.ts';
import { CONSTRUCTOR, Form, PhpFlag } from '../../../workers/languages/php/terms.ts';
import { callResult } from '../../resolve/evaluator/calls.ts';
import { apparent } from '../../resolve/evaluator/generics.ts';
import { plainSignatures, signaturesOf } from '../../resolve/evaluator/signatures.ts';
import { UNKNOWN } from '../../resolve/evaluator/types.ts';
import { CALLS } from '../../resolve/kit/defaults.ts';
import { typeOfMember } from '../../resolve/kit/members.ts';
import type { Calls } from '../../resolve/rules.ts';
import { isArray, itemOf } from './arrays.ts';

export const calls: Calls = {
  ...CALLS,
  signatures(ev, callee, call) {
    if (callee.kind === 'named') return signaturesOf(ev, typeOfMember(ev, callee, '__invoke'));
    if (callee.kind === 'applied' && callee.name === Form.Scope)
      return [{ decl: undefined, env: NO_ENV, self: undefined, open: NONE, result: callee.args[0]! }];
    return plainSignatures(ev, callee, call, CONSTRUCTOR);
  },
  // Namesakes are alternatives, of which one is loaded.
  choose: (_, __, possible) => possible,
  bind(ev, file, id, call) {
    const callee = ev.bind(file, call.callee);
    return callee.targets.length > 1 && !(call.flags & CallFlag.New) ? callee : CALLS.bind(ev, file, id, call);
  },
  result(ev, file, id, call) {
    const callee = call.flags & CallFlag.New ? ev.type(file, call.callee) : UNKNOWN;
    return callee.kind === 'external' || callee.kind === 'applied' ? callee : callResult(ev, file, id, call);
  },
  infer(inference, pattern, actual) {
    const { ev } = inference;
    if (!isArray(pattern) || pattern.name === Form.Shape) return inference.step(pattern, actual);
    const plain = apparent(ev, actual);
    pattern.args.forEach((arg, side) => inference.wants(arg) && inference.match(arg, itemOf(ev, plain, side)));
  },
  checksArity: (_, __, { params, flags }, { args }) => args.length <= params.length && !(flags & PhpFlag.Documented),
};
