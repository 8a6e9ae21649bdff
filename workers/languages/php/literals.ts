// Strings and arrays, some of which name a class, a method or a file.
import { NO_EXPR, type ExprId } from '../../../server/model/expr.ts';
import { EdgeFlag } from '../../../server/model/kinds.ts';
import { Form, Meaning, Op } from './terms.ts';
import { MODULE } from '../../facts/builder.ts';
import type { Node } from '../../syntax/tree.ts';
import type { Context } from './context.ts';
import { expression } from './expressions.ts';
import { lastRange } from './names.ts';
import { statements } from './statements.ts';
import { classString } from './types.ts';

/** `App\Mail`, or with a method: `App\Mail::send` and `App\Mail@send`. */
const CLASS_NAME = /^(\\{0,2}[A-Z]\w*(?:\\{1,2}[A-Z]\w*)+)(?:(?:::|@)(\w+))?$/;
/** Laravel's routes may leave out the namespace of controllers. */
const ACTION = /^([A-Z]\w*Controller)@(\w+)$/;
const CONTROLLERS = 'App\\Http\\Controllers\\';
const MAX_NAME = 300;

/** A directive of a template gives its code as a string. */
function classesInCode(x: Context, start: number, code: string): void {
  for (const { 0: name, index } of code.matchAll(/(?:\\{1,2}[A-Z]\w*){2,}/g)) {
    const at = lastRange(x, { start: start + index, end: start + index + name.length });
    x.b.site(at, x.b.name(name.replaceAll(/\\+/g, '\\'), MODULE, Meaning.Type), 'references', EdgeFlag.Tentative);
  }
}

export function stringLiteral(x: Context, node: Node): ExprId {
  const { b, tree } = x;
  const [start, end] = [tree.start(node) + 1, tree.end(node) - 1];
  const text = end - start > MAX_NAME ? '' : tree.slice(start, end);
  const [, name, method] = (/[\\@]/.test(text) && (CLASS_NAME.exec(text) ?? ACTION.exec(text))) || [];
  if (name) {
    const isAction = name.endsWith('Controller') && text.includes('@');
    const type = b.name(
      `\\${isAction && !/^(\\|App\\)/.test(name) ? CONTROLLERS : ''}${name}`.replaceAll(/\\+/g, '\\'),
      MODULE,
      Meaning.Type,
    );
    b.site(lastRange(x, { start, end: start + name.length }), type, 'references', EdgeFlag.Tentative);
    if (!method) return classString(x, type);
    b.site(
      { start: end - method.length, end },
      b.member(type, method),
      'references',
      isAction ? 0 : EdgeFlag.Tentative,
    );
  }
  if (text.startsWith('<?php')) classesInCode(x, start, text);
  if (x.contentOf(node)) return b.primitive('string', text);
  statements(x, node);
  return b.primitive('string');
}

/** `[$object, 'method']` may be data. `[Class::class, 'method']` hardly is, once the class has that method. */
function callable(x: Context, [, name = 0]: readonly Node[], object: ExprId): void {
  const { b, tree } = x;
  const content = x.contentOf(tree.firstNamed(name));
  const { op } = b.exprs[object]!;
  if (!content || op === 'primitive' || !/^[a-zA-Z_]\w*$/.test(x.text(content))) return;
  const member = b.member(b.operator(Op.Instance, [object]), x.text(content));
  b.site(content, member, 'references', op === 'applied' || op === 'declaration' ? EdgeFlag.Key : EdgeFlag.Tentative);
}

/** A longer literal has one type for all its values. */
const MAX_SHAPE = 24;

export function arrayLiteral(x: Context, node: Node): ExprId {
  const { b, tree } = x;
  const elements = tree.children(node);
  if (elements.length === 0) return x.emptyArray;
  const pairs: ExprId[] = [];
  const values: ExprId[] = [];
  let [isShape, position] = [elements.length <= MAX_SHAPE, 0];
  for (const element of elements) {
    const first = tree.firstNamed(element);
    const second = tree.nextNamed(first);
    const isSpread = tree.type(first) === 'variadic_unpacking';
    const key = second ? expression(x, first) : isShape ? b.primitive('int', `${position++}`) : NO_EXPR;
    const value = expression(x, isSpread ? tree.firstNamed(first) : second || first);
    const [keyExpr, valueExpr] = [b.exprs[key]!, b.exprs[value]!];
    isShape &&= !isSpread && keyExpr.op === 'primitive' && keyExpr.value !== '';
    // Which string or number it is makes no difference to a type.
    const type = valueExpr.op === 'primitive' ? b.primitive(valueExpr.name) : value;
    values.push(isSpread ? b.operator(Op.Item, [value]) : type);
    pairs.push(key, type);
  }
  if (elements.length === 2 && position === 2) callable(x, elements, values[0]!);
  return isShape ? b.add({ op: 'applied', name: Form.Shape, args: pairs }) : x.arrayOf(x.union(values));
}

/** The path that `__DIR__`, `dirname` and strings make, from the file's own folder if it starts with a dot. */
function pathOf(x: Context, node: Node): string | undefined {
  const { tree } = x;
  const type = tree.type(node);
  if (type === 'parenthesized_expression') return pathOf(x, tree.firstNamed(node));
  if (type === 'name') return { __DIR__: '.', __FILE__: './_', DIRECTORY_SEPARATOR: '/' }[x.text(node) as '__DIR__'];
  if (type === 'binary_expression' && tree.type(tree.field(node, 'operator')) === '.') {
    const [left, right] = [pathOf(x, tree.field(node, 'left')), pathOf(x, tree.field(node, 'right'))];
    return left && right && left + right;
  }
  if (type !== 'function_call_expression') return x.text(x.contentOf(node)) || undefined;
  const [path = 0, levels] = tree.children(tree.field(node, 'arguments'));
  const inner = /^\\?dirname$/.test(x.text(tree.first(node))) ? pathOf(x, tree.firstNamed(path)) : undefined;
  const count = levels ? Number(x.text(levels)) : 1;
  return inner && count < 10 ? inner + '/..'.repeat(count) : undefined;
}

export function inclusion(x: Context, node: Node): ExprId {
  const { b, tree } = x;
  const specifier = pathOf(x, node);
  let last = node;
  while (/^(parenthesized|binary)_expression$/.test(tree.type(last))) last = tree.children(last).at(-1) ?? 0;
  if (typeof specifier !== 'string' || !x.contentOf(last)) expression(x, node);
  else {
    b.inert.push(b.rangeOf(node));
    b.site(x.contentOf(last), b.add({ op: 'module', specifier }), 'imports', EdgeFlag.Implicit).name = specifier;
  }
  return NO_EXPR;
}
