// What test runners have in common: the names of their configs, and the forms in which they take files.
import { unique } from '../../model/collections.ts';
import { dirOf } from '../../model/paths.ts';

export const SCRIPT = /\.([cm]?[jt]sx?|vue|svelte)$/;

export const configOf = (...tools: string[]): RegExp =>
  new RegExp(String.raw`(^|/)(${tools.join('|')})[\w.-]*\.(config|conf|workspace)[\w.-]*\.\w+$`);

/** No path can be taken for an option, or for an import path. */
export const asFiles = (files: readonly string[]): string[] =>
  files.map((file) => (file.startsWith('-') ? `./${file}` : file));
export const asDirectories = (files: readonly string[]): string[] =>
  unique(files.map((file) => dirOf(file) || '.')).map((dir) => (/^\.\.?(\/|$)/.test(dir) ? dir : `./${dir}`));

/** For a runner that takes a path for a filter of names, and would pass with no test run. */
export const wholeSuite = (command: string) => ({ command, runs: /./, select: () => [] });
