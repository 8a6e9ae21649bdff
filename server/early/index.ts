// Answers a question before there is a graph. It is asked of one that loads nothing until it is read, and asked again
// each time that it has met something missing. The answer is that of the whole graph, or there is none.
import type { Graph } from '../graph/graph.ts';
import type { Input } from '../model/input.ts';
import type { FileText } from '../resolve/sieve.ts';
import { Excerpt, NEEDS_ALL, type Supplier } from './excerpt.ts';
import { EarlyGraph, Lacking, lazyEntries } from './graph.ts';

export type { Supplier };

/** A walk towards consumers takes a few for each symbol. */
const MAX_ATTEMPTS = 400;

/** The early answers about one state of the files. It takes one question at a time. */
export class EarlyAnswers {
  private readonly excerpt: Excerpt;
  private readonly entries: ReturnType<typeof lazyEntries>;

  /** `later` are the source files and other texts that are not among the `inputs`. */
  constructor(inputs: ReadonlyMap<string, Input>, later: readonly FileText[], supplier: Supplier) {
    this.excerpt = new Excerpt(inputs, later, supplier);
    this.entries = lazyEntries(this.excerpt);
  }

  /** Undefined if it takes the whole graph. The question must not catch what the graph throws. */
  async ask<T>(question: (graph: Graph) => Promise<T>, signal?: AbortSignal): Promise<{ answer: T } | undefined> {
    this.excerpt.beginQuestion();
    try {
      for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
        signal?.throwIfAborted();
        try {
          return { answer: await question(new EarlyGraph(this.excerpt, this.entries)) };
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
