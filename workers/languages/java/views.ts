// The views that the methods of a Spring controller name, and the attributes that they give them.
import { NO_EXPR, type ExprId } from '../../../server/model/expr.ts';
import { EdgeFlag } from '../../../server/model/kinds.ts';
import type { Draft, FactsBuilder } from '../../facts/builder.ts';
import type { Node } from '../../syntax/tree.ts';
import { anyVariables, declareNotice, declareRendering, giveVariables } from '../../templates/renderings.ts';
import type { Context } from './context.ts';
import { hasAnnotation } from './modifiers.ts';
import { Published, templateOfView, UNNAMED } from './terms.ts';

type Attribute = [name: string, value: ExprId];

export interface Handler {
  decl: Draft;
  attributes: Attribute[];
  /** What may be the name of a view, with its value as a quoted string. */
  views: readonly (readonly [Node, string])[];
  /** Whether other code can add to its model. */
  isOpen: boolean;
}

const MODEL = /^(Model|ModelMap|ModelAndView|Map)\b/;
const VIEW = /^"\/?([\w/.-]+)\s*(?:::.*)?"$/;

/** The attribute that a method makes before every handler. */
function madeBy(method: Draft): Attribute[] {
  const annotation = method.annotations.find(({ name }) => name.endsWith('ModelAttribute'));
  return annotation ? [[annotation.argument || UNNAMED, method.type]] : [];
}

class Method {
  readonly attributes: Attribute[] = [];
  /** What may be the name of a view. */
  readonly views: Node[] = [];
  /** Whether other code can add to its model. */
  isOpen: boolean;
  private readonly models = new Set<string>();

  constructor(
    private readonly x: Context,
    node: Node,
    readonly decl: Draft,
  ) {
    const { tree, b } = x;
    this.isOpen = !hasAnnotation(decl, /Mapping$|^ModelAttribute$/);
    for (const [index, each] of tree.children(tree.field(node, 'parameters')).entries()) this.parameter(each, index);
    const calls = new Map(
      b.sites.flatMap((site) => (decl.start <= site.start && site.start < decl.end ? [[site.start, site.expr]] : [])),
    );
    for (let inner = tree.field(node, 'body'); inner && inner < tree.size && tree.start(inner) < decl.end; inner++)
      this.visit(inner, calls);
  }

  private parameter(node: Node, index: number): void {
    const { x } = this;
    const { tree } = x;
    const modifiers = x.text(tree.child(node, 'modifiers'));
    const name = /@ModelAttribute\([^)"]*"(\w+)"/.exec(modifiers)?.[1];
    if (MODEL.test(x.text(tree.field(node, 'type')))) this.models.add(x.text(tree.field(node, 'name')));
    else if (!/@(?!Valid|ModelAttribute)/.test(modifiers))
      this.attributes.push([name ?? UNNAMED, this.decl.params[index] ?? NO_EXPR]);
  }

  private visit(node: Node, calls: ReadonlyMap<number, ExprId>): void {
    const { x } = this;
    const { tree } = x;
    const type = tree.type(node);
    const args = tree.children(tree.field(node, 'arguments'));
    if (type === 'return_statement') this.view(tree.firstNamed(node));
    else if (type === 'identifier')
      this.isOpen ||= tree.type(tree.parent(node)) === 'argument_list' && this.models.has(x.text(node));
    else if (type === 'object_creation_expression' && x.text(tree.field(node, 'type')) === 'ModelAndView') {
      this.models.add(x.text(tree.field(tree.parent(node), 'name')));
      this.view(args[0] ?? 0);
      this.isOpen ||= args.length > 1;
    } else if (type === 'method_invocation') {
      const name = tree.field(node, 'name');
      const call = x.b.exprs[calls.get(tree.start(name)) ?? NO_EXPR]!;
      const isPut = x.text(name) === 'put' && this.models.has(x.text(tree.field(node, 'object')));
      if (x.text(name) === 'setViewName') this.view(args[0] ?? 0);
      else if (call.op === 'call' && (isPut || /^add(Attribute|Object)$/.test(x.text(name)))) this.add(call.args);
      else this.isOpen ||= /^(addAll\w+|putAll|mergeAttributes|getModel(Map)?|asMap)$/.test(x.text(name));
    }
  }

  private view(node: Node): void {
    const { tree } = this.x;
    if (tree.type(node) !== 'ternary_expression') this.views.push(node);
    else for (const branch of ['consequence', 'alternative']) this.view(tree.field(node, branch));
  }

  private add([first = NO_EXPR, second]: readonly ExprId[]): void {
    const key = this.x.b.exprs[first]!;
    if (second === undefined) this.attributes.push([UNNAMED, first]);
    else if (key.op === 'primitive' && key.value !== '') this.attributes.push([key.value, second]);
    else this.isOpen = true;
  }
}

/** Once the class is read. */
export function controller(x: Context, node: Node, decl: Draft, members: readonly Draft[]): void {
  const { tree, b } = x;
  if (!hasAnnotation(decl, /^Controller(Advice)?$/)) return;
  const nodes = tree.children(tree.field(node, 'body'));
  const declarators = nodes.flatMap((each) => tree.fields(each, 'declarator'));
  const constants = new Map(
    declarators.map((each) => [x.text(tree.field(each, 'name')), x.text(tree.field(each, 'value'))]),
  );
  const byName = new Map(members.map((each) => [each.nameStart, each]));
  const methods = nodes.flatMap((each) => {
    const member = tree.type(each) === 'method_declaration' && byName.get(tree.start(tree.field(each, 'name')));
    return member ? new Method(x, each, member) : [];
  });
  const handlers = methods.map(({ decl: own, attributes, views, isOpen }) => ({
    decl: own,
    attributes,
    views: views.map((view) => [view, constants.get(x.text(view)) ?? x.text(view)] as const),
    isOpen,
  }));
  renderViews(b, decl, handlers, tree.field(node, 'superclass') !== 0);
}

/** With `inherits`, a superclass may add to every model. */
export function renderViews(b: FactsBuilder, decl: Draft, handlers: readonly Handler[], inherits: boolean): void {
  const before = handlers.filter((each) => madeBy(each.decl).length > 0);
  if (hasAnnotation(decl, /^ControllerAdvice$/))
    for (const [name, value] of before.flatMap((each) => madeBy(each.decl)))
      declareNotice(b, decl, [Published.attribute(name)], value);
  const common = before.flatMap((each) => [...madeBy(each.decl), ...each.attributes]);
  const isOpen = inherits || before.some((each) => each.isOpen);
  for (const handler of handlers) {
    if (before.includes(handler) || hasAnnotation(handler.decl, /^ResponseBody$/)) continue;
    for (const [view, text] of handler.views) {
      const name = VIEW.exec(text)?.[1];
      if (!name) continue;
      const rest = isOpen || handler.isOpen ? anyVariables(b) : NO_EXPR;
      const rendering = declareRendering(b, b.rangeOf(view), templateOfView(name), rest, EdgeFlag.Implicit);
      giveVariables(b, rendering, [...handler.attributes, ...common]);
    }
  }
}
