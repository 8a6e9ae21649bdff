// Reads a file's facts for their spelling: string arguments, chains of calls, the keys of literals.
import { groupBy } from '../../model/collections.ts';
import type { DeclFacts } from '../../model/declaration.ts';
import { NO_EXPR, type Expr, type ExprId, type ExprOf } from '../../model/expr.ts';
import type { Site } from '../../model/facts.ts';
import { DeclFlag, EdgeFlag } from '../../model/kinds.ts';

export interface FileSyntax {
  decls: readonly DeclFacts[];
  /** In order of position. */
  sites: readonly Site[];
  expr(id: ExprId): Expr;
}

export type Call = ExprOf<'call'>;

/** A function written in place, or an expression that names a function or the function that makes it. */
export type Handler = DeclFacts | ExprId;

/** The keys of an object or struct literal. */
export interface Literal {
  text(key: string): string | undefined;
  handlers(key: string): Handler[];
}

/** How far chains of calls, and variables and wrappers, are followed. */
const MAX_CHAIN = 64;
const MAX_WRAPPERS = 4;

export class Spelling {
  private readonly file: FileSyntax;
  private variables?: Map<string, ExprId>;
  private children?: Map<number, DeclFacts[]>;

  constructor(file: FileSyntax) {
    this.file = file;
  }

  /** The function literal that an expression is, if it is one. */
  lambda(id: ExprId): DeclFacts | undefined {
    const expr = this.file.expr(id);
    const decl = expr.op === 'declaration' ? this.file.decls[expr.decl] : undefined;
    return decl?.kind === 'function' && decl.flags & (DeclFlag.Local | DeclFlag.Handler) ? decl : undefined;
  }

  initializer(name: string): ExprId {
    this.variables ??= new Map(
      this.file.decls
        .filter(({ kind }) => kind === 'variable' || kind === 'constant')
        .map((decl) => [decl.name, decl.type]),
    );
    return this.variables.get(name) ?? NO_EXPR;
  }

  /** Looks through variables. */
  private value(id: ExprId): Expr {
    let expr = this.file.expr(id);
    for (let hops = 0; hops < MAX_WRAPPERS; hops++) {
      if (expr.op === 'name') expr = this.file.expr(this.initializer(expr.name));
      else if (expr.op === 'same' || expr.op === 'element' || expr.op === 'named') expr = this.file.expr(expr.of);
      else break;
    }
    return expr;
  }

  /** '' for a string that is no plain literal. */
  text(id: ExprId | undefined): string | undefined {
    const expr = this.value(id ?? NO_EXPR);
    return expr.op === 'primitive' && expr.name === 'string' ? expr.value : undefined;
  }

  /** The last identifier of `a` or `a.b`. */
  name(id: ExprId): string {
    const expr = this.file.expr(id);
    return expr.op === 'member' || expr.op === 'name' ? expr.name : '';
  }

  receiver({ callee }: Call): ExprId {
    const expr = this.file.expr(callee);
    return expr.op === 'member' ? expr.of : NO_EXPR;
  }

  callsOf(isWanted: (name: string) => boolean): Call[] {
    const sites = this.file.sites.filter(({ kind, name }) => kind === 'calls' && isWanted(name));
    return sites.map(({ expr }) => this.file.expr(expr)).filter((expr) => expr.op === 'call');
  }

  /** The name of the innermost key or variable that a declaration is written in. */
  nameAround({ start, end }: DeclFacts): string {
    const around = this.file.decls.filter((decl) => decl.name !== '' && decl.start < start && end <= decl.end);
    return around.toSorted((a, b) => b.start - a.start)[0]?.name ?? '';
  }

  /** The calls that an expression is a chain of, last first. */
  chain(id: ExprId, throughVariables = true): Call[] {
    const calls: Call[] = [];
    const read = (each: ExprId) => (throughVariables ? this.value(each) : this.file.expr(each));
    for (let expr = read(id); expr.op === 'call' && calls.length < MAX_CHAIN;) {
      calls.push(expr);
      expr = read(this.receiver(expr));
    }
    return calls;
  }

  /** Looks inside wrappers such as `catchErrors(handler)`. A call with nothing to unwrap makes the handler. */
  handlers(id: ExprId, depth = 0): Handler[] {
    const expr = this.file.expr(id);
    const lambda = this.lambda(id);
    if (lambda || expr.op === 'name' || expr.op === 'member') return [lambda ?? id];
    if (depth === MAX_WRAPPERS) return [];
    if (expr.op === 'same' || expr.op === 'named') return this.handlers(expr.of, depth + 1);
    if (expr.op !== 'call') return [];
    const wrapped = this.name(expr.callee) === 'bind' ? [this.receiver(expr)] : expr.args;
    const inner = wrapped.flatMap((argument) => this.handlers(argument, depth + 1));
    return inner.length > 0 ? inner : [id];
  }

  /** An object literal, whose keys are declarations. */
  shape(id: ExprId | undefined): Literal | undefined {
    const expr = this.value(id ?? NO_EXPR);
    if (expr.op !== 'declaration' || this.file.decls[expr.decl]!.kind !== 'shape') return undefined;
    const members = (this.children ??= groupBy(this.file.decls, (decl) => decl.parentIndex)).get(expr.decl) ?? [];
    const member = (key: string) => members.find((decl) => decl.name === key);
    return {
      text: (key) => this.text(member(key)?.type),
      handlers: (key) => {
        const decl = member(key);
        return decl?.kind === 'method' ? [decl] : this.handlers(decl?.type ?? NO_EXPR);
      },
    };
  }

  /** The struct literals that have a key. Each key is a site whose operands are the literal, first, and the value, last. */
  structsWith(wanted: string): Literal[] {
    const sites = this.file.sites.filter(({ flags }) => flags & EdgeFlag.Key);
    if (!sites.some(({ name }) => name === wanted)) return [];
    const keys = sites.flatMap(({ name, expr: id }) => {
      const expr = this.file.expr(id);
      return expr.op === 'operator' && expr.args.length > 1 ? { name, of: expr.args[0], value: expr.args.at(-1)! } : [];
    });
    return [...groupBy(keys, ({ of }) => of).values()].flatMap((own): Literal[] => {
      const value = (key: string) => own.find(({ name }) => name === key)?.value ?? NO_EXPR;
      if (value(wanted) === NO_EXPR) return [];
      return [{ text: (key) => this.text(value(key)), handlers: (key) => this.handlers(value(key)) }];
    });
  }
}
