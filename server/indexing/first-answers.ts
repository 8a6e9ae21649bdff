// Serves the questions that come before a first index has ended, from the text of the files and as few facts as will do.
import { EarlyAnswers } from '../early/index.ts';
import { Graph } from '../graph/graph.ts';
import type { Input } from '../model/input.ts';
import { MAX_FILE_BYTES } from '../model/limits.ts';
import { ancestorsOf } from '../model/paths.ts';
import { hasGlance, roleOf, roleOfText } from '../resolve/database/inputs.ts';
import type { FileText } from '../resolve/sieve.ts';
import { pacer } from '../scheduler/task.ts';
import { isLfsPointer } from '../workspace/text.ts';
import { Disk } from './disk.ts';
import { textContent, type Loadable, type Loader } from './loader.ts';

/** Fewer source files are all indexed in little more time. */
const MIN_FILES = 50;

export type Buffers = ReadonlyMap<string, string>;

/** The text of a file that can be parsed later. Any other is a config, a template or some kind of obstacle. */
async function plainText(path: string, content: Loadable): Promise<string | undefined> {
  const { kind } = roleOf(path);
  if ((kind !== 'source' && kind !== 'unread') || !(typeof content === 'string' || 'read' in content)) return undefined;
  const text = await textContent(content, MAX_FILE_BYTES);
  if (typeof text !== 'string' || isLfsPointer(text)) return undefined;
  // The loader will take it for a buffer's, which it measures as UTF-8 and rids of a byte order mark.
  const isPlain =
    !text.startsWith('\uFEFF') && (text.length < MAX_FILE_BYTES / 3 || Buffer.byteLength(text) <= MAX_FILE_BYTES);
  return isPlain && roleOfText(path, text).kind === kind ? text : undefined;
}

export class FirstAnswers {
  /** Set once there is a graph, which then serves the questions that are still in line. */
  isOver = false;
  /** Its own, since the index is in the middle of what its last scan found. */
  readonly disk: Disk;
  private readonly loader: Loader;
  private readonly stamps = new Map<string, string>();
  private readonly contents = new Map<string, Loadable>();
  private state?: { buffers: Buffers; answers: EarlyAnswers | undefined };
  private last: Promise<unknown> = Promise.resolve();

  constructor(root: string, loaderFor: (disk: Disk) => Loader) {
    this.disk = new Disk(root);
    this.loader = loaderFor(this.disk);
  }

  /** Undefined if it takes the whole graph. */
  ask<T>(question: (graph: Graph) => Promise<T>, buffers: Buffers, signal: AbortSignal) {
    const asked = this.last.then(async () =>
      this.isOver ? undefined : (await this.refresh(buffers))?.ask(question, signal),
    );
    this.last = asked.catch(() => {});
    return asked;
  }

  private async refresh(buffers: Buffers): Promise<EarlyAnswers | undefined> {
    await this.disk.scan();
    const { contents, commit } = this.disk.changesSince(this.stamps);
    for (const [path, content] of contents) {
      if (content === undefined) this.contents.delete(path);
      else this.contents.set(path, content);
    }
    commit();
    const known = this.state?.buffers;
    const isSame = known?.size === buffers.size && [...buffers].every(([path, text]) => known.get(path) === text);
    if (contents.size > 0 || !isSame) {
      this.state = undefined;
      this.state = { buffers, answers: await this.read(buffers) };
    }
    return this.state!.answers;
  }

  private async read(buffers: Buffers): Promise<EarlyAnswers | undefined> {
    const { loader } = this;
    if ([...this.contents.keys()].filter(hasGlance).length < MIN_FILES) return undefined;
    const contents = new Map(this.contents);
    for (const [path, text] of buffers) {
      const content = contents.get(path);
      if (!this.disk.tree.admits(path) && !ancestorsOf(path).some((dir) => contents.has(dir))) continue;
      // A new file, or one that was opened through a link, is left to the index.
      if (typeof content !== 'object' || !('read' in content)) return undefined;
      contents.set(path, text);
    }
    const later: FileText[] = [];
    const pace = pacer();
    for (const [path, content] of contents) {
      const text = await plainText(path, content);
      if (text !== undefined && contents.delete(path)) later.push({ path, text });
      await pace();
    }
    const parse = async (some: ReadonlyMap<string, Loadable>) => (await loader.load(Graph.of(), some)).inputs;
    const installed = (path: string) => loader.installedInput(path);
    return new EarlyAnswers((await parse(contents)) as Map<string, Input>, later, { parse, installed });
  }
}
