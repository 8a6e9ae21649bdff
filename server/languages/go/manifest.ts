// Reads go.mod and go.work.
import { dirOf, joinPath } from '../../model/paths.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { shared } from '../../resolve/database/memo.ts';

export interface Manifest {
  readonly dir: string;
  /** The module's path; '' for a workspace. */
  readonly module: string;
  /** From a module's path to its version. */
  readonly requires: ReadonlyMap<string, string>;
  /** From a module's path, or its path, a space and one version, to the module or directory that replaces it. */
  readonly forks: ReadonlyMap<string, { module: string; version: string }>;
  /** From a module's path to the directory that replaces it. */
  readonly replacements: ReadonlyMap<string, string>;
  /** The directories of a workspace's modules. */
  readonly uses: readonly string[];
}

const WORD = /"([^"]*)"|`([^`]*)`|\/\/.*|=>|[()]|(?:(?!\/\/|=>)[^\s()])+/g;

/** Each directive as its words, with the verb of a block put in front of each of its lines. */
function directives(text: string): string[][] {
  const found: string[][] = [];
  let block: string | undefined;
  for (const line of text.split('\n')) {
    const tokens = [...line.matchAll(WORD)].filter(([token]) => !token.startsWith('//'));
    const words = tokens.map((match) => match[1] ?? match[2] ?? match[0]);
    if (words[1] === '(') block = words.splice(0, 2)[0];
    const verb = block ?? words.shift();
    if (words.at(-1) === ')') {
      words.pop();
      block = undefined;
    }
    if (verb && words.length > 0) found.push([verb, ...words]);
  }
  return found;
}

export const manifestAt = shared(undefined, (ev: Evaluator, path: string): Manifest | undefined => {
  const text = ev.view.text(path);
  if (text === undefined) return undefined;
  const dir = dirOf(path);
  const inside = (relative: string) => joinPath(dir, relative.replaceAll('\\', '/'));
  const manifest = {
    dir,
    module: '',
    requires: new Map(),
    forks: new Map(),
    replacements: new Map(),
    uses: [] as string[],
  };
  for (const [verb, first = '', ...rest] of directives(text)) {
    if (verb === 'module') manifest.module = first;
    else if (verb === 'require') manifest.requires.set(first, rest[0] ?? '');
    else if (verb === 'use') manifest.uses.push(inside(first));
    else if (verb === 'replace') {
      const arrow = rest.indexOf('=>');
      const [target = '', version = ''] = rest.slice(arrow + 1);
      manifest.forks.set(arrow > 0 ? `${first} ${rest[0]}` : first, { module: target, version });
      if (target.startsWith('.')) manifest.replacements.set(first, inside(target));
    }
  }
  if (manifest.module === '' && path.endsWith('.mod')) ev.view.report(path, 'it has no module directive');
  return manifest;
});
