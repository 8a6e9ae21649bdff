// The patterns of `match`.
import { NO_EXPR, type ExprId } from '../../../server/model/expr.ts';
import { EdgeFlag } from '../../../server/model/kinds.ts';
import { Op } from './terms.ts';
import type { Node } from '../../syntax/tree.ts';
import { assignTo } from './assignments.ts';
import type { Context } from './context.ts';
import { expression } from './expressions.ts';

function dottedValue(x: Context, node: Node): ExprId {
  const [first = 0, ...rest] = x.tree.children(node);
  return rest.reduce((of, name) => memberAt(x, of, name), expression(x, first));
}

function memberAt(x: Context, of: ExprId, name: Node): ExprId {
  const member = x.member(of, x.tree.text(name));
  x.b.site(name, member, 'accesses-property', EdgeFlag.Read);
  return member;
}

function classPattern(x: Context, node: Node, subject: ExprId): ExprId {
  const [name = 0, ...parts] = x.tree.children(node);
  const matched = x.b.operator(Op.Narrow, [subject, dottedValue(x, name)]);
  parts.forEach((part, index) => pattern(x, part, x.b.operator(Op.Positional, [matched], String(index)), matched));
  return matched;
}

/** Binds the captures, and returns what the subject is if it matches. `owner` has the fields that keywords name. */
export function pattern(x: Context, node: Node, subject: ExprId, owner: ExprId = NO_EXPR): ExprId {
  const { tree, b } = x;
  const parts = tree.children(node);
  const [first = 0, second = 0] = parts;
  switch (tree.type(node)) {
    case 'case_pattern':
    case 'union_pattern':
      return parts.length > 0 ? x.union(parts.map((part) => pattern(x, part, subject, owner))) : subject;
    case 'as_pattern': {
      const matched = pattern(x, first, subject, owner);
      assignTo(x, second, matched);
      return matched;
    }
    case 'class_pattern':
      return classPattern(x, node, subject);
    case 'keyword_pattern':
      return pattern(x, second, memberAt(x, owner, first));
    case 'dotted_name':
      if (second) dottedValue(x, node);
      else assignTo(x, first, subject);
      break;
    case 'splat_pattern':
      assignTo(x, first, NO_EXPR);
      break;
    case 'list_pattern':
    case 'tuple_pattern':
      if (tree.child(node, '(') && parts.length === 1 && !tree.child(node, ',')) return pattern(x, first, subject);
      parts.forEach((part, index) => pattern(x, part, b.operator(Op.Unpack, [subject], String(index))));
      break;
    case 'dict_pattern':
      for (const part of parts) pattern(x, part, b.operator(Op.Index, [subject, NO_EXPR]));
  }
  return subject;
}
