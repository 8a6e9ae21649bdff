// A glob that matches nothing is most likely a typo or a leftover, and its rule would always pass.
import type { Config, ConfigFault } from '../../config/config.ts';
import { isNegated, matchGlob } from '../../config/globs.ts';
import type { Graph } from '../../graph/graph.ts';
import { originOf } from '../../model/paths.ts';
import { guardedTypes } from './fields.ts';
import { matchSymbol } from './select.ts';

const pathsOf = (graph: Graph): string[] => [...graph.entries.keys()].filter((path) => originOf(path) === 'repository');

function matchesFile(graph: Graph, glob: string): boolean {
  const matches = matchGlob(glob);
  return pathsOf(graph).some((path) => matches(path) && graph.entries.get(path)!.isCode);
}

function matchesSymbol(graph: Graph, pattern: string): boolean {
  const matches = matchSymbol(pattern);
  return matchesFile(graph, pattern) || graph.files().some(({ path }) => graph.symbolsIn(path).some(matches));
}

/** That nothing imports a forbidden package is the point of its rule, so a package need not be there. */
function mayBePackage(graph: Graph, glob: string): boolean {
  const [first = ''] = glob.split('/');
  if (first.startsWith('@') || /^[\w-]+(?:\.[\w-]+)+\//.test(glob)) return true;
  const isPath = /^[.*]|\/\*|\/$/.test(glob) || pathsOf(graph).some((path) => path.startsWith(`${first}/`));
  return !isPath;
}

const TESTS: Record<string, (graph: Graph, pattern: string) => boolean> = {
  from: matchesFile,
  to: (graph, glob) => matchesFile(graph, glob) || mayBePackage(graph, glob),
  layers: matchesFile,
  modules: matchesFile,
  scope: matchesSymbol,
  symbols: matchesSymbol,
  roots: matchesSymbol,
  symbol: (graph, pattern) => guardedTypes(graph, pattern).length > 0,
};

/** The patterns of one rule that match nothing in any of the graphs. */
export function unmatchedPatterns(
  { rule: rules, lineOf }: Config,
  index: number,
  graphs: readonly Graph[],
): ConfigFault[] {
  const rule = rules[index]!;
  return Object.entries(rule).flatMap(([key, value]) => {
    const test = TESTS[key];
    const patterns = test && value !== undefined ? ([value].flat(2) as string[]) : [];
    return patterns
      .filter((pattern) => !isNegated(pattern) && !graphs.some((graph) => test!(graph, pattern)))
      .map((pattern) => ({
        line: lineOf(['rule', index, key], pattern),
        message: `${key} = "${pattern}" in rule "${rule.name}" matches nothing`,
      }));
  });
}
