// Config files are JSON with comments. A faulty one is reported, and as much of it is used as can be read.
import { findNodeAtLocation, parse, parseTree, printParseErrorCode, type ParseError } from 'jsonc-parser';
import { tooManyStars } from '../../model/wildcards.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { shared } from '../../resolve/database/memo.ts';

export type Json = Record<string, unknown>;

const OPTIONS = { allowTrailingComma: true, allowEmptyContent: true };

export const asObject = (value: unknown): Json | undefined =>
  typeof value === 'object' && value !== null && !Array.isArray(value) ? (value as Json) : undefined;

/** The strings of a list, or a lone string as a list. */
export const asStrings = (value: unknown): string[] => [value].flat().filter((each) => typeof each === 'string');

const lineAt = (text: string, offset: number): number => text.slice(0, offset).split('\n').length;

export const readJson = shared(undefined, (ev: Evaluator, path: string): Json | undefined => {
  const text = ev.view.anyText(path);
  if (text === undefined) return undefined;
  const errors: ParseError[] = [];
  const value: unknown = parse(text, errors, OPTIONS);
  if (errors[0]) {
    const cause = printParseErrorCode(errors[0].error).replaceAll(/(?<=.)[A-Z]/g, ' $&');
    ev.view.report(path, `line ${lineAt(text, errors[0].offset)}: invalid JSON: ${cause.toLowerCase()}`);
  } else if (value !== undefined && !asObject(value)) ev.view.report(path, 'line 1: expected a JSON object');
  return asObject(value) ?? {};
});

/** Reports a fault at the line of a setting. */
export function reportSetting(ev: Evaluator, path: string, setting: string[], message: string): void {
  const text = ev.view.anyText(path) ?? '';
  const root = parseTree(text, [], OPTIONS);
  const offset = (root && findNodeAtLocation(root, setting)?.offset) ?? 0;
  ev.view.report(path, `line ${lineAt(text, offset)}: ${message}`);
}

/** Without the globs that would take too long to match, which are reported. */
export const safeGlobs = (ev: Evaluator, path: string, globs: readonly string[]): string[] =>
  globs.filter((glob) => {
    const excess = tooManyStars(glob);
    if (excess) ev.view.report(path, `the glob "${glob}" is not used: ${excess}`);
    return !excess;
  });
