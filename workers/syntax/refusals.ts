// The limits on parsing, which every back end applies in the same way.
import { LimitError, MAX_NESTING, MAX_PARSE_STEPS_PER_CHAR } from '../../server/model/limits.ts';

/** The parser reports progress once in this many operations. */
const STEPS_PER_REPORT = 100;

export const reportsAllowed = (text: string): number =>
  1000 + (text.length * MAX_PARSE_STEPS_PER_CHAR) / STEPS_PER_REPORT;

export const tooTangled = (): LimitError => new LimitError('too tangled to parse');

export const tooDeep = (): LimitError => new LimitError(`nested more than ${MAX_NESTING} levels deep`);
