// Evaluates placeholders on demand. `bind` says what an expression refers to and `type` what it is.
// Where it cannot tell, it says unknown. One evaluator serves one language, and hands the expressions of
// another language of its family to that one's. Those share their types and their memo.
//
// This file only dispatches. The concepts are in declarations, generics, signatures,
// calls and inference; the reasons why order cannot matter are in memo.
import type { Graph } from '../../graph/graph.ts';
import type { Decl, SourceFile } from '../../graph/source-file.ts';
import { NO_EXPR, type ExprId } from '../../model/expr.ts';
import { UNLISTED } from '../../model/schema.ts';
import { LOCAL, NO_ENV, RECEIVER_UNKNOWN, type Binding } from './binding.ts';
import { bindDecls, typeOfBinding } from './declarations.ts';
import { applyArguments, argumentsOf, expand, withDefaults } from './generics.ts';
import type { Lasting } from '../database/lasting.ts';
import { Aspect, Memo, type Compute } from '../database/memo.ts';
import type { Family, Language } from '../rules.ts';
import { contextualSignature, contextualSignatures, resultOf } from './signatures.ts';
import { TypeTable } from './type-table.ts';
import { SPREAD, UNKNOWN, type Type } from './types.ts';
import { View, type Arrivals } from '../database/view.ts';

const computeType: Compute<Evaluator, Type> = (ev, file, id) => ev.readerOf(file).computeType(file, id);
const computeBinding: Compute<Evaluator, Binding> = (ev, file, id) => ev.readerOf(file).computeBinding(file, id);

export class Evaluator {
  private constructor(
    readonly language: Language,
    /** Keeps its shared values apart from those of its kin, whose rules may answer otherwise. */
    readonly lane: number,
    private readonly family: Family,
    /** Those of its family that have had a file to read, by lane. */
    private readonly kin: (Evaluator | undefined)[],
    readonly memo: Memo,
    readonly types: TypeTable,
    public view: View,
  ) {}

  /** The evaluator of the first language. The others are the rest of its family. */
  static of(graph: Graph, family: Family, arrivals: Arrivals, lasting?: Lasting): Evaluator {
    const memo = new Memo(lasting);
    const language = family.rulesOf(family.names[0]!);
    const [types, view] = [new TypeTable(memo), new View(graph, language.family, memo, arrivals)];
    const kin: Evaluator[] = [];
    return (kin[0] = new Evaluator(language, 0, family, kin, memo, types, view));
  }

  readerOf({ language }: SourceFile): Evaluator {
    const { family, kin } = this;
    if (family.names.length === 1 || language === this.language.name) return this;
    const lane = family.names.indexOf(language);
    if (lane < 0) return this;
    return (kin[lane] ??= new Evaluator(family.rulesOf(language), lane, family, kin, this.memo, this.types, this.view));
  }

  /** Turns to a later graph. Without `Lasting`, that may differ only in what was waited for. */
  turnTo(graph: Graph, arrivals: Arrivals): void {
    if (this.memo.lasting?.sweep(graph.entries.size)) this.types.forgetOurs();
    const view = new View(graph, this.language.family, this.memo, arrivals);
    for (const each of this.kin) if (each) each.view = view;
  }

  type(file: SourceFile, id: ExprId): Type {
    return id === NO_EXPR ? UNKNOWN : this.memo.once(file, id, Aspect.Type, UNKNOWN, computeType, this);
  }

  typesOf(file: SourceFile, ids: readonly ExprId[]): Type[] {
    return ids.map((id) => this.type(file, id));
  }

  bind(file: SourceFile, id: ExprId): Binding {
    return this.memo.once(file, id, Aspect.Binding, RECEIVER_UNKNOWN, computeBinding, this);
  }

  /** `bind` without the memo. */
  computeBinding(file: SourceFile, id: ExprId): Binding {
    const expr = file.facts.expr(id);
    switch (expr.op) {
      case 'name':
        if (expr.name === UNLISTED) return RECEIVER_UNKNOWN;
        return this.language.names.lookup(this, file.decls[expr.scope]!, expr.name, expr.space);
      case 'declaration':
        return bindDecls(this, [file.decls[expr.decl]!], expr.space);
      case 'module':
        return this.language.names.module(this, file, expr.specifier);
      case 'member':
        return this.language.member.access(this, file, expr, this.type(file, expr.of));
      case 'call':
        return this.language.calls.bind(this, file, id, expr);
      case 'apply':
        return this.bind(file, expr.of);
      case 'operator':
        return this.language.types.operator(this, file, expr);
      case 'unknown':
        return RECEIVER_UNKNOWN;
      default:
        return LOCAL;
    }
  }

  /** `type` without the memo. */
  computeType(file: SourceFile, id: ExprId): Type {
    const expr = file.facts.expr(id);
    const { types } = this;
    switch (expr.op) {
      case 'unknown':
        return UNKNOWN;
      case 'primitive':
        return types.primitive(expr.name, expr.value);
      case 'name':
      case 'member': {
        const binding = this.bind(file, id);
        const type = typeOfBinding(this, binding, expr.space);
        const isBareType = type.kind === 'named' && type.generic && type.decl === binding.targets[0]?.decl;
        return isBareType ? withDefaults(this, type, 0) : type;
      }
      case 'declaration':
        return typeOfBinding(this, this.bind(file, id), expr.space);
      case 'module':
      case 'operator':
        return typeOfBinding(this, this.bind(file, id));
      case 'call':
        return this.language.calls.result(this, file, id, expr);
      case 'apply':
        return applyArguments(this, this.type(file, expr.of), this.typesOf(file, expr.args));
      case 'union':
      case 'intersection':
        return types.compound(expr.op, this.typesOf(file, expr.parts));
      case 'tuple':
        return types.compound(
          'tuple',
          expr.parts.map((part) => this.tuplePart(file, part)),
        );
      case 'element':
        return this.element(this.type(file, expr.of), expr.index);
      case 'same':
      case 'named':
      case 'spread':
        return this.type(file, expr.of);
      case 'parameter':
        return this.type(file, expr.type);
      case 'argument':
        return this.language.calls.expected(this, file, expr.call, expr.index);
      case 'parameter-of':
        return this.language.calls.lambdaParameter(
          this,
          contextualSignatures(this, this.type(file, expr.of)),
          expr.index,
        );
      case 'result-of': {
        const signature = contextualSignature(this, this.type(file, expr.of));
        return signature ? resultOf(this, signature) : UNKNOWN;
      }
      case 'applied':
        return types.applied(expr.name, this.typesOf(file, expr.args));
      case 'deferred':
        return this.deferred(expr.name, this.typesOf(file, expr.args), file.decls[expr.scope]!);
    }
  }

  private tuplePart(file: SourceFile, id: ExprId): Type {
    const type = this.type(file, id);
    return file.facts.op(id) === 'spread' ? this.types.applied(SPREAD, [type]) : type;
  }

  private element(of: Type, index: number): Type {
    const expanded = expand(this, of);
    if (expanded.kind === 'tuple') return expanded.parts[index] ?? UNKNOWN;
    if (expanded.kind === 'union' && expanded.parts.every(({ kind }) => kind === 'tuple'))
      return this.types.union(expanded.parts.map((part) => this.element(part, index)));
    return index === 0 || expanded.kind === 'external' ? of : UNKNOWN;
  }

  private deferred(name: string, operands: readonly Type[], scope: Decl): Type {
    return this.types.deferred(name, operands, scope, argumentsOf(this, scope, NO_ENV));
  }
}
