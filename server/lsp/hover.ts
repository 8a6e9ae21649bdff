// The impact summary of the symbol under the cursor.
import { MarkupKind, type Hover, type HoverParams } from 'vscode-languageserver';
import type { Span } from '../gates/places.ts';
import type { Graph, GraphSymbol } from '../graph/graph.ts';
import type { Project } from '../indexing/project.ts';
import { EdgeFlag } from '../model/kinds.ts';
import { runInBackground, runTask } from '../scheduler/task.ts';
import { testsReaching } from '../queries/flows/index.ts';
import type { Mention } from '../queries/target.ts';
import { storedFlows } from '../requests/flows.ts';
import { advance, digestOf } from './digest.ts';
import { rangeOf, type EditorView } from './view.ts';
import { codeSpan, fullHoverLines, hoverLines, plain } from './wording.ts';

const isSmall = (graph: Graph): boolean => graph.filePaths().length <= 300;

/** How long a hover works on figures that it can do without. In a small graph they are always near, so worth the wait. */
const extrasBudget = (graph: Graph): number => (isSmall(graph) ? 50 : 5);

/** Unfinished work goes on after a pause, and flows are traced after a longer one: the user may be moving on. */
const RESUME_MS = 50;
const PREPARE_MS = 500;

/** A site on a union's member has a target in each type. */
const MAX_SYMBOLS = 3;

export interface HoverOptions {
  /** On the clock of `performance.now()`. */
  deadline: number;
  markdown: boolean;
  isFull: boolean;
  /** The graph lacks a change that is being worked in. */
  isStale: boolean;
}

/** `new Store()` is about the class, and an external package is the subject only where an import names it. */
function subjectsOf(graph: Graph, { symbols, file, start }: Mention & Span): GraphSymbol[] {
  const isSpecifier = (id: string) =>
    graph.entries
      .get(file.path)!
      .edgesTo(id)
      .some((edge) => edge.start === start && edge.flags & EdgeFlag.Implicit);
  const named = symbols.filter(({ id, decl }) => decl ?? isSpecifier(id));
  const others = named.filter(({ kind }) => kind !== 'constructor');
  return (others.length > 0 ? others : named).slice(0, MAX_SYMBOLS);
}

/** One task that runs when nothing has replaced it for a while. */
class Background {
  private timer?: NodeJS.Timeout;
  private running?: AbortController;

  start(delay: number, work: (signal: AbortSignal) => Promise<unknown>): void {
    this.stop();
    const { signal } = (this.running = new AbortController());
    // It only fills caches: whoever needs the result meets the same failure.
    this.timer = setTimeout(() => work(signal).catch(() => {}), delay);
  }

  stop(): void {
    clearTimeout(this.timer);
    // Making the default reason takes longer than most hovers do.
    this.running?.abort(null);
  }
}

export class Hovers {
  private readonly counting = new Background();
  private readonly tracing = new Background();
  private readonly traced = new WeakSet<Graph>();

  /** Does the work that all hovers on a graph share, so that the first need not go without. */
  prepare(project: Project, graph: Graph): void {
    this.tracing.start(PREPARE_MS, async (signal) => {
      await storedFlows(project, graph, signal, runInBackground);
      await runInBackground(testsReaching(graph, []), signal);
      this.traced.add(graph);
    });
  }

  stop(): void {
    this.counting.stop();
    this.tracing.stop();
  }

  async hover(
    view: EditorView,
    params: HoverParams,
    { deadline, markdown, isFull, isStale }: HoverOptions,
  ): Promise<Hover | null> {
    const mention = view.mentionAt(params);
    const symbols = mention ? subjectsOf(view.graph, mention) : [];
    if (!mention || symbols.length === 0) return null;
    const digests = symbols.map((symbol) => digestOf(view.graph, symbol));
    const needed = digests.map(({ direct }) => direct);
    const extras = digests.flatMap((digest) => digest.extras);

    this.counting.stop();
    // Consumers that take long to count leave the other figures less time, and those go on in the background.
    const until = Math.min(deadline, performance.now() + extrasBudget(view.graph));
    await runTask(advance(needed, deadline));
    // Tracing a large graph takes far longer than a hover can wait.
    const near = isSmall(view.graph) || this.traced.has(view.graph) ? extras : digests.map(({ walk }) => walk);
    await runTask(advance(near, until));
    this.counting.start(RESUME_MS, (signal) => runInBackground(advance([...needed, ...extras]), signal));
    if (needed.some((figure) => !figure.isDone)) return null;

    const [quote, title, lineBreak] = markdown ? [codeSpan, '**knockon**', '  \n'] : [plain, 'knockon', '\n'];
    const linesOf = isFull ? fullHoverLines : hoverLines;
    const blocks = symbols.map(
      (symbol, index) => `${title} ${linesOf(symbol, digests[index]!, quote).join(lineBreak)}`,
    );
    const value = blocks.join('\n\n') + (isStale ? '. The latest changes are not counted yet' : '');
    return {
      contents: { kind: markdown ? MarkupKind.Markdown : MarkupKind.PlainText, value },
      range: rangeOf(mention.file, mention.start, mention.end),
    };
  }
}
