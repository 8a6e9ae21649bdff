// One running compiler, and its views of the last few graphs. Each view is derived from the nearest of those, so it
// costs what differs.
import fs from 'node:fs';
import type { Graph } from '../../../graph/graph.ts';
import { baseOf, dirOf, joinPath } from '../../../model/paths.ts';
import { runTask } from '../../../scheduler/task.ts';
import type { Examiner, Session } from '../../checker.ts';
import { contentsOf, importsIn, layerOf, stepsBetween, type Contents, type Imports } from './contents.ts';
import { Compiler } from './process.ts';
import { Projects, type Program } from './projects.ts';
import { View } from './view.ts';

/** A base, and the heads of an editor and of the disk. */
const MAX_VIEWS = 3;

/** What the package managers write at each install. */
const INSTALL_MARKS = ['', '.package-lock.json', '.modules.yaml', '.yarn-integrity', '.yarn-state.yml', '@types'];

function stampOf(path: string): string {
  try {
    const { mtimeMs, size } = fs.statSync(path);
    return `${mtimeMs} ${size}`;
  } catch {
    return '';
  }
}

/** Whether two graphs have the same files and configs, and so the same projects. */
function sameLayout(view: View, contents: Contents, steps: readonly string[]): boolean {
  const kinds = (path: string) => [view.setup.contents, contents].map((each) => each.get(path)?.kind);
  return steps.every((path) => kinds(path).every((kind) => kind === 'source' || kind === 'unread'));
}

export class CompilerSession implements Session {
  private readonly root: string;
  private readonly compiler: Compiler;
  /** The most recently used last. */
  private views: View[] = [];
  /** By their imports and options. */
  private readonly resolvers = new Map<string, number>();
  /** Of what the compiler reads from the disk: generated files, and the marks of installs. */
  private readonly stamps = new Map<string, string>();

  constructor(root: string) {
    this.root = root.replaceAll('\\', '/');
    this.compiler = new Compiler(root);
  }

  isFresh(): boolean {
    return !this.compiler.hasEnded && [...this.stamps].every(([path, stamp]) => stampOf(path) === stamp);
  }

  close(): void {
    this.compiler.end();
  }

  private watch(path: string): void {
    if (!this.stamps.has(path)) this.stamps.set(path, stampOf(path));
  }

  private async resolverOf({ options: compilerOptions }: Program, { entries, key }: Imports): Promise<number> {
    const name = JSON.stringify([key, compilerOptions]);
    if (!this.resolvers.has(name)) {
      const params = { compilerOptions, moduleResolutions: { fallback: 'resolve' as const, entries } };
      this.resolvers.set(name, await this.compiler.ask('createModuleResolver', params));
    }
    return this.resolvers.get(name)!;
  }

  private async derive(
    graph: Graph,
    contents: Contents,
    imports: Imports,
    nearest?: { view: View; steps: string[] },
  ): Promise<View> {
    const { root, compiler } = this;
    for (const path of contents.keys()) {
      if (baseOf(path) !== 'package.json') continue;
      for (const mark of INSTALL_MARKS) this.watch(`${root}/${joinPath(dirOf(path), 'node_modules', mark)}`);
    }
    const onLoad = (files: readonly string[]) => {
      const own = files.filter((file) => file.startsWith(`${root}/`) && !file.includes('/node_modules/'));
      for (const file of own) if (!contents.has(file.slice(root.length + 1))) this.watch(file);
    };
    const changes = { fileSystem: await runTask(layerOf(root, contents, nearest?.steps ?? contents.keys())) };
    const { snapshot } = await (nearest
      ? compiler.ask('updateSnapshot', { snapshot: nearest.view.snapshot, changes })
      : compiler.ask('createSnapshot', changes));
    const projects =
      nearest && sameLayout(nearest.view, contents, nearest.steps) ? nearest.view.setup.projects : new Projects(root);
    const resolverFor = (program: Program) => this.resolverOf(program, imports);
    const setup = { root, compiler, graph, contents, projects, importsKey: imports.key, resolverFor, onLoad };
    return new View(setup, snapshot, nearest?.view.loaded);
  }

  private async dropOldViews(): Promise<void> {
    for (const { snapshot } of this.views.splice(0, this.views.length - MAX_VIEWS))
      await this.compiler.ask('release', { snapshot });
    const used = new Set(this.views.flatMap(({ loaded }) => Array.from(loaded.values(), ({ resolver }) => resolver)));
    for (const [key, resolver] of this.resolvers) {
      if (used.has(resolver)) continue;
      this.resolvers.delete(key);
      await this.compiler.ask('releaseModuleResolver', { resolver });
    }
  }

  async examine(graph: Graph, disk: Graph, signal: AbortSignal): Promise<Examiner> {
    const present = contentsOf(graph, disk.entries.keys());
    const starts = this.views.flatMap((view) => {
      // What that view has laid over the disk stays there, so it has to be hidden if this graph lacks it.
      const lost = [...view.setup.contents.keys()].filter((path) => !graph.entries.has(path));
      const contents = new Map([...present, ...lost.map((path) => [path, undefined] as const)]);
      const steps = stepsBetween(view.setup.contents, contents);
      return steps ? { view, steps, contents } : [];
    });
    const [nearest] = starts.toReversed().toSorted((a, b) => a.steps.length - b.steps.length);
    const imports = await runTask(importsIn(this.root, graph), signal);
    const isKept = nearest?.steps.length === 0 && nearest.view.setup.importsKey === imports.key;
    const view = isKept ? nearest.view : await this.derive(graph, nearest?.contents ?? present, imports, nearest);
    this.views = [...this.views.filter((each) => each !== view), view];
    await this.dropOldViews();
    view.signal = signal;
    return view;
  }
}
