// Answers a question before there is a graph. It is asked of one that loads nothing until it is read, and asked again
// each time that it has met something missing. The answer is that of the whole graph, or there is none.
import type { Graph } from '../graph/graph.ts';
import type { Extent, Ruling } from '../graph/rulings.ts';
import type { Input } from '../model/input.ts';
import { checkGraph } from '../resolve/checks/run.ts';
import type { FileText } from '../resolve/sieve.ts';
import type { Task } from '../scheduler/task.ts';
import { Excerpt, NEEDS_ALL, type Supplier } from './excerpt.ts';
import { EarlyGraph, Lacking } from './graph.ts';

export type { Supplier };

/** `checkGraph`, for a graph that may not be whole. */
export function* checkAny(graph: Graph, extent: Extent): Task<Map<string, Ruling[]>> {
  return graph instanceof EarlyGraph ? graph.check(extent) : yield* checkGraph(graph, extent);
}

/** A walk towards consumers takes a few for each symbol. */
const MAX_ATTEMPTS = 400;

/** The early answers about one state of the files. It takes one question at a time. */
export class EarlyAnswers {
  private readonly excerpt: Excerpt;

  /** `later` are the source files and other texts that are not among the `inputs`. */
  constructor(inputs: ReadonlyMap<string, Input>, later: readonly FileText[], supplier: Supplier) {
    this.excerpt = Excerpt.of(inputs, later, supplier);
  }

  /** Undefined if it takes the whole graph. The question must not catch what the graph throws. */
  async ask<T>(question: (graph: Graph) => Promise<T>, signal?: AbortSignal): Promise<{ answer: T } | undefined> {
    this.excerpt.beginQuestion();
    try {
      for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
        signal?.throwIfAborted();
        try {
          return { answer: await question(new EarlyGraph(this.excerpt)) };
        } catch (error) {
          if (!(error instanceof Lacking)) throw error;
          await error.fetch();
        }
      }
    } catch (error) {
      if (error !== NEEDS_ALL) throw error;
    }
    return undefined;
  }
}
