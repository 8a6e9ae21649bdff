// Types and declarators. References and qualifiers are dropped, and an array is a pointer.
import { NO_EXPR, type ExprId } from '../../../server/model/expr.ts';
import { ParameterFlag, Space } from '../../../server/model/kinds.ts';
import type { Node } from '../../syntax/tree.ts';
import { readInvocation } from './asides.ts';
import { expression } from './expressions.ts';
import { mention } from './names.ts';
import { enumType, recordType } from './records.ts';
import { BLANK } from './repairs/editor.ts';
import { compact } from './tokens.ts';
import { ANY_TYPE, type Context } from './context.ts';
import { TYPE_KEYWORDS } from './words.ts';

export interface Declarator {
  /** 0 in an abstract declarator. */
  name: Node;
  /** The pointers, arrays and parameter lists around the name, outermost first. */
  steps: Node[];
  value: Node;
}

const POINTERS = new Set(['pointer_declarator', 'abstract_pointer_declarator', 'pointer_type_declarator']);
const isArray = (type: string): boolean => type === 'array_declarator' || type === 'abstract_array_declarator';
const isFunction = (type: string): boolean => type === 'function_declarator' || type === 'abstract_function_declarator';

export function unwrap(x: Context, start: Node): Declarator {
  const { t } = x;
  const steps: Node[] = [];
  let node = start;
  let value = 0;
  for (let type = t.type(node); type.endsWith('_declarator') && type !== 'structured_binding_declarator';) {
    if (type === 'init_declarator') value = t.field(node, 'value');
    const isStep = POINTERS.has(type) || isArray(type) || isFunction(type);
    if (isStep) steps.push(node);
    if (isStep || type === 'init_declarator') node = t.field(node, 'declarator');
    else node = type === 'attributed_declarator' ? t.firstNamed(node) : (t.children(node).at(-1) ?? 0);
    type = t.type(node);
  }
  return { name: node, steps, value };
}

export const declaresFunction = (x: Context, { steps }: Declarator): boolean => isFunction(x.t.type(steps.at(-1) ?? 0));

export const isAuto = (x: Context, type: Node): boolean =>
  x.t.type(type) === 'placeholder_type_specifier' || x.t.text(type) === BLANK;

export function applySteps(x: Context, base: ExprId, steps: readonly Node[]): ExprId {
  let type = base;
  for (const step of steps) {
    if (isFunction(x.t.type(step))) {
      const signature = x.declare('function', step, 0, Space.Value);
      signature.type = type;
      signature.params = x.within({}, () => parameters(x, x.t.field(step, 'parameters')));
      type = x.b.declaration(signature.index);
    } else {
      if (isArray(x.t.type(step))) expression(x, x.t.field(step, 'size'));
      type = x.b.applied('*', type);
    }
  }
  return type;
}

/** Binds each named parameter in the current scope. */
export function parameters(x: Context, list: Node): ExprId[] {
  const { t, b } = x;
  const found: ExprId[] = [];
  const add = (type: ExprId, flags: number) => found.push(b.parameter('', type, flags));
  for (let node = t.first(list); node; node = t.next(node)) {
    const kind = t.type(node);
    if (kind === '...' || kind === 'variadic_parameter') add(NO_EXPR, ParameterFlag.Rest);
    else if (kind === 'identifier') {
      x.locals.set(t.text(node), { expr: NO_EXPR });
      add(NO_EXPR, 0);
    } else if (kind.endsWith('parameter_declaration') && t.text(node) !== 'void') {
      const { name, steps } = unwrap(x, t.field(node, 'declarator'));
      const type = applySteps(x, typeOf(x, t.field(node, 'type')), steps);
      const fallback = t.field(node, 'default_value');
      expression(x, fallback, type);
      if (name) x.locals.set(t.text(name), { expr: b.add({ op: 'same', of: type }) });
      if (x.repaired.objectParameters.has(x.start(node))) add(type, ParameterFlag.Receiver);
      else add(type, kind.startsWith('variadic') ? ParameterFlag.Rest : fallback ? ParameterFlag.Optional : 0);
    }
  }
  return found;
}

/** Tells overloads apart by how their parameters are spelled, less what two declarations of one may differ in. */
export function signatureText(x: Context, declarator: Node): string {
  const { t } = x;
  const parts = t.children(t.field(declarator, 'parameters')).map((node) => {
    const inner = t.field(node, 'declarator');
    const marks = t
      .text(inner)
      .replace(/\[.*?\]/g, '*')
      .replace(/\(.*|[^*&]/gs, '');
    const type = t.text(t.field(node, 'type')).replace(/\b(?:struct|class|enum|union|typename)\s+|\w*::/g, '');
    const isConst = marks !== '' && t.text(t.child(node, 'type_qualifier')) === 'const';
    return `${isConst ? 'const ' : ''}${compact(type)}${marks}`;
  });
  const suffix = t.text(t.child(declarator, 'type_qualifier')) + t.text(t.child(declarator, 'ref_qualifier'));
  return `(${parts.join(',').replace(/^void$/, '')})${suffix}`;
}

/** `unsigned long int` and `long unsigned` are one type. */
function sizedName(text: string): string {
  const words = text.split(/\s+/).filter((word) => TYPE_KEYWORDS.has(word) && word !== 'int');
  const significant = words.includes('char') ? words : words.filter((word) => word !== 'signed');
  return significant.toSorted().join(' ') || 'int';
}

/** In `API(int) f();` the macro only adds attributes, in a way that its body rarely lets one follow. */
function wrappedType(x: Context, invocation: ExprId): ExprId {
  const call = x.b.exprs[invocation]!;
  return call.op === 'call' && call.args.length === 1 ? x.b.applied('else', invocation, call.args[0]!) : invocation;
}

/** `flags` are for the site of the type's own name. */
export function typeOf(x: Context, node: Node, flags = 0): ExprId {
  const { t, b } = x;
  switch (t.type(node)) {
    case '':
      return NO_EXPR;
    case 'placeholder_type_specifier':
      typeOf(x, t.field(node, 'constraint'));
      return NO_EXPR;
    case 'type_descriptor':
      return applySteps(x, typeOf(x, t.field(node, 'type'), flags), unwrap(x, t.field(node, 'declarator')).steps);
    case 'sized_type_specifier':
      return b.primitive(sizedName(t.text(node)));
    case 'primitive_type':
      // The grammar takes `uint8_t` and the like for keywords, but a project may define them.
      if (TYPE_KEYWORDS.has(t.text(node))) return b.primitive(t.text(node));
      return mention(x, node, ANY_TYPE, 'uses-type', undefined, flags);
    case 'struct_specifier':
    case 'class_specifier':
    case 'union_specifier':
      return recordType(x, node, { flags });
    case 'enum_specifier':
      return enumType(x, node, { flags });
    case 'dependent_type':
    case 'trailing_return_type':
      return typeOf(x, t.firstNamed(node), flags);
    case 'decltype':
      return b.applied('instance', expression(x, t.firstNamed(node)));
    case 'macro_type_specifier':
      mention(x, t.field(node, 'name'), ANY_TYPE, 'references');
      return typeOf(x, t.field(node, 'type'));
    default: {
      const invocation = x.repaired.typeMacros.get(x.start(node));
      if (invocation) return b.applied('instance', wrappedType(x, readInvocation(x, invocation)));
      return mention(x, node, ANY_TYPE, 'uses-type', undefined, flags);
    }
  }
}
