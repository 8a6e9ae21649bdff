// What `knockon watch` reports: each update of the disk's graph, and what is broken after it.
import type { LiveFindings } from '../gates/answers.ts';
import { liveFindings } from '../gates/live.ts';
import type { Graph } from '../graph/graph.ts';
import type { Project, Unsubscribe, Work } from '../indexing/project.ts';
import { messageOf } from '../model/errors.ts';
import { sameInput } from '../model/input.ts';
import { originOf } from '../model/paths.ts';

export interface FileChange {
  file: string;
  change: 'added' | 'changed' | 'removed';
}

export type UpdateReport =
  | { event: 'error'; message: string }
  | ({
      /** `ready` is the graph as it was found, and has no changes. */
      event: 'ready' | 'update';
      files: number;
      changes: FileChange[];
    } & Work &
      Pick<LiveFindings, 'broken' | 'unchecked' | 'violations'>);

function changesBetween(before: Graph, after: Graph): FileChange[] {
  return after.changedSince(before).flatMap((file): FileChange | never[] => {
    const [was, is] = [before, after].map((graph) => graph.entries.get(file)?.input);
    if (originOf(file) !== 'repository' || sameInput(was, is)) return [];
    return { file, change: was ? (is ? 'changed' : 'removed') : 'added' };
  });
}

const noWork = (): Work => ({ parsed: 0, resolved: 0, milliseconds: 0 });

/** Updates that come while a report is being made go into the next one together. */
export function followUpdates(project: Project, report: (update: UpdateReport) => void): Unsubscribe {
  const controller = new AbortController();
  const { signal } = controller;
  let reported: Graph | undefined;
  let failure: string | undefined;
  let work = noWork();
  let queue = Promise.resolve();

  const fail = (error: unknown) => {
    if (signal.aborted || failure === messageOf(error)) return;
    failure = messageOf(error);
    report({ event: 'error', message: failure });
  };
  const catchUp = async () => {
    const graph = await project.current(signal);
    if (graph === reported && failure === undefined) return;
    const [before, done] = [reported, work];
    [reported, failure, work] = [graph, undefined, noWork()];
    const changes = before ? changesBetween(before, graph) : [];
    const { broken, unchecked, violations } = await liveFindings(project, graph, signal);
    report({
      event: before ? 'update' : 'ready',
      files: graph.filePaths().length,
      changes,
      ...done,
      broken,
      unchecked,
      violations,
    });
  };
  const enqueue = () => void (queue = queue.then(catchUp).catch(fail));

  const subscriptions = [
    project.onFailure(fail),
    project.onUpdate((_graph, { parsed, resolved, milliseconds }) => {
      work.parsed += parsed;
      work.resolved += resolved;
      work.milliseconds += Math.round(milliseconds);
      enqueue();
    }),
  ];
  enqueue();
  return () => {
    controller.abort();
    for (const unsubscribe of subscriptions) unsubscribe();
  };
}
