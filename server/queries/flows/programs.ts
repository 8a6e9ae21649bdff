// A test that starts a program in another process has no edge to it, nor does it say which program.
import type { Graph } from '../../graph/graph.ts';
import type { SourceFile } from '../../graph/source-file.ts';
import { groupBy } from '../../model/collections.ts';
import { moduleId } from '../../model/ids.ts';
import { remembered, suitesOf } from './suites.ts';

const launches = remembered((file: SourceFile) =>
  suitesOf(file).some((suite) => suite.launches?.test(file.facts.readText())),
);

const isProgram = remembered((file: SourceFile) => {
  const text = file.facts.readText();
  return (
    text.startsWith('#!') || suitesOf(file).some(({ programs }) => programs?.test(file.path) || programs?.test(text))
  );
});

const launchers = remembered((graph: Graph) =>
  groupBy(
    graph.files().filter((file) => file.isTest && launches(file)),
    ({ family }) => family,
  ),
);

/** The modules of the tests that may start a symbol, if it is where a program starts. */
export function launchersOf(graph: Graph, id: string): string[] {
  if (launchers(graph).size === 0) return [];
  const { kind, name, decl, isTest } = graph.symbol(id)!;
  const tests = launchers(graph).get(decl!.file.family) ?? [];
  const isStart = !isTest && tests.length > 0 && (kind === 'module' ? isProgram(decl!.file) : name === 'main');
  return isStart ? tests.map(({ path }) => moduleId(path)) : [];
}
