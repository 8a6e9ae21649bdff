import { setTimeout as sleep } from 'node:timers/promises';
import { onTestFinished } from 'vitest';
import { openProject } from '../../server/indexing/open.ts';
import { originOf } from '../../server/model/paths.ts';
import { finish } from '../../server/scheduler/task.ts';
import { exportSections } from '../../server/queries/export.ts';

export const FILES = {
  'src/user.ts': 'export function greet(name: string): string {\n  return name;\n}\n',
  'src/app.ts': "import { greet } from './user';\nexport function main() {\n  greet('a');\n}\n",
  'src/other.ts': 'export const other = 1;\n',
};

export const GREET = 'src/user.ts::greet::function';

/** A file that calls `greet`, for a directory this many levels below the root. */
export const caller = (depth = 1) => `import { greet } from '${'../'.repeat(depth) || './'}src/user';\ngreet('b');\n`;

/** Opens a project that is closed when the test ends. */
export async function open(repo, options) {
  const project = await openProject(repo.root, { cacheDir: repo.cacheDir, workers: 1, ...options });
  onTestFinished(() => project.close());
  return project;
}

export const pathsOf = (graph) =>
  [...graph.entries.keys()]
    .filter((path) => originOf(path) === 'repository' && !path.endsWith('.gitignore'))
    .toSorted();

export const callersIn = (graph) =>
  graph.incoming(GREET).flatMap((edge) => (edge.kind === 'calls' ? edge.file.path : []));

export const exportOf = (graph) =>
  finish(exportSections(graph))
    .map((section) => section.text())
    .join('');

/** Resolves to the first truthy result. The test's own timeout ends a wait that is in vain. */
export async function until(probe) {
  for (;;) {
    const result = await probe();
    if (result) return result;
    await sleep(20);
  }
}

/** Waits until the watcher vouches for every directory, so that questions rest on its hints alone. */
export function watched(project) {
  const { watcher, disk } = project;
  return until(async () => {
    await project.current();
    return !watcher.hasBarrier || [...disk.tree.directories.keys()].every((dir) => watcher.vouchesFor(dir));
  });
}
