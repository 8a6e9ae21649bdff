// Evaluates the operators of templates. A language says what a property, an item and a rendering are.
import type { Decl, SourceFile } from '../../graph/source-file.ts';
import { flatMap } from '../../model/collections.ts';
import { NO_EXPR, type ExprId, type ExprOf } from '../../model/expr.ts';
import { EdgeFlag } from '../../model/kinds.ts';
import { baseOf } from '../../model/paths.ts';
import { isTemplateOp, partKey, Rendering, renderingKey, TemplateOp } from '../../model/template.ts';
import { shared, sharedPair } from '../database/memo.ts';
import { ABSENT, bound, LOCAL, targetOf, typed, withFlags, withType, type Binding } from '../evaluator/binding.ts';
import { typeOfBinding } from '../evaluator/declarations.ts';
import type { Evaluator } from '../evaluator/evaluator.ts';
import { apparent } from '../evaluator/generics.ts';
import { resultOf, signaturesOf } from '../evaluator/signatures.ts';
import { alternatives, NEVER, UNKNOWN, type Type } from '../evaluator/types.ts';

type Operator = (ev: Evaluator, file: SourceFile, expr: ExprOf<'operator'>) => Binding;

export interface TemplateRules {
  /** Whether the call that a rendering stands for resolves to one that renders. */
  renders(ev: Evaluator, rendering: Decl): boolean;
  /** Whether a name is a path from the file that holds it. Otherwise it is the end of a path. */
  pathOf?(from: SourceFile, name: string): string;
  /** A variable that a rendering does not list. `NEVER` if it has none. */
  variable?(ev: Evaluator, rendering: Decl, name: string): Type;
  /** Undefined for a value that has no members, such as null. */
  member(ev: Evaluator, type: Type, name: string, isCalled: boolean): Binding | undefined;
  item(ev: Evaluator, list: Type): Type;
  /** Filters, and operators of the language's own. */
  other?(ev: Evaluator, file: SourceFile, expr: ExprOf<'operator'>): Binding;
}

/** Those whose paths start most like that of a file. */
export function nearestTo<T extends { file: SourceFile }>({ path }: SourceFile, all: readonly T[]): readonly T[] {
  if (all.length < 2) return all;
  const own = path.split('/');
  const depths = all.map(({ file }) => file.path.split('/').findIndex((part, at) => part !== own[at]) >>> 0);
  const deepest = depths.reduce((a, b) => Math.max(a, b));
  return all.filter((_, index) => depths[index] === deepest);
}

/** Binds to all of them, though only one is meant. */
export const oneOf = (decls: readonly Decl[]): Binding =>
  bound(decls.map((decl) => withFlags(targetOf(decl), decls.length > 1 ? EdgeFlag.Ambiguous : 0)));

/** A method that takes no arguments reads as its result. */
export function calledIfMethod(ev: Evaluator, found: Binding): Binding {
  if (found.targets[0]?.decl.kind !== 'method') return found;
  return withType(found, () => {
    const [signature] = signaturesOf(ev, typeOfBinding(ev, found));
    return signature ? resultOf(ev, signature) : UNKNOWN;
  });
}

export const declaredAt = (file: SourceFile, id: ExprId): Decl =>
  file.decls[(file.facts.expr(id) as ExprOf<'declaration'>).decl]!;

export class Templates {
  constructor(private readonly rules: TemplateRules) {}

  /** The modules of the templates that a rendering names, or the declarations of the parts. */
  private readonly named = shared([], (ev: Evaluator, rendering: Decl): readonly Decl[] => {
    const name = Rendering.template.of(rendering);
    // Where each page defines a part of one name, nothing here says which page is meant.
    const parts = ev.view.published(partKey(name));
    if (parts.length > 0) return parts.length === 1 ? parts : [];
    const exact = this.rules.pathOf?.(rendering.file, name);
    const all = ev.view.templatesNamed(baseOf(name));
    const ending = `/${name.replace(/^(\.{0,2}\/)+/, '')}`;
    const fitting = all.filter(({ path }) => (exact === undefined ? `/${path}`.endsWith(ending) : path === exact));
    const rooted = fitting.filter(({ path }) => `/${path}`.endsWith(`/templates${ending}`));
    return nearestTo(
      rendering.file,
      (rooted.length > 0 ? rooted : fitting).map(({ module }) => module),
    );
  });

  /** Of a template's module, or of one of its parts. */
  private readonly renderings = shared([], (ev: Evaluator, of: Decl): readonly Decl[] =>
    ev.view
      .published(renderingKey(of.parent ? Rendering.template.of(of) : of.file.path))
      .filter((each) => this.named(ev, each).includes(of)),
  );

  private readonly variable = sharedPair(NEVER, (ev: Evaluator, module: Decl, name: string): Type =>
    ev.types.union(this.renderings(ev, module).map((each) => this.given(ev, each, name))),
  );

  private given(ev: Evaluator, rendering: Decl, name: string): Type {
    const { file, type } = rendering;
    if (!this.rules.renders(ev, rendering)) return UNKNOWN;
    const values = file.parametersOf(rendering).filter((each) => each.name === name);
    if (values.length > 0) return ev.types.union(values.map((each) => ev.type(file, each.type)));
    const rest = file.facts.expr(type);
    if (rest.op !== 'operator' || rest.name !== TemplateOp.Inherited)
      return this.rules.variable?.(ev, rendering, name) ?? (type === NO_EXPR ? NEVER : UNKNOWN);
    // What nothing is known to render may be given anything.
    return this.renderings(ev, file.module).length > 0 ? this.variable(ev, file.module, name) : UNKNOWN;
  }

  /** Those of the file or the part that a `Model` expression is in. */
  private renderingsAt(ev: Evaluator, file: SourceFile, text: string): readonly Decl[] {
    const part = text === '' ? file.module : ev.view.published(partKey(text)).find((each) => each.file === file);
    return part ? this.renderings(ev, part) : [];
  }

  /** Its edges are `Tentative` if the value may also be of a type that is not known, so that the word stays a spelling. */
  private member(ev: Evaluator, receiver: Type, name: string, isCalled: boolean): Binding {
    const cases = flatMap(alternatives(apparent(ev, receiver)), (each) => alternatives(apparent(ev, each)));
    const all = flatMap(cases, (each) =>
      each === UNKNOWN ? LOCAL : (this.rules.member(ev, each, name, isCalled) ?? []),
    );
    const present = all.filter(({ outcome }) => outcome !== 'member not found');
    if (present.length === 0) return all.length > 0 ? ABSENT : LOCAL;
    const flags = present.every(({ targets }) => targets.length > 0) ? 0 : EdgeFlag.Tentative;
    const targets = flatMap(present, (each) => each.targets.map((target) => withFlags(target, flags)));
    return bound(targets, () => ev.types.union(present.map((each) => typeOfBinding(ev, each))));
  }

  /** Adds these operators to a language's own. */
  beside(own: Operator): Operator {
    return (ev, file, expr) => (isTemplateOp(expr.name) ? this.operator(ev, file, expr) : own(ev, file, expr));
  }

  private operator(ev: Evaluator, file: SourceFile, expr: ExprOf<'operator'>): Binding {
    const [{ rules }, { name, args, text }] = [this, expr];
    const first = () => ev.type(file, args[0] ?? NO_EXPR);
    switch (name) {
      case TemplateOp.File:
        return oneOf(this.named(ev, declaredAt(file, args[0]!)).map((each) => each.file.module));
      case TemplateOp.Variable: {
        if (args.length > 0) return withType(ABSENT, first);
        const type = this.variable(ev, file.module, text);
        return type === NEVER ? LOCAL : typed(type, alternatives(type).includes(UNKNOWN) ? 'local' : 'absent');
      }
      case TemplateOp.Model: {
        const modelOf = (each: Decl) => (rules.renders(ev, each) ? ev.type(each.file, each.type) : UNKNOWN);
        const models = this.renderingsAt(ev, file, text).map(modelOf);
        return models.length > 0 ? typed(ev.types.union(models)) : LOCAL;
      }
      case TemplateOp.Property:
      case TemplateOp.Method:
        return this.member(ev, first(), text, name === TemplateOp.Method);
      case TemplateOp.Item:
        return typed(ev.types.union(alternatives(apparent(ev, first())).map((each) => rules.item(ev, each))));
      default:
        return rules.other?.(ev, file, expr) ?? LOCAL;
    }
  }
}
