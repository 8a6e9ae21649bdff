// What the decorators of a class say to Angular's templates.
import { Space } from '../../../../server/model/kinds.ts';
import { filterKey } from '../../../../server/model/template.ts';
import type { Draft } from '../../../facts/builder.ts';
import type { Node } from '../../../syntax/tree.ts';
import { declareNotice, declareRendering } from '../../../templates/renderings.ts';
import type { Context } from '../context.ts';
import { AngularField, AngularKey, selectorsOf } from '../terms.ts';
import { AngularTemplate } from './template.ts';

const DECORATOR = /^@(Component|Directive|Pipe)\(/;
const PORT = /^(?:@(Input|Output)|(input|model|output)(?:\.required|FromObservable)?)\s*[(<]/;

function optionsOf(x: Context, literal: Node): Map<string, Node> {
  const { tree } = x;
  return new Map(tree.children(literal).map((pair) => [x.nameOf(tree.field(pair, 'key')), tree.field(pair, 'value')]));
}

const argumentsOf = ({ tree }: Context, call: Node): Node[] => tree.children(tree.field(call, 'arguments'));
const textOf = (x: Context, node: Node = 0): string => (x.isString(node) ? x.nameOf(node) : '');

/** Inputs and outputs publish the names that templates have for them. */
function publishPorts(x: Context, owner: Draft, body: Node): void {
  const { tree, b } = x;
  const members = new Map(b.decls.slice(owner.index).map((decl) => [decl.nameStart, decl]));
  let before: Node[] = [];
  for (const node of tree.children(body)) {
    if (tree.type(node) === 'decorator') {
      before.push(node);
      continue;
    }
    const decl = members.get(tree.start(tree.field(node, 'name')));
    for (const each of [...before, ...tree.fields(node, 'decorator'), tree.field(node, 'value')]) {
      const [, decorator, maker = decorator?.toLowerCase()] = PORT.exec(tree.text(each)) ?? [];
      if (!maker || !decl) continue;
      const args = argumentsOf(x, decorator ? tree.firstNamed(each) : each);
      const name =
        (decorator && textOf(x, args[0])) || textOf(x, optionsOf(x, args.at(-1) ?? 0).get('alias')) || decl.name;
      decl.published = [
        ...(maker === 'output' ? [] : [AngularKey.input(name)]),
        ...(maker === 'input' ? [] : [AngularKey.output(maker === 'model' ? `${name}Change` : name)]),
      ];
    }
    before = [];
  }
}

/** Once the class is read. */
export function angularClass(x: Context, decl: Draft, decorators: readonly Node[], body: Node): void {
  const { tree, b } = x;
  const decorator = decorators.find((each) => DECORATOR.test(tree.text(each)));
  if (!decorator || !x.original.includes('@angular/core')) return;
  const options = optionsOf(x, argumentsOf(x, tree.firstNamed(decorator))[0] ?? 0);
  const instance = b.declaration(decl.index, Space.Type);
  const [pipe, selector] = [textOf(x, options.get('name')), textOf(x, options.get('selector'))];
  if (pipe) declareNotice(b, decl, [filterKey(pipe)], instance);
  if (selector) {
    const keys = selectorsOf(selector).map(({ key }) => AngularKey.selector(key));
    AngularField.selector.set(declareNotice(b, decl, [...new Set(keys)], instance), selector);
  }
  publishPorts(x, decl, body);

  const [url = 0, inline = 0] = [options.get('templateUrl'), options.get('template')];
  if (x.isString(url)) declareRendering(b, x.nameRange(url), x.nameOf(url), instance);
  const template = new AngularTemplate(b, instance);
  if (x.isString(inline)) template.read(x.nameRange(inline));
  for (const [name, value] of optionsOf(x, options.get('host') ?? 0))
    if (/^[[(]/.test(name) && x.isString(value)) template.expression(x.nameRange(value));
}
