// The templates that a file names, and the data that it gives them.
import { is } from '../../../server/frameworks/kit/known.ts';
import { append } from '../../../server/model/collections.ts';
import { NO_EXPR, type ExprId } from '../../../server/model/expr.ts';
import { DeclFlag, EdgeFlag, Space } from '../../../server/model/kinds.ts';
import { Rendering } from '../../../server/model/template.ts';
import { MODULE, type FactsBuilder, type Range } from '../../facts/builder.ts';
import type { Node } from '../../syntax/tree.ts';
import { declareRendering } from '../../templates/renderings.ts';
import { NIL, TEMPLATE_FILE } from './terms.ts';

/** Calls and variables that are followed from a template to where it was parsed. */
const MAX_STEPS = 16;

interface Call {
  name: string;
  at: Range;
  callee: ExprId;
  nodes: readonly Node[];
  args: readonly ExprId[];
}

export class Renderings {
  private readonly calls: Call[] = [];
  /** The values of a map's literal by their keys, by the expression of the literal. */
  private readonly entries = new Map<ExprId, [string, ExprId][]>();

  constructor(private readonly b: FactsBuilder) {}

  private textOf(id: ExprId): string {
    const expr = this.b.exprs[id]!;
    return expr.op === 'primitive' && expr.name === 'string' ? expr.value : '';
  }

  entry(literal: ExprId, key: ExprId, value: ExprId): void {
    // All literals of a type with a plain name have one expression.
    if (this.textOf(key) && this.b.exprs[literal]!.op !== 'name')
      append(this.entries, literal, [this.textOf(key), value]);
  }

  call(name: Node, callee: ExprId, nodes: readonly Node[], args: readonly ExprId[]): void {
    const { b } = this;
    const text = b.tree.text(name);
    if (name && (text.startsWith('Execute') || args.some((each) => TEMPLATE_FILE.test(this.textOf(each)))))
      this.calls.push({ name: text, at: b.rangeOf(name), callee, nodes, args });
  }

  /** To a template, a map's literal is a struct with its keys as fields. */
  private data(value: ExprId, { start }: Range): ExprId {
    const { b } = this;
    const expr = b.exprs[value]!;
    const entries = this.entries.get(expr.op === 'same' ? expr.of : value);
    if (!entries) return value;
    const options = { node: { start, end: start }, flags: DeclFlag.Local };
    const shape = b.declare({ ...options, kind: 'shape', parent: MODULE, name: '', space: Space.Type });
    for (const [name, type] of entries) b.declare({ ...options, kind: 'field', parent: shape.index, name, type });
    return b.declaration(shape.index, Space.Type);
  }

  /** The first file of the `ParseFiles` or `ParseFS` that made a template, and the callee of that. */
  private parsedFrom(start: ExprId): [string, ExprId] | undefined {
    const { exprs, decls } = this.b;
    for (let id = start, steps = 0; id !== NO_EXPR && steps < MAX_STEPS; steps++) {
      const expr = exprs[id]!;
      const callee = expr.op === 'call' ? exprs[expr.callee]! : undefined;
      if (expr.op === 'name')
        id = decls.find(({ name, parentIndex }) => name === expr.name && parentIndex === MODULE)?.type ?? NO_EXPR;
      else if (expr.op !== 'call') id = 'of' in expr ? expr.of : NO_EXPR;
      else if (callee?.op !== 'member') return undefined;
      else if (callee.name === 'Must') id = expr.args[0] ?? NO_EXPR;
      else {
        const file = this.textOf(expr.args[Number(callee.name === 'ParseFS')] ?? NO_EXPR);
        return /^Parse(Files|FS)$/.test(callee.name) && file ? [file, expr.callee] : undefined;
      }
    }
    return undefined;
  }

  /** A call that is not known to render may give anything to a template that it names. */
  finish(): void {
    const { b } = this;
    for (const { name, at, callee, nodes, args } of this.calls) {
      const parsed = name === 'Execute' && this.parsedFrom(callee);
      if (parsed) {
        const rendering = declareRendering(b, at, parsed[0], this.data(args[1] ?? NO_EXPR, at), EdgeFlag.Implicit);
        Rendering.callee.set(rendering, parsed[1]);
      }
      for (const [index, arg] of args.entries()) {
        const text = this.textOf(arg);
        if (
          !(name === 'ExecuteTemplate' ? text && index === 1 : TEMPLATE_FILE.test(text)) ||
          !b.tree.type(nodes[index]!).endsWith('string_literal')
        )
          continue;
        const { start, end } = b.rangeOf(nodes[index]!);
        const data = name.startsWith('Parse')
          ? b.primitive(NIL)
          : is('renderers', name)
            ? this.data(args[index + 1] ?? NO_EXPR, at)
            : NO_EXPR;
        Rendering.callee.set(declareRendering(b, { start: start + 1, end: end - 1 }, text, data), callee);
      }
    }
  }
}
