// What test runners start, call and load with no site to show it. Only the whole graph gives these links.
import { is } from '../../frameworks/kit/known.ts';
import { globMatcher } from '../../frameworks/kit/suites.ts';
import type { Graph } from '../../graph/graph.ts';
import type { Decl, SourceFile } from '../../graph/source-file.ts';
import { groupBy } from '../../model/collections.ts';
import { isOwner, optionOf } from '../../model/declaration.ts';
import { pathOfId } from '../../model/ids.ts';
import { DeclFlag } from '../../model/kinds.ts';
import { ancestorsOf, baseOf, dirOf, joinPath } from '../../model/paths.ts';
import type { Task } from '../../scheduler/task.ts';
import { mocksAndUsers } from './mocks.ts';
import type { Network } from './network.ts';
import { Trait } from './outline.ts';
import { isSupport, isUnder, remembered, runnerConfigs, suitesOf } from './suites.ts';

const isFunction = ({ kind }: Decl): boolean => kind === 'function' || kind === 'method';

const fixturesIn = remembered((file: SourceFile): Decl[] =>
  suitesOf(file).some((suite) => suite.computesFixtures)
    ? file.decls.filter((decl) => decl.flags & DeclFlag.TestCode && isOwner(decl) && isFunction(decl))
    : [],
);

const computesFixtures = remembered((file: SourceFile): boolean =>
  suitesOf(file).some((suite) => suite.computesFixtures?.(file.facts.readText())),
);

const wordsIn = remembered((file: SourceFile) => new Set(file.facts.readText().match(/[\p{L}\p{N}_]+/gu)));

export class Harness {
  /** From what runs to what it runs. */
  readonly pairs: number[] = [];
  /** The functions that only a config makes tests. */
  readonly adopted: number[] = [];
  /** The files that hold tests or their support. */
  readonly files = new Set<SourceFile>();
  /** The mocks whose users are known. */
  readonly mocks = new Set<string>();
  /** The files whose requests for fixtures are not all bound. */
  private readonly asking = new Set<SourceFile>();
  /** The fixtures that those spell. */
  private readonly asked: number[] = [];

  constructor(
    private readonly graph: Graph,
    private readonly network: Network,
  ) {}

  *run(): Task<this> {
    const { graph, network, files } = this;
    for (const file of graph.files()) if (file.isTest) files.add(file);
    const withCases = new Set(network.files.filter((_, node) => network.is(node, Trait.TestCase)));
    for (const module of withCases) files.add(graph.file(pathOfId(network.id(module)))!);
    this.collect();
    yield;
    this.linkPackages();
    this.linkParents();
    this.linkSetUp();
    yield;
    yield* this.linkFixtures();
    this.linkUnusedSupport();
    for (const [mock, users] of yield* mocksAndUsers(graph, files)) {
      this.mocks.add(mock.path);
      this.load(users, mock);
    }
    return this;
  }

  node(decl: Decl): number {
    return this.network.catalog.find(this.graph.idOf(decl))!;
  }

  private link(from: Decl, to: Decl): void {
    if (from !== to) this.pairs.push(this.node(from), this.node(to));
  }

  /** A runner may call whatever such a file exports. */
  private load(users: readonly SourceFile[], file: SourceFile): void {
    for (const user of users) this.link(user.module, file.module);
    for (const decl of file.decls.filter(isOwner)) this.link(file.module, decl);
  }

  /** What is written in it has a link to it, and is no user. */
  private hasUsers(node: number): boolean {
    const { graph, network } = this;
    return (
      (['calls', 'overriders'] as const).some((each) => network.links('in', each).degree(node) > 0) ||
      network
        .links('in', 'uses')
        .of(node)
        .some((user) => graph.container(network.id(user)) !== network.id(node))
    );
  }

  private collect(): void {
    for (const { suite, settings, collects } of runnerConfigs(this.graph)) {
      if (!settings.files?.length) continue;
      const isCase = settings.functions && globMatcher(settings.functions);
      for (const file of this.graph.files()) {
        if (file.family !== suite.language || !collects(file.path) || isSupport(file)) continue;
        if (isCase) this.adopt(file, isCase);
        else this.files.add(file);
      }
    }
  }

  /** No extractor saw tests in these, so each runs with all the set-up that could be meant for it. */
  private adopt(file: SourceFile, isCase: (name: string) => boolean): void {
    const functions = file.decls.filter(
      (decl) => isOwner(decl) && isFunction(decl) && /^(module|class)$/.test(decl.parent!.kind),
    );
    const cases = new Set(functions.filter(({ name, flags }) => isCase(name) && !(flags & DeclFlag.TestCode)));
    if (cases.size === 0) return;
    this.files.add(file);
    this.asking.add(file);
    for (const decl of functions) {
      const parent = decl.parent!;
      if (cases.has(decl)) {
        this.adopted.push(this.node(decl));
        this.link(decl, parent);
        this.link(decl, file.module);
      } else if (parent.kind === 'class' || !this.hasUsers(this.node(decl))) this.link(parent, decl);
    }
  }

  /** Test code that no site uses is run by the framework. */
  private linkUnusedSupport(): void {
    const containers = this.network.links('in', 'fixtures');
    const known = new Set([...this.adopted, ...this.asked]);
    for (let node = 0; node < this.network.size; node++) {
      if (containers.degree(node) === 0 || this.hasUsers(node) || known.has(node)) continue;
      for (const container of containers.of(node)) this.pairs.push(container, node);
    }
  }

  private linkPackages(): void {
    const packaged = this.graph.files().filter(({ exposure }) => exposure.isLoadedByDirectory);
    for (const files of groupBy(packaged, ({ path }) => dirOf(path)).values()) {
      // One test file stands between the others and the package, so that the links stay linear.
      const [first, ...others] = files.filter((file) => file.isTest);
      if (!first) continue;
      for (const { module } of files) this.link(first.module, module);
      for (const { module } of others) this.link(module, first.module);
    }
  }

  /** To import a module of a package runs the package's own file first. */
  private linkParents(): void {
    for (const file of this.graph.files()) {
      const name = suitesOf(file).find((suite) => suite.packageFile)?.packageFile;
      const above = name === undefined ? [] : ancestorsOf(file.path).map((dir) => this.graph.file(joinPath(dir, name)));
      const parent = above.find((each) => each && each !== file);
      if (parent) this.link(file.module, parent.module);
    }
  }

  private testsUnder(dir: string, language: string): SourceFile[] {
    return [...this.files].filter(({ path, family }) => family === language && isUnder(dir, path));
  }

  private linkSetUp(): void {
    for (const { path, family, module } of this.graph.files()) {
      if (is('setUp', baseOf(path)))
        for (const test of this.testsUnder(dirOf(path), family)) this.link(test.module, module);
    }
    for (const { path, suite, isShared, loaded } of runnerConfigs(this.graph)) {
      if (loaded.length === 0) continue;
      const near = isShared
        ? []
        : this.testsUnder(dirOf(path), suite.language).filter((file) => !loaded.includes(file));
      const served = near.length > 0 ? near : this.testsUnder('', suite.language);
      for (const file of loaded) this.load(served, file);
    }
  }

  private *linkFixtures(): Task<void> {
    const fixtures = this.graph.files().flatMap(fixturesIn);
    if (fixtures.length === 0) return;
    // What another fixture asks for by name may be overridden nearer to the test.
    const users = this.network.links('in', 'calls');
    const isPassedOn = (decl: Decl) => users.of(this.node(decl)).some((user) => !this.network.is(user, Trait.TestCase));
    for (const namesakes of groupBy(fixtures, ({ name }) => name).values()) {
      const shared = namesakes.filter((decl) => is('setUp', baseOf(decl.file.path)) && isPassedOn(decl));
      for (const decl of namesakes) {
        if (shared.some((base) => base !== decl && isUnder(dirOf(base.file.path), decl.file.path)))
          this.link(decl.file.module, decl);
      }
    }
    for (const file of this.files) {
      yield;
      if (!this.asking.has(file) && !computesFixtures(file)) continue;
      const isAsked = (decl: Decl) => wordsIn(file).has(decl.name) || optionOf(decl, 'autouse', 'name') !== '';
      const isInSight = ({ file: { path } }: Decl) =>
        path === file.path || (is('setUp', baseOf(path)) ? isUnder(dirOf(path), file.path) : !this.holdsCases(path));
      for (const decl of fixtures.filter((each) => isAsked(each) && isInSight(each))) {
        this.link(file.module, decl);
        if (this.asking.has(file)) this.asked.push(this.node(decl));
      }
    }
  }

  private holdsCases(path: string): boolean {
    return this.graph.file(path)!.decls.some(({ kind }) => kind === 'test');
  }
}
