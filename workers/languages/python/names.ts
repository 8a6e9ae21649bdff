// Which scope a name belongs to, and what reading it gives.
import { words } from '../../../server/model/collections.ts';
import { NO_EXPR, type ExprId } from '../../../server/model/expr.ts';
import { Space } from '../../../server/model/kinds.ts';
import type { Node } from '../../syntax/tree.ts';
import type { Context, Frame } from './context.ts';
import type { FlowKey } from '../../facts/flow.ts';

interface Reading {
  /** What a site here would bind; undefined for a local. */
  symbol: ExprId | undefined;
  value: ExprId;
  key: FlowKey;
}

export const GROUPS = words(`
  pattern_list tuple_pattern list_pattern tuple list expression_list parenthesized_expression
  list_splat_pattern list_splat as_pattern_target`);

const HOLDS_STATEMENTS =
  /^(block|ERROR|decorated_definition|with_item|(if|for|while|try|with|match|expression)_statement|(elif|else|except|finally|case|with)_clause)$/;

function countTargets(x: Context, node: Node): void {
  const { tree, frame } = x;
  if (GROUPS.has(tree.type(node))) for (const each of tree.children(node)) countTargets(x, each);
  else if (tree.type(node) === 'identifier' && !frame.foreign.has(tree.text(node)))
    frame.variable(tree.text(node)).assignments++;
}

function markDefined({ tree, frame }: Context, name: Node): void {
  if (name && !frame.foreign.has(tree.text(name))) frame.variable(tree.text(name)).isDefined = true;
}

/** A name is local to the whole of a function that binds it anywhere, so its statements are scanned first. */
export function scanBindings(x: Context, parent: Node): void {
  const { tree, frame } = x;
  for (let node = tree.firstNamed(parent); node; node = tree.nextNamed(node)) {
    const type = tree.type(node);
    switch (type) {
      case 'function_definition':
      case 'class_definition':
        markDefined(x, tree.field(node, 'name'));
        break;
      case 'import_statement':
      case 'import_from_statement':
        for (const name of tree.fields(node, 'name')) markDefined(x, tree.field(name, 'alias') || tree.first(name));
        break;
      case 'global_statement':
      case 'nonlocal_statement':
        for (const name of tree.children(node).map((each) => tree.text(each))) {
          const home = type === 'global_statement' ? x.module : frameOf(x, name);
          if (home !== frame) frame.foreign.set(name, home);
        }
        break;
      case 'as_pattern':
        countTargets(x, tree.field(node, 'alias'));
        break;
      case 'assignment':
      case 'for_statement':
        countTargets(x, tree.field(node, 'left'));
        scanBindings(x, node);
        break;
      default:
        if (HOLDS_STATEMENTS.test(type)) scanBindings(x, node);
    }
  }
}

/** A class body sees what it has bound so far. An annotation also sees later classes, and no methods or fields. */
function isVisibleInClass(frame: Frame, name: string, asType: boolean): boolean {
  const variable = frame.variables.get(name);
  if (!variable?.decl) return asType && !!variable?.isDefined && /^[A-Z]/.test(name);
  const { kind } = variable.decl;
  return !asType || kind === 'class' || kind === 'type' || (/^_*[A-Z]/.test(name) && !variable.annotation);
}

function frameOf(x: Context, name: string, asType = false): Frame {
  for (let frame = x.frame; frame.outer; frame = frame.outer) {
    if (frame.temporaries.get(name)) return frame;
    const foreign = frame.foreign.get(name);
    if (foreign) return foreign;
    if (frame.kind === 'function' && frame.variables.has(name)) return frame;
    if (frame.kind === 'class' && frame === x.frame && isVisibleInClass(frame, name, asType)) return frame;
  }
  return x.module;
}

export function readName(x: Context, name: string, asType = false): Reading {
  const home = frameOf(x, name, asType);
  const { flow } = x.frame;
  const variable = home.variables.get(name);
  const isTemporary = home.temporaries.get(name);
  if (!isTemporary && (home.kind !== 'function' || (variable?.isDefined && !variable.isParameter))) {
    return readSymbol(x, x.b.name(name, home.decl.index, Space.Value));
  }
  const value = flow.get(name) ?? home.flow.get(name);
  // A later assignment may have run by now, in an earlier round of a loop or before a closure is called.
  const isOpen = value === undefined || (value === x.none && (home !== x.frame || home.loops > 0));
  if (!isOpen || isTemporary || !variable) return { symbol: undefined, value: value ?? NO_EXPR, key: name };
  return { symbol: undefined, value: (variable.anyValue ??= x.b.reserve()), key: name };
}

export function readSymbol(x: Context, symbol: ExprId): Reading {
  return { symbol, value: x.frame.flow.get(symbol) ?? symbol, key: symbol };
}

/** Reads `a`, `a.b.c` or `(a := b)` once more, leaving no sites. */
export function peek(x: Context, node: Node): Reading | undefined {
  const { tree } = x;
  switch (tree.type(node)) {
    case 'identifier':
      return readName(x, tree.text(node));
    case 'parenthesized_expression':
    case 'named_expression':
      return peek(x, tree.firstNamed(node));
    case 'attribute': {
      const object = peek(x, tree.first(node));
      return object && readSymbol(x, x.member(object.value, tree.text(tree.field(node, 'attribute'))));
    }
    default:
      return undefined;
  }
}

/** The method whose first parameter a node names, if it does. */
export function methodOfReceiver(x: Context, node: Node): Frame | undefined {
  if (x.tree.type(node) !== 'identifier') return undefined;
  const name = x.tree.text(node);
  const home = frameOf(x, name);
  return home.receiver?.name === name ? home : undefined;
}
