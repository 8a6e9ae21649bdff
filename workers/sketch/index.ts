// Makes the sketch of a file. One with no sign of a route or a request keeps only its short constants.
import { isRouteAnnotation } from '../../server/frameworks/kit/known.ts';
import { MODULE_VALUE, type Sketch, type TermId } from '../../server/model/sketch.ts';
import type { FactsBuilder } from '../facts/builder.ts';
import { ROOT, type Node } from '../syntax/tree.ts';
import { Locals } from './locals.ts';
import { isPathLike, makesUrl, Scent, scentOfCall } from './scent.ts';
import { Reading, Shape, type SketchSyntax } from './syntax.ts';
import { Terms } from './terms.ts';

/** What can be a piece of a path, or the name of a route. */
const CONSTANT = /^[@r]?["'`]([\w./:{}-]{0,60})["'`]$/;
const BASE_SETTING = /^(?:base_?(?:url|uri|address|path)?|prefix_?url)$/i;

const MAKER_KINDS = new Set(['function', 'method', 'variable', 'constant']);

interface Finds {
  strong: Node[];
  /** The other calls that have arguments, and whether each has a faint scent. */
  others: [Node, boolean][];
  annotations: Node[];
  paths: Node[];
  constants: Node[];
}

function search(r: Reading): Finds {
  const { tree } = r;
  const finds: Finds = { strong: [], others: [], annotations: [], paths: [], constants: [] };
  for (let node = ROOT; node < tree.size; node++) {
    const shape = r.shape(node);
    if (shape === Shape.Call) {
      if (r.shape(tree.parent(node)) === Shape.Annotation) continue;
      const scent = scentOfCall(r, node);
      if (scent === Scent.Strong) finds.strong.push(node);
      else finds.others.push([node, scent === Scent.Faint]);
    } else if (shape === Shape.Annotation) {
      if (isRouteAnnotation(r.nameOf(node))) finds.annotations.push(node);
    } else if (shape === Shape.String) {
      const isAside = /import|export|^expression_statement$|^literal_type$/.test(tree.type(tree.parent(node)));
      if (!isAside && isPathLike(r, node)) finds.paths.push(node);
      else if (!isAside && tree.end(node) - tree.start(node) < 64) finds.constants.push(node);
    }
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
    if (name) sketch.values.push([tree.start(name), sketch.terms.push({ op: 'text', text }) - 1]);
  }
  return sketch.values.length > 0 ? sketch : undefined;
}

/** The calls with a faint scent, and those that are given, or made on, a variable that a strong one has to do with. */
function relatedCalls(r: Reading, locals: Locals, { strong, others }: Finds): Node[] {
  const isStrong = new Set(strong);
  const names = new Set(strong.map((call) => r.nameOf(r.receiver(call))));
  for (const { name, value } of locals.all) if (isStrong.has(r.unwrap(value))) names.add(r.tree.text(name));
  names.delete('');
  const isRelated = (node: Node) => isStrong.has(r.unwrap(node)) || names.has(r.nameOf(node));
  const kept = new Set<Node>();
  // The calls of a chain come outermost first.
  for (const [call, isFaint] of others.toReversed()) {
    const receiver = r.receiver(call);
    if (isFaint || isStrong.has(receiver) || kept.has(receiver) || r.arguments(call).some(isRelated)) kept.add(call);
  }
  return [...kept];
}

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
  const hasMaker = () => b.decls.some(({ key, name, kind }) => key !== '' && MAKER_KINDS.has(kind) && makesUrl(name));
  if (finds.strong.length + finds.annotations.length + finds.paths.length === 0 && !hasMaker())
    return constantsOf(r, finds.constants);

  const locals = new Locals(r);
  const terms = new Terms(r, locals);
  const nameStart = (node: Node) => tree.start(r.nameNode(node) || node);
  const calls = [...finds.strong, ...relatedCalls(r, locals, finds)].toSorted((x, y) => nameStart(x) - nameStart(y));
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
    const at = tree.start(local.name);
    // A parameter may declare a field.
    if (
      locals.isSymbol(local) ||
      declared.has(at) ||
      (r.shape(local.by) === Shape.Assignment && locals.at(local.name).length === 0 && !syntax.declaresByAssigning)
    )
      sketch.values.push([at, terms.local(local)]);
  }
  for (const [target, value] of locals.writes) {
    sketch.values.push([nameStart(target), terms.of(value)]);
    if (tree.text(target) === 'module.exports') sketch.values.push([MODULE_VALUE, terms.of(value)]);
    if (BASE_SETTING.test(r.nameOf(target))) sketch.settings.push([terms.of(target), terms.of(value)]);
  }
  // The keys of literals are symbols, or fill the fields of a struct.
  for (let node = ROOT; node < tree.size; node++) {
    const [key, value] =
      r.shape(node) === Shape.Pair && r.shape(tree.parent(node)) === Shape.Collection ? r.sides(node) : [];
    const isPlain = r.shape(r.unwrap(value ?? 0)) === Shape.String && !isPathLike(r, r.unwrap(value!));
    if (key && !isPlain) sketch.values.push([nameStart(key), terms.of(value!)]);
    if (r.shape(node) === Shape.Export && tree.child(node, 'default'))
      sketch.values.push([MODULE_VALUE, terms.of(r.part(node, 1) || r.last(node))]);
  }
  for (const node of finds.paths) {
    let whole = node;
    while (r.shape(tree.parent(whole)) === Shape.Binary && tree.child(tree.parent(whole), '+'))
      whole = tree.parent(whole);
    const start = tree.start(whole);
    if (sketch.paths.at(-1)?.[0] !== start) sketch.paths.push([start, tree.end(whole), terms.of(whole)]);
  }
  terms.finish();
  sketch.values = sketch.values.filter(([, value]) => value !== 0);
  return sketch;
}
