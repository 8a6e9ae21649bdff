// The schema of the `[[rule]]` tables.
import * as z from 'zod';
import { messageOf } from '../model/errors.ts';
import { SYMBOL_KINDS } from '../model/kinds.ts';
import { tooManyStars } from '../model/wildcards.ts';
import { globsSchema, isFamily, isNegated, listOf } from './globs.ts';

const severitySchema = z.enum(['error', 'warning']);
export type Severity = z.output<typeof severitySchema>;

const globs = globsSchema.refine((list) => !list.every(isNegated), 'needs a glob that does not start with "!"');
const groups = z.array(globs).min(2, 'needs at least two entries');
const modules = listOf(globs).refine(
  (list) => list.length > 1 || list.some(isFamily),
  'needs at least two entries, or one such as "src/features/*"',
);
const kinds = listOf(z.enum(SYMBOL_KINDS)).optional();
const threshold = z.int().nonnegative();

const pattern = z.string().superRefine((source, context) => {
  try {
    RegExp(source);
  } catch (error) {
    context.addIssue({ code: 'custom', message: messageOf(error) });
  }
});

const rule = <Kind extends string, Shape extends z.ZodRawShape>(kind: Kind, severity: Severity, shape: Shape) =>
  z.strictObject({
    name: z.string().min(1),
    kind: z.literal(kind),
    severity: severitySchema.default(severity),
    description: z.string().optional(),
    ...shape,
  });

export const ruleSchema = z.discriminatedUnion('kind', [
  rule('forbid-dependency', 'error', { from: globs, to: globs }),
  rule('forbid-reference', 'error', { from: globs, to: globs }),
  rule('layers', 'error', { layers: groups }),
  rule('independence', 'error', { modules }),
  rule('no-cycles', 'error', { scope: globs.optional(), level: z.enum(['file', 'directory']).default('file') }),
  rule('no-field-removal', 'error', {
    symbol: z
      .string()
      .min(1)
      .refine((name) => !tooManyStars(name), 'has too many stars'),
  }),
  rule('requires-test', 'error', { symbols: globs, new_only: z.boolean().default(false), kinds }),
  rule('requires-dependency', 'error', { from: globs, to: globs }),
  rule('naming-convention', 'error', { symbols: globs, matches: pattern, kinds }),
  rule('max-fan-in', 'warning', { threshold, scope: globs.optional(), kinds }),
  rule('max-fan-out', 'warning', { threshold, scope: globs.optional(), kinds }),
  rule('no-orphans', 'warning', {
    scope: globs.optional(),
    roots: globsSchema.default([]),
    kinds,
    exports: z.boolean().optional(),
  }),
]);

export type Rule = z.output<typeof ruleSchema>;
export type RuleKind = Rule['kind'];
export type RuleOf<Kind extends RuleKind> = Extract<Rule, { kind: Kind }>;
