// Where the walk of a Java file is, and what is in scope there.
import { NO_EXPR, type DeclId, type ExprId } from '../../../server/model/expr.ts';
import { EdgeFlag, type EdgeKind } from '../../../server/model/kinds.ts';
import { Meaning, PACKAGE } from './terms.ts';
import { MODULE, type Draft, type FactsBuilder } from '../../facts/builder.ts';
import { Scopes } from '../../facts/scopes.ts';
import type { Node, Tree } from '../../syntax/tree.ts';

export interface ClassScope {
  decl: Draft;
  outer: ClassScope | undefined;
  self: ExprId;
  superclass: ExprId;
  /** As spelled; '' if it names none. */
  superName: string;
}

export interface Local {
  value: ExprId;
  declaredIn: ClassScope | undefined;
}

/** What `return` or `yield` hands a value to. */
export interface Sink {
  expected: ExprId;
  values: ExprId[];
}

interface Place {
  /** The parent of what is declared here. */
  owner: DeclId;
  inClass: ClassScope | undefined;
  returns: Sink | undefined;
  yields: Sink | undefined;
}

export class Context {
  readonly b: FactsBuilder;
  readonly tree: Tree;
  readonly locals: Scopes<Local>;
  /** Type parameters and local classes. */
  readonly localTypes = new Scopes<DeclId>();
  /** Pattern variables under a `!`. They are in scope where their condition is false. */
  readonly negatedPatterns: [string, Local][] = [];
  place: Place = { owner: MODULE, inClass: undefined, returns: undefined, yields: undefined };
  packageName = '';
  usesLombok = false;

  constructor(b: FactsBuilder) {
    this.b = b;
    this.tree = b.tree;
    this.locals = new Scopes(b.localNames);
  }

  text(node: Node): string {
    return this.tree.text(node);
  }

  /** Runs `visit` in a scope of its own. */
  within<R>(visit: () => R, change?: Partial<Place>): R {
    const { place } = this;
    if (change) this.place = { ...place, ...change };
    const result = this.locals.within(() => this.localTypes.within(visit));
    this.place = place;
    return result;
  }

  declareLocal(name: Node, type: ExprId): Local {
    const local = { value: this.b.add({ op: 'same', of: type }), declaredIn: this.place.inClass };
    this.locals.set(this.text(name), local);
    return local;
  }

  /** A name that is no local variable. */
  name(name: string, meaning: number): ExprId {
    const local = meaning & (Meaning.Type | Meaning.Qualifier) ? this.localTypes.get(name) : undefined;
    if (local !== undefined) return this.b.declaration(local, meaning);
    return this.b.name(name, this.place.inClass?.decl.index ?? MODULE, meaning);
  }

  /** A class of `java.lang`, whatever the file means by that name. */
  lang(name: string, ...args: ExprId[]): ExprId {
    return this.b.apply(this.b.member(this.b.primitive(PACKAGE, 'java.lang'), name, Meaning.Type), args);
  }

  /** The call of a method that a statement or an operator makes, placed on a token. */
  callsUnnamed(token: Node, value: ExprId, name: string): void {
    const { b } = this;
    if (!token || value === NO_EXPR || b.exprs[value]!.op === 'primitive') return;
    const call = b.call(b.member(value, name, Meaning.Method));
    b.site(token, call, 'calls', EdgeFlag.Implicit | EdgeFlag.Tentative).name = name;
  }

  /** A use that nothing spells, placed at an offset. */
  implicitSite(at: number, name: string, expr: ExprId, kind: EdgeKind, owner: DeclId): void {
    Object.assign(this.b.site({ start: at, end: at }, expr, kind, EdgeFlag.Implicit), { name, owner });
  }
}
