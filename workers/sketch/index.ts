// Makes the sketch of a file. One with no sign of a route or a request keeps only its short constants.
import { isRouteAnnotation } from '../../server/frameworks/kit/known.ts';
import { MODULE_VALUE, type Sketch, type TermId } from '../../server/model/sketch.ts';
import type { Draft, FactsBuilder } from '../facts/builder.ts';
import { ROOT, type Node } from '../syntax/tree.ts';
import { Locals } from './locals.ts';
import { isPathLike, isTelling, makesUrl, Scent, scentOfCall } from './scent.ts';
import { Reading, Shape, type SketchSyntax } from './syntax.ts';
import { Terms } from './terms.ts';

/** What can be a piece of a path, or the name of a route. */
const CONSTANT = /^[@r]?["'`]([\w./:{}-]{0,60})["'`]$/;
const BASE_SETTING = /^(?:base_?(?:url|uri|address|path)?|prefix_?url)$/i;

const MAKER_KINDS = new Set(['function', 'method', 'variable', 'constant']);

/** A URL of some host on the internet, a separator or a file of the system. Alone, none is a sign of a request. */
const ELSEWHERE = /^[^/]*\/(?:\/[\w@:-]*[a-z][\w-]*\.|["'`]$|(?:etc|usr|tmp|dev|var|proc|bin|opt)\/)/;
const ASIDE = /import|export|^expression_statement$|^literal_type$/;

interface Finds {
  calls: Node[];
  annotations: Node[];
  paths: Node[];
  constants: Node[];
  /** The pairs of literals, and exports. */
  entries: Node[];
  /** Whether any of the paths may be the repository's own. */
  hasPath: boolean;
}

function search(r: Reading): Finds {
  const { tree } = r;
  const finds: Finds = { calls: [], annotations: [], paths: [], constants: [], entries: [], hasPath: false };
  for (let node = ROOT; node < tree.size; node++) {
    const shape = r.shape(node);
    if (shape === Shape.Call) {
      if (r.shape(tree.parent(node)) !== Shape.Annotation) finds.calls.push(node);
    } else if (shape === Shape.Annotation) {
      if (isRouteAnnotation(r.nameOf(node))) finds.annotations.push(node);
    } else if (shape === Shape.String) {
      if (tree.end(node) - tree.start(node) < 64) finds.constants.push(node);
      if (!isPathLike(r, node) || ASIDE.test(tree.type(tree.parent(node)))) continue;
      finds.paths.push(node);
      finds.hasPath ||= !ELSEWHERE.test(tree.text(node));
    } else if (shape === Shape.Export || (shape === Shape.Pair && r.shape(tree.parent(node)) === Shape.Collection))
      finds.entries.push(node);
  }
  return finds;
}

function constantsOf(r: Reading, strings: readonly Node[]): Sketch | undefined {
  const { tree } = r;
  const sketch: Sketch = {
    terms: [{ op: 'unknown' }],
    calls: [],
    values: [],
    annotations: [],
    settings: [],
    paths: [],
  };
  for (const node of strings) {
    const by = r.above(node, (each) => r.shape(each) !== Shape.Wrapper);
    const shape = r.shape(by);
    const text = (shape === Shape.Declaration || shape === Shape.Assignment) && CONSTANT.exec(tree.text(node))?.[1];
    const name = typeof text === 'string' && !r.functionAround(by) && r.nameNode(r.sides(by)[0]);
    if (name) sketch.values.push([r.startOfName(name), sketch.terms.push({ op: 'text', text }) - 1]);
  }
  return sketch.values.length > 0 ? sketch : undefined;
}

/** Those with a scent, and those that are given, or made on, what a strong one has to do with. By position. */
function chosenCalls(r: Reading, locals: Locals, calls: readonly Node[]): Node[] {
  const scents = new Map(calls.map((call) => [call, scentOfCall(r, call)]));
  const isStrong = (node: Node) => scents.get(r.unwrap(node)) === Scent.Strong;
  const names = new Set(calls.filter(isStrong).map((call) => r.nameOf(r.receiver(call))));
  for (const { name, value } of locals.all) if (isStrong(value)) names.add(r.tree.text(name));
  names.delete('');
  const isRelated = (node: Node) => isStrong(node) || names.has(r.nameOf(node));
  const kept = new Set<Node>();
  // The calls of a chain come outermost first.
  for (const call of calls.toReversed())
    if (scents.get(call) !== Scent.None || kept.has(r.receiver(call)) || r.arguments(call).some(isRelated))
      kept.add(call);
  return [...kept].toSorted((x, y) => nameStart(r, x) - nameStart(r, y));
}

const nameStart = (r: Reading, node: Node): number => r.tree.start(r.nameNode(node) || node);

function annotationsOf(b: FactsBuilder, nodes: readonly Node[], terms: Terms): Sketch['annotations'] {
  const annotated = b.decls.filter(({ annotations }) => annotations.length > 0);
  annotated.sort((x, y) => x.nameStart - y.nameStart);
  let next = 0;
  return nodes.flatMap((node): [number, TermId][] => {
    while (next < annotated.length && annotated[next]!.nameStart < b.tree.end(node)) next++;
    const isOnParameter = /parameter/.test(
      b.tree.type(b.tree.parent(node)) + b.tree.type(b.tree.parent(b.tree.parent(node))),
    );
    return annotated[next] && !isOnParameter ? [[annotated[next]!.nameStart, terms.of(node)]] : [];
  });
}

export function sketchOf(b: FactsBuilder, syntax: SketchSyntax): Sketch | undefined {
  const { tree } = b;
  const r = new Reading(tree, syntax);
  const finds = search(r);
  const isActive = finds.hasPath || finds.annotations.length > 0 || finds.calls.some((call) => isTelling(r, call));
  const isMaker = ({ key, name, kind }: Draft) => key !== '' && MAKER_KINDS.has(kind) && makesUrl(name);
  if (!isActive && !b.decls.some(isMaker)) return constantsOf(r, finds.constants);

  const locals = new Locals(r);
  const terms = new Terms(r, locals);
  const calls = isActive ? chosenCalls(r, locals, finds.calls) : [];
  const sketch: Sketch = {
    terms: terms.list,
    calls: calls.map((call) => terms.of(call)).filter(Boolean),
    values: [],
    annotations: annotationsOf(b, finds.annotations, terms),
    settings: [],
    paths: [],
  };
  const declared = new Set(b.decls.map(({ nameStart: at }) => at));
  for (const local of locals.all) {
    const at = r.startOfName(local.name);
    if (!isActive && r.shape(local.value) === Shape.Function && !makesUrl(tree.text(local.name))) continue;
    // A parameter may declare a field.
    if (
      locals.isSymbol(local) ||
      declared.has(at) ||
      (r.shape(local.by) === Shape.Assignment && locals.at(local.name).length === 0 && !syntax.declaresByAssigning)
    )
      sketch.values.push([at, terms.local(local)]);
  }
  for (const [target, value] of locals.writes) {
    sketch.values.push([nameStart(r, target), terms.of(value)]);
    if (tree.text(target) === 'module.exports') sketch.values.push([MODULE_VALUE, terms.of(value)]);
    if (BASE_SETTING.test(r.nameOf(target))) sketch.settings.push([terms.of(target), terms.of(value)]);
  }
  // The keys of literals are symbols, or fill the fields of a struct.
  for (const node of finds.entries) {
    if (r.shape(node) === Shape.Pair) {
      const [key, value] = r.sides(node);
      const isPlain = r.shape(r.unwrap(value)) === Shape.String && !isPathLike(r, r.unwrap(value));
      if (key && !isPlain) sketch.values.push([nameStart(r, key), terms.of(value)]);
    } else if (tree.child(node, 'default'))
      sketch.values.push([MODULE_VALUE, terms.of(r.part(node, 1) || r.last(node))]);
  }
  for (const node of isActive ? finds.paths : []) {
    let whole = node;
    while (r.shape(tree.parent(whole)) === Shape.Binary && tree.child(tree.parent(whole), syntax.joinsWith ?? '+'))
      whole = tree.parent(whole);
    const start = tree.start(whole);
    if (sketch.paths.at(-1)?.[0] !== start) sketch.paths.push([start, tree.end(whole), terms.of(whole)]);
  }
  terms.finish();
  sketch.values = sketch.values.filter(([, value]) => value !== 0);
  return sketch;
}
