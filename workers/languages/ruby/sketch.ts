// What a Ruby file says of routes and requests. Rails's routes, its URL helpers and the requests of tests are spelled out
// here as plain calls, which `server/frameworks/rails.ts` reads. The rest is sketched as in any language.
import { camelize } from '../../../server/frameworks/kit/inflections.ts';
import type { ExprId } from '../../../server/model/expr.ts';
import { EdgeFlag } from '../../../server/model/kinds.ts';
import type { Sketch, Term, TermId } from '../../../server/model/sketch.ts';
import type { Range } from '../../facts/builder.ts';
import { Shape, type SketchSyntax } from '../../sketch/syntax.ts';
import type { Node } from '../../syntax/tree.ts';
import { GUESSED, type Call, type Context } from './context.ts';
import type { Mapper, Route } from './routes.ts';
import { Op } from './terms.ts';

export const SKETCH: SketchSyntax = {
  declaresByAssigning: true,
  returnsTail: true,
  nodes: {
    identifier: Shape.Name,
    constant: Shape.Name,
    self: Shape.Self,
    nil: Shape.Nothing,
    string: Shape.String,
    scope_resolution: [Shape.Member, 'scope', 'name'],
    call: [Shape.Call, 'method', 'arguments', 'receiver'],
    binary: Shape.Binary,
    conditional: Shape.Choice,
    parenthesized_statements: Shape.Wrapper,
    hash: Shape.Collection,
    array: Shape.Collection,
    pair: [Shape.Pair, 'key', 'value'],
    splat_argument: Shape.Spread,
    method: Shape.Function,
    singleton_method: Shape.Function,
    assignment: [Shape.Assignment, 'left', 'right'],
    return: Shape.Return,
  },
};

const HELPER = /^(\w+)_(?:path|url)$/;
const SENDING = /^(?:get|post|put|patch|delete|head|visit)$/;
/** A browser goes wherever the page leads it. */
const FOLLOWING = /^(?:click(?:_\w+)?|follow_redirect!)$/;

/** Adds calls to a sketch. */
class Writer {
  constructor(readonly sketch: Sketch) {}

  add(term: Term): TermId {
    return this.sketch.terms.push(term) - 1;
  }

  text(text: string): TermId {
    return this.add({ op: 'text', text });
  }

  name(name: string, of?: TermId, at = -1): TermId {
    return this.add({ op: 'name', name, at, of });
  }

  /** `places` are those of the first arguments. */
  call(of: TermId, parts: TermId[], ...places: Range[]): TermId {
    const spans = [places[0]!, ...places].flatMap(({ start, end }) => [start, end]);
    const id = this.add({ op: 'call', of, parts, keys: parts.map(() => ''), spans, next: 0 });
    this.sketch.calls.push(id);
    return id;
  }
}

/** Every way to write a path that has optional parts in parentheses. A format is optional anyway. */
function variantsOf(path: string, depth = 0): string[] {
  const match = /\(([^()]*)\)/.exec(path);
  if (!match) return [`/${path.split('/').filter(Boolean).join('/')}`.replace(/\.:format$/, '')];
  const [before, after] = [path.slice(0, match.index), path.slice(match.index + match[0].length)];
  const choices = depth < 5 ? [match[1]!, ''] : [match[1]!];
  return [...new Set(choices.flatMap((inner) => variantsOf(before + inner + after, depth + 1)))];
}

/** The sites of the controllers and the actions. An action may be no more than a template. */
export function bindRoutes(x: Context, { routes }: Mapper): void {
  const controllers = new Map<string, ExprId>();
  const actions = new Set<string>();
  for (const { controller, action } of routes) {
    if (!controller || !action || (controller.text + action.text).includes('…')) continue;
    const key = `${controller.start} ${controller.text}`;
    if (!controllers.has(key))
      controllers.set(key, x.conventional(controller, `${camelize(controller.text)}Controller`, EdgeFlag.Implicit));
    if (actions.has(`${key} ${action.start} ${action.text}`)) continue;
    actions.add(`${key} ${action.start} ${action.text}`);
    const isWritten = x.tree.slice(action.start, action.end) === action.text && action.start !== controller.start;
    const method = x.b.member(x.b.operator(Op.Instance, [controllers.get(key)!]), action.text);
    x.b.site(action, method, 'references', isWritten ? 0 : GUESSED).name = action.text;
  }
  for (const { at } of routes) x.b.inert.push(at);
}

function writeRoutes(out: Writer, { routes, draws, isEngine }: Mapper): void {
  // A name stands for a path, whatever the verb, and the first route to have a name keeps it.
  const [paths, names] = [new Map<string, string>(), new Map<string, string>()];
  for (const { name, path, isNamed } of routes) {
    if (name && !paths.has(name)) paths.set(name, path);
    if (name && paths.get(name) === path && (isNamed || !names.has(path))) names.set(path, name);
  }
  const nameOf = ({ name, path, isNamed }: Route) => (isNamed ? name : (names.get(path) ?? ''));
  const callee = out.name(isEngine ? 'engine_route' : 'rails_route');
  for (const route of routes) {
    const { verbs, at, controller, action, isSubtree } = route;
    for (const path of variantsOf(route.path)) {
      const parts = [path, action?.text ?? '', verbs.join(' '), nameOf(route), isSubtree ? 'subtree' : ''];
      out.call(
        callee,
        parts.map((part) => out.text(part)),
        at,
        ...(controller ? [controller] : []),
      );
    }
  }
  for (const [file, prefix] of draws) out.call(out.name('draw_routes'), [out.text(file.text), out.text(prefix)], file);
}

function helperAt(x: Context, node: Node): string | undefined {
  const { tree } = x;
  const name = tree.type(node) === 'call' ? tree.field(node, 'method') : node;
  return x.urlCalls.has(name) && !x.ownHelpers.has(tree.text(name)) ? HELPER.exec(tree.text(name))?.[1] : undefined;
}

function urlOf(x: Context, out: Writer, node: Node): TermId {
  const { tree } = x;
  const helper = helperAt(x, node);
  if (helper)
    return out.call(out.name('route_for'), [out.text(helper)], x.b.rangeOf(tree.field(node, 'method') || node));
  if (tree.type(node) !== 'string') return out.name('url');
  const parts = tree.children(node).map((part) => {
    const name = /(\w+)\W*$/.exec(tree.text(part))?.[1] ?? '';
    return tree.type(part) === 'interpolation' ? out.name(name) : out.text(tree.text(part));
  });
  return out.add({ op: 'join', parts });
}

function writeRequests(x: Context, out: Writer): void {
  const { tree, b } = x;
  const calls = [...x.urlCalls.values()];
  for (const {
    name,
    at,
    node,
    args: [url = 0],
    block,
  } of x.dialect === 'test' ? calls : []) {
    const isSent = SENDING.test(name) && url !== 0 && block === 0 && tree.type(url) !== 'simple_symbol';
    if (!isSent && !FOLLOWING.test(name)) continue;
    const verb = isSent && name !== 'visit' ? name : 'get';
    out.call(
      out.name(verb, out.name('client')),
      [urlOf(x, out, isSent ? url : 0)],
      b.rangeOf(isSent ? url : at || node),
    );
  }
  // In a test, a helper that is not requested is most often where a redirect is expected to lead.
  for (const { node } of x.dialect === 'test' ? [] : calls) if (helperAt(x, node)) urlOf(x, out, node);
}

/** Keeps a call that may make or request a URL. */
export function noteUrlCall(x: Context, call: Call): void {
  const { name, at, receiverNode } = call;
  if (FOLLOWING.test(name) ? x.dialect === 'test' : !receiverNode && (SENDING.test(name) || HELPER.test(name)))
    x.urlCalls.set(at, call);
}

export function sketchOf(x: Context, mapper: Mapper | undefined, plain: () => Sketch | undefined): Sketch | undefined {
  const isOwn = mapper !== undefined || x.dialect === 'test';
  const given = isOwn ? undefined : plain();
  const out = new Writer(
    given ?? { terms: [{ op: 'unknown' }], calls: [], values: [], annotations: [], settings: [], paths: [] },
  );
  if (mapper) writeRoutes(out, mapper);
  else writeRequests(x, out);
  return given ?? (out.sketch.calls.length > 0 ? out.sketch : undefined);
}
