// The examples in documentation that a runner runs. They are comments to the graph, so only their words are known.
import type { Graph } from '../../graph/graph.ts';
import type { SourceFile } from '../../graph/source-file.ts';
import { append } from '../../model/collections.ts';
import { dirOf } from '../../model/paths.ts';
import { sharedTask } from '../../scheduler/shared-task.ts';
import type { Task } from '../../scheduler/task.ts';
import { isUnder, remembered, runnerConfigs, suitesOf } from './suites.ts';

const codeIn = remembered((file: SourceFile): string =>
  suitesOf(file)
    .flatMap((suite) => suite.examples?.(file.facts.readText()) ?? [])
    .join('\n'),
);

const running = remembered((graph: Graph) => runnerConfigs(graph).filter(({ settings }) => settings.runsExamples));

/** '' if there are none, or if nothing runs them. */
export function examplesIn(graph: Graph, file: SourceFile | undefined): string {
  const isRun = running(graph).some(
    ({ path, suite }) => suite.language === file?.family && isUnder(dirOf(path), file.path),
  );
  return isRun ? codeIn(file!) : '';
}

const wordsIn = remembered((file: SourceFile) => new Set(codeIn(file).match(/[\p{L}_][\p{L}\p{N}_]*/gu)));

/** The files whose examples have each word. */
export const examplesByWord = sharedTask(function* (graph: Graph): Task<Map<string, SourceFile[]>> {
  const index = new Map<string, SourceFile[]>();
  for (const file of running(graph).length > 0 ? graph.files() : []) {
    if (examplesIn(graph, file)) for (const word of wordsIn(file)) append(index, word, file);
    yield;
  }
  return index;
});
