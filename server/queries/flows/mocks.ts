// Which files are given a manual mock in place of a module.
import type { Graph } from '../../graph/graph.ts';
import type { SourceFile } from '../../graph/source-file.ts';
import { append, groupBy } from '../../model/collections.ts';
import { baseOf, dirOf, joinPath } from '../../model/paths.ts';
import type { Task } from '../../scheduler/task.ts';
import { remembered, runnerConfigs, SUITES, suitesOf } from './suites.ts';

const requestsIn = remembered((file: SourceFile) =>
  suitesOf(file).flatMap((suite) => suite.mockable?.(file.facts.readText()) ?? []),
);

/** Leaves out a mock for which none is found. */
export function* mocksAndUsers(graph: Graph, tests: ReadonlySet<SourceFile>): Task<Map<SourceFile, SourceFile[]>> {
  const users = new Map<SourceFile, SourceFile[]>();
  const mocks = [...tests].flatMap((file) =>
    SUITES.flatMap(({ mocked }) => mocked?.(file.path) ?? []).map((names) => ({ file, ...names })),
  );
  if (mocks.length === 0 || runnerConfigs(graph).some(({ settings }) => settings.mocksAll)) return users;
  const byName = groupBy(mocks, ({ module }) => baseOf(module));
  for (const user of graph.files()) {
    for (const { specifier, isAsked } of requestsIn(user)) {
      const isRelative = specifier.startsWith('.');
      const named = isRelative ? joinPath(dirOf(user.path), specifier) : specifier;
      // What an alias stands for is not looked up: the last name has to do.
      for (const { file, module, name } of byName.get(baseOf(named)) ?? [])
        if (isRelative ? named === module : isAsked || named === name) append(users, file, user);
    }
    yield;
  }
  return users;
}
