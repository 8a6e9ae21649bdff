// What the configs of test runners say, in terms of the graph's files.
import { FRAMEWORKS } from '../../frameworks/kit/known.ts';
import { within } from '../../frameworks/kit/runners.ts';
import { globMatcher, scriptPaths, type Sources, type Suite, type SuiteSettings } from '../../frameworks/kit/suites.ts';
import type { Graph } from '../../graph/graph.ts';
import type { SourceFile } from '../../graph/source-file.ts';
import { unique } from '../../model/collections.ts';
import { compareText } from '../../model/hash.ts';
import { moduleId } from '../../model/ids.ts';
import { ancestorsOf, dirOf } from '../../model/paths.ts';

export const SUITES = FRAMEWORKS.flatMap(({ suite }) => suite ?? []);

export const suitesOf = ({ family }: SourceFile): Suite[] => SUITES.filter(({ language }) => language === family);

export const isSupport = (file: SourceFile): boolean => suitesOf(file).some(({ support }) => support?.test(file.path));

export const isUnder = (dir: string, path: string): boolean => dir === '' || path.startsWith(`${dir}/`);

/** Keeps a result for as long as the thing that it is about lives. */
export function remembered<Key extends object, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const known = new WeakMap<Key, Value>();
  return (key) => (known.has(key) ? known : known.set(key, compute(key))).get(key)!;
}

export interface RunnerConfig {
  path: string;
  suite: Suite;
  settings: SuiteSettings;
  /** Whether it may hold for tests outside its directory. */
  isShared: boolean;
  /** The files that it loads for every test. */
  loaded: SourceFile[];
  collects(path: string): boolean;
}

const STAND_IN = /mock|stub|fake|shim/i;
const OUTER_ROOT = /\b(root|rootDir|roots|dir|include|testMatch)["']?\s*:[^\n]{0,200}\.\.[/"'`]/;

function readConfig(graph: Graph, suite: Suite, path: string, text: string): RunnerConfig {
  const settings = suite.read!(text, path);
  const found = (specifiers: readonly string[] = []) =>
    specifiers.flatMap((specifier) => {
      const paths = ancestorsOf(path).flatMap((dir) => scriptPaths(dir, specifier));
      // A bare word is a package.
      return (/[./]/.test(specifier) && graph.file(paths.find((each) => graph.file(each)) ?? '')) || [];
    });
  const substitutes = found(settings.substitutes).filter((file) => file.isTest || STAND_IN.test(file.path));
  const matches = globMatcher(settings.files ?? []);
  return {
    path,
    suite,
    settings,
    isShared: OUTER_ROOT.test(text) || graph.isUsed(moduleId(path)) || /preset|shared|base/.test(path),
    // A preset is a config in its turn, and a change to one leaves a doubt.
    loaded: unique([...found(settings.loads), ...substitutes]).filter((file) => !suite.configs!.test(file.path)),
    collects: (file) => isUnder(dirOf(path), file) && matches(within(dirOf(path), file)),
  };
}

/** By path. */
export const runnerConfigs = remembered((graph: Graph): RunnerConfig[] => {
  const configs: RunnerConfig[] = [];
  const named = new RegExp(SUITES.flatMap((suite) => suite.configs?.source ?? []).join('|'));
  for (const { path, facts } of graph.entries.values()) {
    if (!named.test(path) || !facts) continue;
    for (const suite of SUITES.filter((each) => each.configs?.test(path)))
      configs.push(readConfig(graph, suite, path, facts.readText()));
  }
  return configs.toSorted((a, b) => compareText(a.path, b.path));
});

/** Whether the tests for which a config loads a file are known, so that its mention there leaves no doubt. */
export const isLoadedBy = (graph: Graph, config: string, path: string): boolean =>
  runnerConfigs(graph).some((each) => each.path === config && each.loaded.some((file) => file.path === path));

export function sourcesOf(graph: Graph): Sources {
  const texts = remembered((file: SourceFile) => file.facts.readText());
  return {
    in: (dir) => graph.candidatePaths('directory', dir).filter((path) => dirOf(path) === dir && graph.file(path)),
    text: (path) => texts(graph.file(path)!),
  };
}
