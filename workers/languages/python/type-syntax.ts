// One small form for annotations, whether the grammar read them as types or as expressions, or they are in a string.
import type { Range } from '../../facts/builder.ts';
import type { Node, Tree } from '../../syntax/tree.ts';

export type TypeSyntax =
  | { kind: 'name'; path: Range[] }
  | { kind: 'subscript'; of: TypeSyntax; args: TypeSyntax[] }
  | { kind: 'union' | 'list'; parts: TypeSyntax[] }
  | { kind: 'string'; content: Range }
  | { kind: 'ellipsis' }
  /** Any other expression. It has no node inside a string. */
  | { kind: 'other'; node: Node };

const MAX_QUOTED = 1000;
const TOKEN = /[\p{L}_][\p{L}\p{N}_]*|\.\.\.|'[^']*'|"[^"]*"|\S/gu;

export function typeSyntax(tree: Tree, node: Node): TypeSyntax {
  const all = (nodes: Node[]) => nodes.map((each) => typeSyntax(tree, each));
  const range = (of: Node) => ({ start: tree.start(of), end: tree.end(of) });
  const first = tree.firstNamed(node);
  switch (tree.type(node)) {
    case 'type':
    case 'splat_type':
    case 'parenthesized_expression':
      return typeSyntax(tree, first);
    case 'identifier':
    case 'none':
    case 'true':
    case 'false':
      return { kind: 'name', path: [range(node)] };
    case 'attribute':
    case 'member_type': {
      const of = typeSyntax(tree, first);
      if (of.kind === 'name') return { kind: 'name', path: [...of.path, range(tree.nextNamed(first))] };
      break;
    }
    case 'subscript':
      return { kind: 'subscript', of: typeSyntax(tree, first), args: all(tree.children(node).slice(1)) };
    case 'generic_type':
      return { kind: 'subscript', of: typeSyntax(tree, first), args: all(tree.children(tree.nextNamed(first))) };
    case 'binary_operator':
    case 'union_type':
    case 'constrained_type':
      return { kind: 'union', parts: all(tree.children(node)) };
    case 'list':
    case 'tuple':
      return { kind: 'list', parts: all(tree.children(node)) };
    case 'ellipsis':
      return { kind: 'ellipsis' };
    case 'string':
      if (tree.child(node, 'interpolation')) break;
      return { kind: 'string', content: { start: tree.end(first), end: tree.start(tree.child(node, 'string_end')) } };
  }
  return { kind: 'other', node };
}

/** Reads a forward reference. Undefined if the text is prose and no type. */
export function quotedSyntax(source: string, { start, end }: Range): TypeSyntax | undefined {
  if (end - start > MAX_QUOTED) return undefined;
  const tokens = [...source.slice(start, end).matchAll(TOKEN)];
  let position = 0;
  let isValid = true;
  const accept = (text: string): boolean => tokens[position]?.[0] === text && ++position > 0;
  const take = (): Range => {
    const token = tokens[position++];
    isValid &&= token !== undefined;
    const from = start + (token?.index ?? 0);
    return { start: from, end: from + (token?.[0].length ?? 0) };
  };
  const items = (close: string): TypeSyntax[] => {
    const parts: TypeSyntax[] = [];
    while (position < tokens.length && tokens[position]![0] !== close) {
      parts.push(union());
      accept(',');
    }
    isValid &&= accept(close);
    return parts;
  };
  const primary = (): TypeSyntax => {
    if (accept('[')) return { kind: 'list', parts: items(']') };
    if (accept('(')) return { kind: 'union', parts: items(')') };
    if (accept('...')) return { kind: 'ellipsis' };
    const token = take();
    const first = source[token.start]!;
    if (first === '"' || first === "'")
      return { kind: 'string', content: { start: token.start + 1, end: token.end - 1 } };
    if (!/[\p{L}_]/u.test(first)) return { kind: 'other', node: 0 };
    const path = [token];
    while (accept('.')) path.push(take());
    return accept('[') ? { kind: 'subscript', of: { kind: 'name', path }, args: items(']') } : { kind: 'name', path };
  };
  const union = (): TypeSyntax => {
    const parts = [primary()];
    while (accept('|')) parts.push(primary());
    return parts.length === 1 ? parts[0]! : { kind: 'union', parts };
  };
  const syntax = union();
  return isValid && position === tokens.length ? syntax : undefined;
}
