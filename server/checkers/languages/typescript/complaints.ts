// Puts the compiler's errors into knockon's terms.
import type { Diagnostic } from 'typescript/proto';
import type { SourceFile } from '../../../graph/source-file.ts';
import type { Complaint, ComplaintKind } from '../../checker.ts';

const CODES: Partial<Record<ComplaintKind, number[]>> = {
  missing: [2366, 2515, 2654, 2655, 2653, 2656, 2739, 2740, 2741, 18052],
  argument: [2353, 2561],
  visibility: [2341, 2445, 2446, 2459, 2460, 2673, 2674, 2675, 18013],
  arity: [2554, 2555, 2575],
  unimplemented: [2420, 2720],
  undefined: [2304, 2305, 2307, 2339, 2503, 2551, 2552, 2613, 2614, 2694, 2724, 1192, 18004],
};
const KINDS = new Map(
  Object.entries(CODES).flatMap(([kind, codes]) => codes.map((code) => [code, kind as ComplaintKind])),
);
const NO_NAME = [2304, 2503, 2552];
const TOO_FEW_ARGUMENTS = 2849;
const NO_MEMBER = [2339, 2353, 2551, 2559, 2560, 2561];
const MISSING = [2739, 2740, 2741];

/** A module, its types, or the globals of a platform or a test runner were not found. */
const ABSENCES = new Set([
  2307, 2580, 2581, 2582, 2583, 2584, 2591, 2592, 2593, 2688, 2732, 2792, 2867, 2868, 2875, 2882, 7016, 7026,
]);

/** Something is implicitly `any` or `unknown`, or an expected error did not come. */
const VAGUE = new Set([2347, 2571, 2578, 2683, 7005, 7006, 7019, 7031, 7034, 7053, 18046]);

const MAX_MESSAGE = 400;

const MISMATCHES = [
  /^(?:Argument of type|Type) '(?<found>.+)' (?:is not assignable to (?:parameter of )?type|does not satisfy the \w+(?: type)?) '(?<expected>.+?)'(?:\.| with )/,
  /^Expected (?<expected>.+) arguments, but got (?<found>\d+)/,
];

/** From the error to its deepest reason. */
const chainOf = (error: Diagnostic): Diagnostic[] => [error, ...(error.messageChain?.slice(-1).flatMap(chainOf) ?? [])];

const cut = (text: string): string =>
  text.length > MAX_MESSAGE ? `${text.slice(0, MAX_MESSAGE).replace(/\p{Surrogate}$/u, '')}…` : text;

export function complaintOf(root: string, file: SourceFile, error: Diagnostic): Complaint {
  const chain = chainOf(error);
  const relative = (text: string) => text.replaceAll(`${root}/`, '');
  const texts = chain.map(({ text }) => relative(text));
  const sides = texts.flatMap((text) => MISMATCHES.map((pattern) => pattern.exec(text)?.groups)).findLast(Boolean);
  const lacks = chain.some(({ code }) => MISSING.includes(code));
  const start = Math.min(error.pos, file.module.end);
  return {
    start,
    end: Math.max(start, error.end),
    code: `TS${error.code}`,
    kind: lacks ? 'missing' : (KINDS.get(error.code) ?? 'type'),
    message: [...new Set([texts[0]!, texts.at(-1)!])].map(cut).join(' '),
    ...(sides && !lacks && { expected: cut(sides.expected!), found: cut(sides.found!) }),
    related: chain
      .flatMap(({ relatedInformation }) => relatedInformation ?? [])
      .flatMap(({ fileName, pos }) => (fileName ? { path: relative(fileName), start: pos } : [])),
    isAbsence: ABSENCES.has(error.code),
    // Any package may add to a global namespace.
    isVague: VAGUE.has(error.code) || texts[0]!.startsWith("Namespace 'global."),
    // Without the types of a JSX library, nothing says that children are the prop of that name.
    isAboutGlobals:
      NO_NAME.includes(error.code) ||
      (file.path.endsWith('x') && texts.at(-1)!.startsWith("Property 'children' is missing")),
    isAboutMembers: chain.some(({ code }) => NO_MEMBER.includes(code)),
    isAboutCount: chain.some(({ code }) => code === TOO_FEW_ARGUMENTS),
  };
}
