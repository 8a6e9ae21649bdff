// What one file adds to the network: the traits of its symbols, and links as pairs of numbers.
import { is } from '../../frameworks/kit/known.ts';
import type { Entry } from '../../graph/entry.ts';
import { formatOf } from '../../graph/formats.ts';
import { enclosingSymbol, type Decl, type SourceFile } from '../../graph/source-file.ts';
import { unique } from '../../model/collections.ts';
import type { Annotation } from '../../model/declaration.ts';
import type { Expr } from '../../model/expr.ts';
import type { Site } from '../../model/facts.ts';
import { isOwner } from '../../model/declaration.ts';
import { hashText } from '../../model/hash.ts';
import { isPackageId, moduleId, parseId, pathOfId } from '../../model/ids.ts';
import { DeclFlag, EdgeFlag, isCallableKind, isTypeKind } from '../../model/kinds.ts';
import type { Link } from '../../model/resolution.ts';
import { Form, URL_WORD } from '../../model/spelling.ts';
import { inSteps, type Task } from '../../scheduler/task.ts';
import { isImportLine, namesBase } from '../consumers.ts';
import { isServing } from '../../contracts/rpcs.ts';
import type { Catalog } from './catalog.ts';
import { isCalledImplicitly } from './patterns.ts';
import { triggersIn } from './triggers.ts';

export enum Trait {
  Declared = 1 << 0,
  /** A function, method, constructor or test case. */
  Callable = 1 << 1,
  /** A function or method with a body: what can be an entry point. */
  Function = 1 << 2,
  /** A variable whose initializer holds a function, such as `catchErrors(async () => ...)`. */
  Wrapper = 1 << 3,
  TestCode = 1 << 4,
  TestCase = 1 << 5,
  Security = 1 << 6,
  Conventional = 1 << 7,
  /** Only a second name for a function. */
  Alias = 1 << 8,
  /** An interface or type alias, which is used through types alone. */
  PureType = 1 << 9,
}

const LINK_KINDS = [
  // Calls and constructions that may dispatch.
  'calls',
  // Those that run exactly their target, such as `super.save()`.
  'exactCalls',
  // From a method to those that override it.
  'overriders',
  // To callees outside the repository.
  'externals',
  // Whatever else may run the target or read it: mentions, loading a module, implicit calls.
  'uses',
  'types',
  // From the container of test support to that support, which the test framework runs if nothing else does.
  'fixtures',
  // From a container to the tests in it, and to the methods that would be tests in a subclass.
  'cases',
  'bases',
] as const;
export type LinkKind = (typeof LINK_KINDS)[number];

export interface Outline {
  /** The number of the file's module. */
  module: number;
  /** Pairs of a node and its traits. */
  traits: Int32Array;
  /** The nodes whose body is in this file. */
  bodies: Int32Array;
  links: Record<LinkKind, Int32Array>;
  triggers: [number, Annotation][];
  /** In a test file, what holds a URL or asks for one. */
  requesters: number[];
}

const isVariable = ({ kind }: Decl): boolean => kind === 'variable' || kind === 'constant' || kind === 'field';
const isLambda = ({ kind, key }: Decl): boolean => kind === 'function' && key === '';

const isInFunction = ({ parent }: Decl): boolean => !!parent && (isCallableKind(parent.kind) || isInFunction(parent));

/** Without an overload's parameter types, which are no part of the name. */
const plainName = (id: string): string => parseId(id)!.qualifiedName.replace(/\(.*\)/s, '');

export class Outliner {
  private readonly file: SourceFile;
  private readonly sites: Site[] = [];
  private readonly module: number;
  private readonly traits: number[] = [];
  private readonly bodies: number[] = [];
  private readonly links = new Map(LINK_KINDS.map((relation) => [relation, [] as number[]]));
  private readonly linked = new Map(LINK_KINDS.map((relation) => [relation, new Set<number>()]));
  /** The outermost function literals of each symbol. Their code does not run when the symbol is initialised. */
  private readonly lambdas = new Map<Decl, Decl[]>();
  /** The node of each declaration and of each target, and that of the target's module. */
  private readonly nodes: number[] = [];
  private readonly targets = new Map<string, { node: number; module: number }>();
  /** The handlers of rpcs. */
  private readonly served: [number, Annotation][] = [];
  private source?: string;

  constructor(
    private readonly entry: Entry,
    private readonly catalog: Catalog,
  ) {
    this.file = entry.source!;
    this.module = this.node(this.file.module);
  }

  *run(): Task<Outline> {
    const { entry, file, catalog, sites } = this;
    const resolution = entry.resolution!;
    const { decls, facts } = file;
    yield* inSteps(facts.siteCount, (index) => sites.push(facts.site(index)));
    yield* inSteps(decls.length, (index) => isOwner(decls[index]!) && this.declare(decls[index]!));
    for (const decl of decls) if (isLambda(decl)) this.noteLambda(decl);
    yield* inSteps(resolution.linkCount, (index) => this.follow(resolution.link(index)));
    const triggers = triggersIn(entry, sites, catalog.patterns);
    return {
      module: this.module,
      traits: Int32Array.from(this.traits),
      bodies: Int32Array.from(this.bodies),
      links: Object.fromEntries(
        LINK_KINDS.map((relation) => [relation, Int32Array.from(this.links.get(relation)!)]),
      ) as Outline['links'],
      triggers: file.isTest ? [] : this.served.concat(triggers.map(([id, trigger]) => [catalog.add(id), trigger])),
      requesters: file.isTest ? this.requesters() : [],
    };
  }

  private requesters(): number[] {
    const urls = this.file.facts.spellingsOf(hashText(URL_WORD)).filter(({ form }) => form === Form.Url);
    // A list's `reverse()` is given no route.
    const isBare = (expr: Expr) => expr.op === 'call' && expr.args.length === 0;
    const calls = this.sites.filter(
      ({ kind, name, expr }) => kind === 'calls' && is('urlHelpers', name) && !isBare(this.file.facts.expr(expr)),
    );
    return unique([...urls, ...calls].map(({ owner }) => this.node(this.file.decls[owner]!)));
  }

  private node(decl: Decl): number {
    return (this.nodes[decl.index] ??= this.catalog.add(this.entry.idOf(decl)));
  }

  private target(id: string): { node: number; module: number } {
    let target = this.targets.get(id);
    if (!target)
      this.targets.set(id, (target = { node: this.catalog.add(id), module: this.catalog.add(moduleId(pathOfId(id))) }));
    return target;
  }

  private link(relation: LinkKind, from: number, to: number): void {
    const pair = from * 2 ** 26 + to;
    const seen = this.linked.get(relation)!;
    if (from === to || seen.has(pair)) return;
    seen.add(pair);
    this.links.get(relation)!.push(from, to);
  }

  private container(decl: Decl): number {
    const id = this.entry.resolution!.containers.get(decl.index);
    return id === undefined ? this.node(enclosingSymbol(decl) ?? decl) : this.catalog.add(id);
  }

  private declare(decl: Decl): void {
    const { patterns } = this.catalog;
    const { kind, name, flags } = decl;
    const node = this.node(decl);
    const container = this.container(decl);
    const hasBody = !(flags & DeclFlag.Bodiless);
    const isFunction = hasBody && (kind === 'function' || kind === 'method');
    const isTestCode = this.file.isTest || kind === 'test' || (flags & DeclFlag.TestCode) !== 0;
    const isImplicit = (flags & DeclFlag.Implicit) !== 0;

    let traits: number = Trait.Declared;
    if (isCallableKind(kind)) traits |= Trait.Callable;
    if (isFunction) traits |= Trait.Function;
    if (isTestCode) traits |= Trait.TestCode;
    if (kind === 'test') traits |= Trait.TestCase;
    if (kind === 'interface' || kind === 'type') traits |= Trait.PureType;
    if (patterns.hasSecurityWord(plainName(this.entry.idOf(decl)))) traits |= Trait.Security;
    // The name `init` means nothing unless the extractor says that it is run with no call.
    if (isFunction && (patterns.isConventional(name) || (name === 'init' && isImplicit))) traits |= Trait.Conventional;
    this.traits.push(node, traits);
    if (hasBody) this.bodies.push(node);
    if (!decl.parent) return;

    const isHook = kind === 'method' && (isCalledImplicitly(name) || this.isFrameworkMethod(decl));
    if (isImplicit || isHook) this.link('uses', container, node);
    if (kind === 'test' || (kind === 'method' && is('testMethods', name))) this.link('cases', container, node);
    // What a test file adds to a type or a namespace of another is used by code that never loads that file.
    const isAddition = kind !== 'class' && pathOfId(this.entry.idOf(decl)) !== this.file.path;
    const holdsCode = kind === 'namespace' || (isTypeKind(kind) && !(traits & Trait.PureType));
    // A test runs with the set-up of whatever it is written in.
    if (kind === 'test' || (isTestCode && holdsCode && !isAddition)) this.link('uses', node, container);
    else if (isTestCode && (isCallableKind(kind) || kind === 'field')) this.link('fixtures', container, node);
  }

  private isFrameworkMethod({ annotations }: Decl): boolean {
    return annotations.some(
      ({ name }) => !/^(override|static|class|abstract|property|deprecated|suppress)/i.test(name),
    );
  }

  private noteLambda(lambda: Decl): void {
    const owner = enclosingSymbol(lambda)!;
    if (!isVariable(owner)) return;
    const known = this.lambdas.get(owner);
    if (!known) {
      this.lambdas.set(owner, [lambda]);
      this.traits.push(this.node(owner), Trait.Wrapper);
    } else if (known.at(-1)!.end < lambda.end) known.push(lambda);
  }

  /** A decorator runs when its function is defined, not when it is called. */
  private isDecorator(site: Site, owner: Decl): boolean {
    if (!owner.parent || isVariable(owner)) return owner.annotations.length > 0 && site.start < owner.nameStart;
    if (site.start < owner.nameStart) return true;
    if (owner.annotations.length === 0 && owner.parent.annotations.length === 0) return false;
    return (this.source ??= this.file.facts.readText())[site.start - 1] === '@';
  }

  private relate({ at, from, to, kind }: Link): void {
    const decl = this.file.decls[~at]!;
    const source = from ? this.catalog.add(from) : this.node(decl);
    if (isServing({ kind, to })) {
      this.link('overriders', this.catalog.add(to), source);
      this.served.push([source, { name: 'rpc', argument: parseId(to)!.qualifiedName }]);
    } else if (kind !== 'overrides') this.link(kind === 'calls' ? 'uses' : 'types', source, this.catalog.add(to));
    else if (isPackageId(to)) this.link('uses', this.container(decl), source);
    else this.link('overriders', this.catalog.add(to), source);
  }

  private follow(link: Link): void {
    if (link.at < 0) return this.relate(link);
    const { kind, flags } = link;
    const site = this.sites[link.at]!;
    const owner = this.file.decls[site.owner]!;
    const from = this.node(owner);
    const runs = kind === 'calls' || kind === 'instantiates' || kind === 'requests';
    const isCall = runs && !this.isDecorator(site, owner);
    if (isPackageId(link.to)) {
      if (isCall) this.link('externals', from, this.catalog.add(`${link.to} ${site.name}`));
      return;
    }
    const { node: to, module } = this.target(link.to);
    if (kind === 'extends' || kind === 'implements') this.link('bases', from, to);
    // A type in the head of a test is its fixture, which runs: `TEST_F(Suite, Name)`.
    const isFixture = owner.kind === 'test' && site.start < owner.nameStart;
    if (!isFixture && (flags & EdgeFlag.TypeOnly || kind === 'uses-type' || kind === 'implements')) {
      if (!isImportLine(link)) this.link('types', from, to);
      return;
    }
    // Naming a symbol in an import runs its module, not the symbol. A function's template runs only with it.
    const isRendered =
      to === module &&
      isCallableKind(owner.kind) &&
      !isImportLine(link) &&
      formatOf(pathOfId(link.to)).nature === 'template';
    if (!isRendered) this.link('uses', this.module, module);
    if (isImportLine(link)) return;

    if (kind === 'overrides') this.link('overriders', to, from);
    else if (isCall)
      this.link(
        flags & EdgeFlag.Exact || (owner.name === site.name && namesBase(link)) ? 'exactCalls' : 'calls',
        from,
        to,
      );
    else if (flags & EdgeFlag.SecondName && isVariable(owner)) {
      this.link('calls', from, to);
      this.traits.push(from, Trait.Alias);
    } else this.link('uses', from, to);

    // An initializer's calls run when its module is loaded or its class is constructed.
    const isDeferred = () => this.lambdas.get(owner)?.some(({ start, end }) => start <= site.start && site.start < end);
    const initializes = isCall && isVariable(owner) && !isDeferred();
    if (initializes) this.link('uses', this.container(owner), to);
    // So do decorators, and the body of a class where that is a list of statements.
    const isInBody = isCall && (owner.kind === 'class' || (initializes && owner.start === owner.nameStart));
    const isLoaded = isInBody ? this.file.exposure.isDynamic?.(this.file) : runs && !isCall && owner.kind !== 'test';
    if (isLoaded && !isInFunction(owner)) this.link('uses', this.module, to);
  }
}
