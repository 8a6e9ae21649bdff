// The `[flows]` table of knockon.toml. Each list adds to the built-in one.
import * as z from 'zod';

/** In a pattern, `*` stands for any run of characters. */
const patterns = z.array(z.string().min(1)).default([]);

export const flowsSection = z.strictObject({
  /** Names of functions and methods that are entry points. */
  names: patterns,
  /** Decorators, annotations and attributes that make an entry point. */
  annotations: patterns,
  /** Functions and methods that register the functions passed to them as handlers. */
  registrations: patterns,
  security_words: z.array(z.string().regex(/^[A-Za-z]+$/, 'expected one word')).default([]),
});

export type FlowsSection = z.output<typeof flowsSection>;
