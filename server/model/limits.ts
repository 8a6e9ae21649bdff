// A file past one of these is skipped and listed in `status`. None depends on time or on the machine.

export const MAX_FILE_BYTES = 4 * 1024 * 1024;

/** An installed file, which is read only if it is needed. A generated database client is one file. */
export const MAX_INSTALLED_BYTES = 16 * 1024 * 1024;

/** Levels of the syntax tree. A chain of 500 calls has about 1,000. */
export const MAX_NESTING = 1500;

/** The operands of a flat list such as `a | b | c`, which does not count as nesting. */
export const MAX_CHAIN = 100_000;

/** Parser operations per character. Ordinary code needs fewer than 2; error recovery on noise has no bound. */
export const MAX_PARSE_STEPS_PER_CHAR = 30;

/** Thrown while extracting a file that is past a limit. The message is the reason shown to the user. */
export class LimitError extends Error {}
