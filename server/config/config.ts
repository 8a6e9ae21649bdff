// Reads knockon.toml. Every fault is reported at once, each with its key and line.
import { parse, TomlError } from 'smol-toml';
import * as z from 'zod';
import { UserError } from '../model/errors.ts';
import { flowsSection } from './flows.ts';
import { globsSchema } from './globs.ts';
import { lineFinder, type KeyPath, type LineOf } from './lines.ts';
import { ruleSchema } from './rules.ts';

const rulesSchema = z.array(ruleSchema, 'must be written as [[rule]] tables').superRefine((rules, context) => {
  rules.forEach(({ name }, index) => {
    if (rules.findIndex((other) => other.name === name) === index) return;
    context.addIssue({ code: 'custom', path: [index, 'name'], message: `another rule is already named "${name}"` });
  });
});

const hostSchema = z
  .string()
  .toLowerCase()
  .regex(/^[\w.-]+$/, 'must be the name of a host, with no scheme, port or path');

const configSchema = z.strictObject({
  index: z.strictObject({ exclude: globsSchema.default([]) }).prefault({}),
  flows: flowsSection.prefault({}),
  services: z.strictObject({ hosts: z.array(hostSchema).default([]) }).prefault({}),
  rule: rulesSchema.default([]),
  suppress: z.record(z.string(), z.string().trim().min(1, 'needs a reason')).default({}),
});

export type Config = z.output<typeof configSchema> & { lineOf: LineOf };

export interface ConfigFault {
  line: number;
  message: string;
}

/** Its `data` is `{ faults }`. */
function configError(faults: readonly ConfigFault[]): UserError {
  const sorted = faults.toSorted((a, b) => a.line - b.line);
  const lines = sorted.map(({ line, message }) => `knockon.toml:${line}: ${message}`);
  return new UserError(lines.join('\n'), { faults: sorted });
}

const spell = (path: KeyPath): string => path.filter((key) => typeof key === 'string').join('.');

function faultsOf(issue: z.core.$ZodIssue, lineOf: LineOf): ConfigFault[] {
  const { path } = issue;
  if (issue.code === 'unrecognized_keys') {
    const table = path.length > 0 ? ` in ${spell(path)}` : '';
    return issue.keys.map((key) => ({ line: lineOf([...path, key]), message: `unknown key "${key}"${table}` }));
  }
  const line = lineOf(path, issue.code === 'custom' ? (issue.params?.value as string | undefined) : undefined);
  if (issue.code === 'invalid_type' && issue.input === undefined)
    return [{ line, message: `${spell(path)} is missing` }];
  const given = issue.code === 'invalid_union' ? (issue.input as { kind?: unknown } | undefined)?.kind : undefined;
  const cause =
    given === undefined
      ? issue.message
      : issue.message.replace(/^[^.]*/, () => `Unknown kind ${JSON.stringify(given)}`);
  return [{ line, message: `${spell(path)}: ${cause}` }];
}

function parseToml(text: string): unknown {
  try {
    return parse(text);
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    throw configError([{ line: error.line, message: error.message.split('\n')[0]! }]);
  }
}

/** No file means the defaults. */
export function parseConfig(text: string | undefined): Config {
  const source = (text ?? '').replace(/^\uFEFF/, '');
  const parsed = configSchema.safeParse(parseToml(source), { reportInput: true });
  const lineOf = lineFinder(source);
  if (!parsed.success) throw configError(parsed.error.issues.flatMap((issue) => faultsOf(issue, lineOf)));
  return { ...parsed.data, lineOf };
}

/** For whoever makes do with the defaults in place of a faulty config. */
export function parseConfigOrDefaults(text: string | undefined): Config {
  try {
    return parseConfig(text);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return parseConfig(undefined);
  }
}
