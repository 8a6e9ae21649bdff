// One graph as the compiler sees it: a snapshot of its files, and the programs that questions have needed so far.
import type { CreateSnapshotParams, Diagnostic, SyntheticProjectId } from 'typescript/proto';
import type { Graph } from '../../../graph/graph.ts';
import { append } from '../../../model/collections.ts';
import type { Examiner, Verdict } from '../../checker.ts';
import { complaintOf } from './complaints.ts';
import type { Contents } from './contents.ts';
import { isJavaScript, isScript, pragmaOf, silencedLines } from './files.ts';
import type { Compiler } from './process.ts';
import type { Program, Projects } from './projects.ts';

/** A question that is cancelled stops after this many files. */
const NO_TYPES = 2688;
const FILES_PER_REQUEST = 64;
// The compiler's numbers for a category of diagnostic, and for flags of a symbol and of a type.
const [ERROR, VARIABLE, ANY] = [1, 3, 1];

/** A program in a snapshot, and what it was made from. */
export interface Loaded {
  id: SyntheticProjectId;
  handle: number;
  program: Program;
  resolver: number;
  /** Whether the snapshot's files have changed since. */
  isDirty: boolean;
}

export interface Setup {
  root: string;
  compiler: Compiler;
  graph: Graph;
  contents: Contents;
  projects: Projects;
  /** Equal for graphs whose imports lead to the same files. */
  importsKey: string;
  resolverFor(program: Program): Promise<number>;
  /** Told the files of each program that is loaded anew. */
  onLoad(files: readonly string[]): void;
}

export class View implements Examiner {
  readonly setup: Setup;
  readonly loaded: Map<string, Loaded>;
  snapshot: number;
  /** Of the question that is being answered. */
  signal?: AbortSignal;
  private readonly verdicts = new Map<string, Verdict>();
  private readonly owners = new Map<string, Program>();

  constructor(setup: Setup, snapshot: number, inherited: ReadonlyMap<string, Loaded> = new Map()) {
    this.setup = setup;
    this.snapshot = snapshot;
    this.loaded = new Map(Array.from(inherited, ([name, each]) => [name, { ...each, isDirty: true }]));
  }

  private absolute = (path: string): string => `${this.setup.root}/${path}`;

  private async load(program: Program): Promise<void> {
    const { compiler, resolverFor, onLoad } = this.setup;
    const known = this.loaded.get(program.name);
    if (known && !known.isDirty) return;
    const resolver = await resolverFor(program);
    const isSame = known?.program === program && known.resolver === resolver;
    const spec = { rootFiles: program.roots, compilerOptions: program.options, options: { moduleResolver: resolver } };
    let changes: CreateSnapshotParams = { createPrograms: [spec] };
    if (known) changes = { ensurePrograms: [known.id], reconfigurePrograms: isSame ? [] : [{ ...spec, id: known.id }] };
    const former = this.snapshot;
    const { snapshot, projects, operation } = await compiler.ask('updateSnapshot', { snapshot: former, changes });
    const id = known?.id ?? operation.createdPrograms![0]!;
    const handle = projects.find((each) => each.id === id)?.handle ?? known!.handle;
    this.snapshot = snapshot;
    this.loaded.set(program.name, { id, handle, program, resolver, isDirty: false });
    await compiler.ask('release', { snapshot: former });
    if (!isSame) onLoad(await compiler.ask('getSourceFileNames', { snapshot, project: handle }));
  }

  /** Groups files by their program, and loads those. */
  private async programsOf(paths: readonly string[]): Promise<Map<Program, string[]>> {
    const { compiler, graph, projects } = this.setup;
    const probes: number[] = [];
    const read = async (path: string, text: string) => {
      const name = this.absolute(path);
      const changes = { fileSystem: { kind: 'layer' as const, files: { [name]: text } }, openProjects: [name] };
      const answer = await compiler.ask('updateSnapshot', { snapshot: this.snapshot, changes });
      probes.push(answer.snapshot);
      return answer.projects.find(({ configFileName }) => configFileName === name)!.parsedCommandLine;
    };
    const groups = new Map<Program, string[]>();
    try {
      for (const path of paths.filter((each) => isScript(each) && graph.file(each))) {
        if (!this.owners.has(path)) this.owners.set(path, await projects.programOf(graph, path, read));
        append(groups, this.owners.get(path)!, path);
      }
      for (const program of groups.keys()) {
        this.signal?.throwIfAborted();
        await this.load(program);
      }
    } finally {
      // They are kept until now, so that the programs can use the files that they parsed.
      for (const snapshot of probes) await compiler.ask('release', { snapshot });
    }
    return groups;
  }

  private within({ name }: Program) {
    return { snapshot: this.snapshot, project: this.loaded.get(name)!.handle };
  }

  private async errors(
    method: 'getSemanticDiagnostics' | 'getSyntacticDiagnostics',
    program: Program,
    paths: string[],
  ) {
    this.signal?.throwIfAborted();
    const files = paths.map(this.absolute);
    const found = await this.setup.compiler.ask(method, { ...this.within(program), files });
    const byPath = new Map<string, Diagnostic[]>();
    for (const error of found ?? [])
      if (error.category === ERROR && error.fileName)
        append(byPath, error.fileName.slice(this.setup.root.length + 1), error);
    return byPath;
  }

  /** Whether a package that its config lists under `types` is not installed. No file has an error for that. */
  private async lacksTypes(program: Program): Promise<boolean> {
    if (!program.options.types?.some((name) => name !== '*')) return false;
    const found = await this.setup.compiler.ask('getProgramDiagnostics', this.within(program));
    return found?.some(({ code }) => code === NO_TYPES) ?? false;
  }

  private isChecked({ options }: Program, path: string): boolean {
    return pragmaOf(this.setup.graph.file(path)!) ?? (!isJavaScript(path) || options.checkJs === true);
  }

  async unparsed(paths: readonly string[]): Promise<string[]> {
    const found: string[] = [];
    for (const [program, own] of await this.programsOf(paths))
      found.push(...(await this.errors('getSyntacticDiagnostics', program, own)).keys());
    return found;
  }

  async check(paths: readonly string[]): Promise<Map<string, Verdict>> {
    const { root, graph } = this.setup;
    for (const [program, own] of await this.programsOf(paths.filter((path) => !this.verdicts.has(path)))) {
      const checked = own.filter((path) => this.isChecked(program, path));
      const lacksGlobals = checked.length > 0 && (await this.lacksTypes(program));
      for (let from = 0; from < checked.length; from += FILES_PER_REQUEST) {
        const batch = checked.slice(from, from + FILES_PER_REQUEST);
        const errors = await this.errors('getSemanticDiagnostics', program, batch);
        for (const path of batch) {
          const file = graph.file(path)!;
          const complaints = (errors.get(path) ?? []).map((error) => complaintOf(root, file, error));
          const silenced = silencedLines(file);
          this.verdicts.set(path, {
            complaints,
            isLacking: program.isPartial || lacksGlobals || complaints.some(({ isAbsence }) => isAbsence),
            vouchesFor: (line) => !program.isPartial && !silenced.has(line),
          });
        }
      }
    }
    return new Map(paths.flatMap((path) => (this.verdicts.has(path) ? [[path, this.verdicts.get(path)!]] : [])));
  }

  async binds(path: string, positions: readonly number[]): Promise<boolean[]> {
    const [program] = (await this.programsOf([path])).keys();
    const params = { ...this.within(program!), file: this.absolute(path), positions };
    const symbols = await this.setup.compiler.ask('getSymbolsAtPositions', params);
    // Taking an untyped value apart declares a variable, whatever the value has.
    const variables = positions.filter((_, index) => (symbols[index]?.flags ?? 0) & VARIABLE);
    const types =
      variables.length > 0
        ? await this.setup.compiler.ask('getTypesAtPositions', { ...params, positions: variables })
        : [];
    const untyped = new Set(variables.filter((_, index) => (types[index]?.flags ?? ANY) & ANY));
    return positions.map((position, index) => Boolean(symbols[index]) && !untyped.has(position));
  }
}
