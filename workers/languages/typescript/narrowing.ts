// What conditions say about variables and property paths. A narrowed reference stands for an
// operator over its former type, which resolution evaluates only if a site needs it.
import { NO_EXPR, type ExprId } from '../../../server/model/expr.ts';
import { Scopes } from '../../facts/scopes.ts';
import type { Node } from '../../syntax/tree.ts';
import type { Context } from './context.ts';

/** The narrowed type of each reference, by its key. */
export type Facts = ReadonlyMap<string, ExprId>;

const NO_FACTS: Facts = new Map();
const MAX_PATH = 5;
const EQUALITY = new Set(['===', '==', '!==', '!=']);

export class Narrowing {
  private readonly x: Context;
  private readonly active = new Scopes<ExprId>();
  /** The expression that each node was read as. */
  private readonly read: Int32Array;
  /** For an identifier, the expression of the variable that it names. */
  private readonly variables: Int32Array;
  /** An assignment gives a reference a new key, which leaves behind what was known of it and of its properties. */
  private readonly versions = new Map<string, number>();
  /** The last segments of all narrowed references. Spares building a key for the others. */
  private readonly names = new Set<string>();
  private readonly known = new Map<number, Facts>();

  constructor(x: Context) {
    this.x = x;
    this.read = new Int32Array(x.tree.size);
    this.variables = new Int32Array(x.tree.size);
  }

  within<T>(visit: () => T): T {
    return this.active.within(visit);
  }

  record(node: Node, expr: ExprId): ExprId {
    return (this.read[node] = expr);
  }

  exprOf(node: Node): ExprId {
    return this.read[node]!;
  }

  /** The type of a reference at this point. `name` is its last segment. */
  current(node: Node, name: string, declared: ExprId): ExprId {
    // `typeof a` in a JSDoc type is a node of another tree.
    if (this.x.tree !== this.x.b.tree) return declared;
    this.variables[node] = declared;
    return (this.names.has(name) && this.active.get(this.keyOf(node))) || declared;
  }

  assigned(node: Node): void {
    const key = this.keyOf(node).replace(/@\d+$/, '');
    if (key !== '') this.versions.set(key, (this.versions.get(key) ?? 0) + 1);
  }

  apply(facts: Facts): void {
    for (const [key, expr] of facts) this.active.set(key, expr);
  }

  /** Runs `visit` where a condition that was already read is known to be true or false. */
  assuming<T>(condition: Node, holds: boolean, visit: () => T): T {
    return this.within(() => {
      this.apply(this.factsOf(condition, holds));
      return visit();
    });
  }

  /** '' for what is no variable or short path from one. */
  keyOf(wrapped: Node, depth = 0): string {
    const { x } = this;
    const node = x.unwrap(wrapped);
    const type = x.tree.type(node);
    let key = '';
    if (type === 'identifier' || type === 'shorthand_property_identifier' || type === 'this') {
      key = this.variables[node] ? String(this.variables[node]) : '';
    } else if (type === 'member_expression' && depth < MAX_PATH) {
      const object = this.keyOf(x.tree.field(node, 'object'), depth + 1);
      key = object && `${object}.${x.tree.text(x.tree.field(node, 'property'))}`;
    }
    const version = this.versions.get(key);
    return version ? `${key}@${version}` : key;
  }

  factsOf(condition: Node, holds: boolean): Facts {
    const slot = condition * 2 + Number(holds);
    let facts = this.known.get(slot);
    if (!facts) {
      this.known.set(slot, NO_FACTS);
      this.known.set(slot, (facts = this.derive(this.x.unwrap(condition), holds)));
    }
    return facts;
  }

  /** What it says that `subject` equals one of `values`, or none of them. */
  comparison(wrapped: Node, values: ExprId[], holds: boolean): Facts {
    const { tree } = this.x;
    const subject = this.x.unwrap(wrapped);
    if (tree.type(subject) === 'unary_expression' && tree.type(tree.first(subject)) === 'typeof') {
      return this.fact(tree.field(subject, 'argument'), 'typeof', holds, values);
    }
    return new Map([
      ...this.fact(subject, 'equals', holds, values),
      ...this.ownerFact(subject, 'equals', holds, values),
    ]);
  }

  /** What a call says of its arguments and its receiver, if it turns out to be a type guard. */
  guards(call: Node, holds: boolean): Facts {
    const { tree } = this.x;
    const args = [this.exprOf(call)];
    const facts = tree
      .children(tree.field(call, 'arguments'))
      .slice(0, 3)
      .flatMap((argument, index) => [...this.fact(argument, 'guard', holds, args, String(index))]);
    const callee = tree.field(call, 'function');
    const isTest = tree.type(callee) === 'member_expression' && /^(is|has)/.test(this.lastName(callee));
    return new Map(
      isTest ? [...facts, ...this.fact(tree.field(callee, 'object'), 'guard', holds, args, 'this')] : facts,
    );
  }

  private lastName(node: Node): string {
    const { tree } = this.x;
    return tree.text(tree.field(node, 'property') || node);
  }

  /** `known` is what the subject has been narrowed to since it was read. */
  private fact(wrapped: Node, test: string, holds: boolean, args: ExprId[] = [], text = '', known?: ExprId): Facts {
    const subject = this.x.unwrap(wrapped);
    const key = this.keyOf(subject);
    if (key === '' || this.exprOf(subject) === NO_EXPR) return NO_FACTS;
    this.names.add(this.lastName(subject));
    const name = `${holds ? 'if' : 'unless'} ${test}`;
    return new Map([[key, this.x.b.operator(name, [known ?? this.exprOf(subject), ...args], text)]]);
  }

  /** A test of `a.kind` also tells which member of a union `a` is. */
  private ownerFact(subject: Node, test: string, holds: boolean, args: ExprId[] = []): Facts {
    const { tree } = this.x;
    const copied = tree.type(subject) === 'identifier' && this.x.values.get(tree.text(subject))?.property;
    if (copied) return this.fact(copied.of, test, holds, args, copied.name, this.active.get(this.keyOf(copied.of)));
    if (tree.type(subject) !== 'member_expression') return NO_FACTS;
    return this.fact(tree.field(subject, 'object'), test, holds, args, this.lastName(subject));
  }

  private derive(node: Node, holds: boolean): Facts {
    const { tree, values } = this.x;
    switch (tree.type(node)) {
      case 'unary_expression':
        return tree.type(tree.first(node)) === '!' ? this.factsOf(tree.field(node, 'argument'), !holds) : NO_FACTS;
      case 'binary_expression':
        return this.deriveBinary(node, holds);
      case 'call_expression':
        // In `!f<T>(x)` the grammar puts the operator inside the callee.
        return this.guards(node, holds !== (tree.type(tree.first(tree.first(node))) === '!'));
      case 'identifier': {
        const condition = values.get(tree.text(node))?.condition;
        return condition ? this.factsOf(condition, holds) : this.fact(node, 'truthy', holds);
      }
      case 'member_expression':
        return new Map([...this.fact(node, 'truthy', holds), ...this.ownerFact(node, 'truthy', holds)]);
      default:
        return NO_FACTS;
    }
  }

  private deriveBinary(node: Node, holds: boolean): Facts {
    const { x } = this;
    const left = x.tree.field(node, 'left');
    const right = x.tree.field(node, 'right');
    const operator = x.tree.type(x.tree.field(node, 'operator'));
    if (operator === '&&' || operator === '||') {
      const first = this.factsOf(left, holds);
      const second = this.factsOf(right, holds);
      return holds === (operator === '&&') ? new Map([...first, ...second]) : this.either(first, second);
    }
    if (operator === 'instanceof') return this.fact(left, 'instanceof', holds, [this.exprOf(right)]);
    if (operator === 'in') return x.isString(left) ? this.fact(right, 'in', holds, [], x.nameOf(left)) : NO_FACTS;
    if (!EQUALITY.has(operator)) return NO_FACTS;
    const [subject, other] = x.isString(left) ? [right, left] : [left, right];
    const isLoose = operator.length === 2 && /^(null|undefined)$/.test(x.tree.type(other));
    const values = isLoose ? [x.b.primitive('null'), x.b.primitive('undefined')] : [this.exprOf(other)];
    return this.comparison(subject, values, holds === operator.startsWith('='));
  }

  /** What is known when one of two ways was taken. */
  either(first: Facts, second: Facts): Facts {
    const facts = new Map<string, ExprId>();
    for (const [key, expr] of first) {
      const other = second.get(key);
      if (other) facts.set(key, this.x.b.operator('either', [expr, other]));
    }
    return facts;
  }
}
