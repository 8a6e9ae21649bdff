// Runs the statements of `config/routes.rb` as Rails's mapper would, as far as their arguments are literals.
import { pluralize, singularize } from '../../../server/frameworks/kit/inflections.ts';
import { LimitError } from '../../../server/model/limits.ts';
import { ROOT, type Node } from '../../syntax/tree.ts';
import { callOf } from './calls.ts';
import type { Call, Context, Word } from './context.ts';

export interface Route {
  /** `ANY` for every verb. */
  verbs: string[];
  path: string;
  name: string;
  /** Whether the name is written, and not derived. */
  isNamed: boolean;
  at: Word;
  /** With its modules, as in `admin/orders`. Undefined if the route leads elsewhere. */
  controller?: Word;
  action?: Word;
  isSubtree?: boolean;
}

interface Resource {
  isSingle: boolean;
  path: string;
  parameter: string;
  member: string;
  collection: string;
}

type Level = 'resource' | 'nested' | 'member' | 'collection' | 'new';

interface Scope {
  path: string;
  module: string;
  name: string;
  isShallow: boolean;
  /** What is left of the path and the name under `shallow`. */
  shallowPath: string;
  shallowName: string;
  controller?: Word | undefined;
  resource?: Resource;
  level?: Level;
  /** The options of the scopes around it, innermost first. */
  defaults: Node[];
  /** The variables of loops over literals. */
  variables: ReadonlyMap<string, Word>;
}

const VERB = /^(get|post|put|patch|delete|options|match)$/;
const CANONICAL = /^(index|create|new|show|update|destroy)$/;
const ACTIONS: [action: string, Level, verbs: string][] = [
  ['index', 'collection', 'GET'],
  ['create', 'collection', 'POST'],
  ['new', 'new', 'GET'],
  ['edit', 'member', 'GET'],
  ['show', 'member', 'GET'],
  ['update', 'member', 'PATCH PUT'],
  ['destroy', 'member', 'DELETE'],
];
/** Concerns and loops can multiply a few lines. */
const MAX_STEPS = 200_000;
const MAX_CONCERNS = 20;

const slashed = (...parts: (string | undefined)[]): string => parts.filter(Boolean).join('/');
const named = (...parts: (string | undefined)[]): string => parts.filter(Boolean).join('_');

export class Mapper {
  readonly routes: Route[] = [];
  /** The files of `config/routes` that are drawn, each under its prefix. */
  readonly draws: [file: Word, prefix: string][] = [];
  /** An engine's routes are under wherever it is mounted. */
  isEngine = false;
  private readonly concerns = new Map<string, Node>();
  private depth = 0;
  private steps = 0;

  constructor(private readonly x: Context) {
    const empty = { path: '', module: '', name: '', shallowPath: '', shallowName: '' };
    this.walk(ROOT, { ...empty, isShallow: false, defaults: [], variables: new Map() });
  }

  /** What is not known of a text is `…`. */
  private word(node: Node, { variables }: Scope): Word | undefined {
    const { x } = this;
    const { tree } = x;
    const own = x.word(node) ?? variables.get(tree.type(node) === 'identifier' ? tree.text(node) : '');
    if (own || tree.type(node) !== 'string') return own;
    const textOf = (part: Node) =>
      tree.type(part) === 'interpolation'
        ? (variables.get(tree.text(tree.firstNamed(part)))?.text ?? '…')
        : tree.text(part);
    return { ...x.b.rangeOf(node), text: tree.children(node).map(textOf).join('') };
  }

  private words(nodes: readonly Node[], scope: Scope): Word[] {
    const { tree } = this.x;
    return nodes.flatMap((node) =>
      tree.type(node).endsWith('array') ? this.words(tree.children(node), scope) : (this.word(node, scope) ?? []),
    );
  }

  private option(call: Pick<Call, 'pairs'>, name: string, scope: Scope): Word | undefined {
    const node = this.x.option(call, name);
    return this.x.tree.type(node) === 'nil' ? { ...this.x.b.rangeOf(node), text: '' } : this.word(node, scope);
  }

  private walk(node: Node, scope: Scope): void {
    const { x } = this;
    if (++this.steps > MAX_STEPS) throw new LimitError(`its routes take more than ${MAX_STEPS} steps to list`);
    if (x.tree.type(node) === 'call') this.statement(callOf(x, node), scope);
    else for (const child of x.tree.children(node)) this.walk(child, scope);
  }

  private statement(call: Call, scope: Scope): void {
    const { name, args, block, receiverNode } = call;
    const [first] = this.words(args, scope);
    if (receiverNode) return this.around(call, scope);
    if (VERB.test(name) || name === 'root') this.match(call, scope);
    else if (name === 'resources' || name === 'resource')
      for (const word of this.words(args, scope)) this.resource(call, word, scope);
    else if (name === 'member' || name === 'collection' || name === 'new' || name === 'nested')
      this.walk(block, this.at(name, scope));
    else if (name === 'namespace' && first) {
      const [path, module, as] = ['path', 'module', 'as'].map((each) => (this.option(call, each, scope) ?? first).text);
      this.walk(block, this.within(call, this.at('nested', scope, true), { path, module, as }));
    } else if (name === 'concern' && first) this.concerns.set(first.text, block);
    else if (name === 'concerns') this.include(args, scope);
    else if (name === 'draw' && first) this.draws.push([first, scope.path]);
    else if (name === 'mount') this.mount(call, scope);
    else if (name === 'controller') this.walk(block, { ...scope, controller: first });
    else if (name === 'shallow') this.walk(block, { ...scope, isShallow: true });
    else if (name === 'scope' || name === 'with_options') {
      const [path, module, as] = ['path', 'module', 'as'].map((each) => this.option(call, each, scope)?.text);
      this.walk(
        block,
        this.within(call, scope, {
          path: first?.text ?? (args[0] && this.x.tree.type(args[0]) !== 'nil' ? '…' : path),
          module,
          as,
        }),
      );
    } else if (name !== 'direct' && name !== 'resolve') this.walk(block, scope);
  }

  /** `routes.draw do`, and `%w[a b].each do |name|`. */
  private around({ name, receiverNode, block }: Call, scope: Scope): void {
    const { tree } = this.x;
    const engine = /^(?:::)?([\w:]+)::Engine\.routes$/.exec(tree.text(receiverNode))?.[1];
    this.isEngine ||= engine !== undefined;
    const variable = tree.text(tree.firstNamed(tree.field(block, 'parameters')));
    if (name !== 'each' || !tree.type(receiverNode).endsWith('array'))
      return this.walk(block, engine ? { ...scope, module: engine.replaceAll('::', '/') } : scope);
    for (const item of this.words([receiverNode], scope))
      this.walk(block, { ...scope, variables: new Map(scope.variables).set(variable, item) });
  }

  private within(
    call: Call,
    scope: Scope,
    { path, module, as }: Record<'path' | 'module' | 'as', string | undefined>,
  ): Scope {
    const isNested = scope.level === 'nested';
    const shallow = this.x.tree.type(this.x.option(call, 'shallow'));
    return {
      ...scope,
      path: slashed(scope.path, path),
      module: slashed(scope.module, module),
      name: named(scope.name, as),
      isShallow: shallow ? shallow === 'true' : scope.isShallow,
      shallowPath: slashed(scope.shallowPath, this.option(call, 'shallow_path', scope)?.text ?? (isNested ? '' : path)),
      shallowName: named(scope.shallowName, this.option(call, 'shallow_prefix', scope)?.text ?? (isNested ? '' : as)),
      controller: this.option(call, 'controller', scope) ?? scope.controller,
      defaults: call.name.startsWith('resource') ? scope.defaults : [...call.pairs, ...scope.defaults],
    };
  }

  /** The scope at one level of the current resource. With `ifDirect`, only for a statement directly in its block. */
  private at(level: Level, scope: Scope, ifDirect = false): Scope {
    const { resource } = scope;
    if (!resource || (ifDirect && scope.level !== 'resource')) return scope;
    const { isSingle, path, parameter, member } = resource;
    const isCut = scope.isShallow && !isSingle && (level === 'member' || level === 'nested');
    const [outer, name] = isCut ? [scope.shallowPath, scope.shallowName] : [scope.path, scope.name];
    const id = level === 'nested' ? `:${member}_${parameter}` : `:${parameter}`;
    const last = level === 'new' ? 'new' : level === 'collection' || isSingle ? '' : id;
    return { ...scope, level, path: slashed(outer, path, last), name: level === 'nested' ? named(name, member) : name };
  }

  private resource(call: Call, word: Word, outer: Scope): void {
    const isSingle = call.name === 'resource';
    const option = (name: string) => this.option(call, name, outer);
    const around = this.within(call, this.at('nested', outer, true), {
      path: undefined,
      module: option('module')?.text,
      as: undefined,
    });
    const title = (option('as') ?? word).text;
    const member = isSingle ? title : singularize(title);
    const collection = member === title && !isSingle ? `${title}_index` : title;
    const resource = {
      isSingle,
      path: (option('path') ?? word).text,
      parameter: option('param')?.text ?? 'id',
      member,
      collection,
    };
    const controller = option('controller') ?? { ...word, text: isSingle ? pluralize(word.text) : word.text };
    const scope: Scope = { ...around, resource, controller, level: 'resource' };
    this.walk(call.block, scope);
    this.include([this.x.option(call, 'concerns')], scope);
    const limits = {
      pairs: this.x.option(call, 'only') || this.x.option(call, 'except') ? call.pairs : outer.defaults,
    };
    const [only, except] = ['only', 'except'].map((each) => this.x.option(limits, each));
    const lists = (node: Node, action: string) => this.words([node], scope).some(({ text }) => text === action);
    for (const [action, level, verbs] of ACTIONS) {
      if ((isSingle && action === 'index') || (only && !lists(only, action)) || lists(except!, action)) continue;
      const inner = this.at(level, scope);
      const last = action === 'edit' ? action : '';
      this.add(inner, {
        verbs: verbs.split(' '),
        path: slashed(inner.path, last),
        name: this.nameOf(inner, last),
        isNamed: false,
        at: word,
        controller,
        action: { ...word, text: action },
      });
    }
  }

  private include(names: readonly Node[], scope: Scope): void {
    if (++this.depth < MAX_CONCERNS)
      for (const { text } of this.words(names, scope)) this.walk(this.concerns.get(text) ?? 0, scope);
    this.depth--;
  }

  private nameOf({ level, name, resource }: Scope, own: string): string {
    if (level === 'collection') return named(own, name, resource!.collection);
    if (level === 'member' || level === 'new') return named(own, level === 'new' ? level : '', name, resource!.member);
    return own && named(name, own);
  }

  private add({ module }: Scope, route: Route): void {
    const { controller } = route;
    const text = controller?.text.startsWith('/') ? controller.text.slice(1) : slashed(module, controller?.text);
    this.routes.push({ ...route, controller: controller && { ...controller, text } });
  }

  private mount(call: Call, scope: Scope): void {
    const at = this.option(call, 'at', scope) ?? this.word(this.x.tree.field(call.pairs[0] ?? 0, 'value'), scope);
    if (at)
      this.add(scope, {
        verbs: ['ANY'],
        path: slashed(scope.path, at.text),
        name: '',
        isNamed: false,
        at,
        isSubtree: true,
      });
  }

  private match(call: Call, outer: Scope): void {
    const { x } = this;
    const { tree } = x;
    const isRoot = call.name === 'root';
    const options = { pairs: [...call.pairs, ...outer.defaults] };
    const option = (name: string) => this.option(options, name, outer);
    // `get 'path' => 'controller#action'`
    const arrow =
      call.args.length === 0 && !isRoot
        ? (call.pairs.find((pair) => tree.type(tree.field(pair, 'key')) === 'string') ?? 0)
        : 0;
    const to = x.option(options, 'to') || (isRoot ? (call.args[0] ?? 0) : tree.field(arrow, 'value'));
    const on = option('on')?.text as Level | undefined;
    const scope = on ? this.at(on, outer) : this.at(outer.resource?.isSingle ? 'member' : 'nested', outer, true);
    const via =
      call.name === 'match'
        ? this.words([x.option(options, 'via')], scope).map(({ text }) => text)
        : [isRoot ? 'get' : call.name];
    const verbs = via.length === 0 || via.includes('all') ? ['ANY'] : via.map((verb) => verb.toUpperCase());
    for (const node of isRoot ? [call.at] : arrow ? [tree.field(arrow, 'key')] : call.args) {
      const at = isRoot
        ? { ...x.b.rangeOf(node), text: '' }
        : (this.word(node, scope) ?? { ...x.b.rangeOf(node), text: '…' });
      const isSymbol = tree.type(node) === 'simple_symbol';
      const isCanonical = CANONICAL.test(at.text) && /^(member|collection|new)$/.test(scope.level ?? '');
      const bare = at.text.replace(/\(\.:format\)$/, '');
      const plain = /^[\w/-]+$/.test(bare) && !isCanonical ? bare.split(/[/-]/).filter(Boolean).join('_') : '';
      const as = this.option(call, 'as', scope)?.text;
      const own = as ?? (isRoot ? 'root' : plain);
      const path = slashed(
        scope.path,
        isSymbol ? (this.option(call, 'path', scope)?.text ?? (isCanonical ? '' : bare)) : bare,
      );
      const target = this.target(
        to,
        option('action'),
        { ...at, text: bare },
        option('controller') ?? scope.controller,
        scope,
      );
      this.add(scope, {
        verbs,
        path,
        name: own || isCanonical ? this.nameOf(scope, own) : '',
        isNamed: as !== undefined,
        at,
        ...target,
      });
    }
  }

  private target(
    to: Node,
    action: Word | undefined,
    path: Word,
    controller: Word | undefined,
    scope: Scope,
  ): Pick<Route, 'controller' | 'action'> {
    const split = (word: Word, at: number) => {
      const isLiteral = word.end - word.start === word.text.length;
      const first = { ...word, end: isLiteral ? word.start + at : word.end, text: word.text.slice(0, at) };
      const second = { ...word, start: isLiteral ? word.start + at + 1 : word.start, text: word.text.slice(at + 1) };
      return { controller: at > 0 ? first : controller, action: second };
    };
    const word = this.word(to, scope);
    if (to) return word ? split(word, word.text.indexOf('#')) : {};
    if (action) return { controller, action };
    const text = path.text.replaceAll('-', '_');
    if (/^\/?\w+\/[\w/]+$/.test(text)) {
      const found = split({ ...path, text }, text.lastIndexOf('/'));
      return { ...found, controller: { ...found.controller!, text: found.controller!.text.replace(/^\//, '') } };
    }
    return /^\/?\w+$/.test(text) ? { controller, action: { ...path, text: text.replace('/', '') } } : {};
  }
}
