// Where the walk of a PHP file is, and what is in scope there.
import { NO_EXPR, type DeclId, type ExprId } from '../../../server/model/expr.ts';
import { EdgeFlag, type EdgeKind } from '../../../server/model/kinds.ts';
import type { Site } from '../../../server/model/facts.ts';
import { Form } from './terms.ts';
import { MODULE, type Draft, type FactsBuilder } from '../../facts/builder.ts';
import { Flow } from '../../facts/flow.ts';
import { Scopes } from '../../facts/scopes.ts';
import type { Node, Tree } from '../../syntax/tree.ts';
import { Docblocks } from './docblocks.ts';

export interface ClassScope {
  decl: Draft;
  self: ExprId;
  /** The name after `extends` as it is written, and its type; '' and nothing if there is none. */
  parentName: string;
  parent: ExprId;
  /** What the methods assign to each property of `$this`. */
  assigned: Map<string, ExprId[]>;
}

/** One function, or the code outside all. */
export class Frame {
  readonly flow = new Flow();
  /** How often each variable was assigned. What is known of `$a->b` holds for one value of `$a`. */
  readonly versions = new Map<string, number>();
  hasNarrowedPaths = false;
  /** For the outermost loop: what stands for each variable that was read while it was still empty. */
  carried: Map<string, { id: ExprId; values: ExprId[] }> | undefined;
}

/** What `return` and `yield` hand values to. */
export interface Sink {
  /** The type that PHP enforces. */
  declared: ExprId;
  values: ExprId[];
  yields: ExprId[];
}

interface Place {
  /** The parent of what is declared here. */
  owner: DeclId;
  inClass: ClassScope | undefined;
  frame: Frame;
  returns: Sink | undefined;
}

export interface Import {
  decl: Draft;
  fullName: string;
  sites: Site[];
  /** Whether code, and not only a docblock, needs what it names. */
  isNeeded: boolean;
}

/** What a condition says of one variable or path. */
export interface Test {
  key: string;
  value: ExprId;
  classes: ExprId;
  holds: boolean;
}

/** A union of more expressions is not worth having. */
const MAX_PARTS = 32;

export class Context {
  readonly b: FactsBuilder;
  readonly tree: Tree;
  readonly docblocks: Docblocks;
  /** The templates and aliases of docblocks. */
  readonly docTypes = new Scopes<DeclId>();
  /** What follows if a condition is true, and if it is false. */
  readonly tests = new Map<Node, readonly [yes: Test[], no: Test[]]>();
  /** The titles of the suites around a test. */
  readonly suites: string[] = [];
  /** `null` adds nothing to a type. */
  readonly nothing: ExprId;
  readonly emptyArray: ExprId;
  place: Place = { owner: MODULE, inClass: undefined, frame: new Frame(), returns: undefined };
  namespace = '';
  /** The scope of the namespace's unqualified names. */
  scope: DeclId = MODULE;
  /** By `importKey`. */
  imports = new Map<string, Import>();

  constructor(b: FactsBuilder) {
    this.b = b;
    this.tree = b.tree;
    this.docblocks = new Docblocks(b.tree);
    this.nothing = b.primitive('never');
    this.emptyArray = b.applied(Form.Shape);
  }

  get flow(): Flow {
    return this.place.frame.flow;
  }

  text(node: Node): string {
    return this.tree.text(node);
  }

  /** The node of a variable's name, without its `$`. */
  nameOf(variable: Node): Node {
    const { tree } = this;
    return tree.firstNamed(tree.type(variable) === 'by_ref' ? tree.firstNamed(variable) : variable);
  }

  /** The content of a string with no escape and no variable in it. */
  contentOf(node: Node): Node {
    const { tree } = this;
    const content = /^(encapsed_)?string$/.test(tree.type(node)) ? tree.firstNamed(node) : 0;
    return tree.type(content) === 'string_content' && !tree.nextNamed(content) ? content : 0;
  }

  within<R>(change: Partial<Place>, visit: () => R): R {
    const { place } = this;
    this.place = { ...place, ...change };
    const result = this.docTypes.within(visit);
    this.place = place;
    return result;
  }

  readonly union = (all: readonly ExprId[]): ExprId => {
    const parts: ExprId[] = [];
    for (const id of all) {
      const expr = this.b.exprs[id]!;
      for (const part of expr.op === 'union' ? expr.parts : [id])
        if (part !== this.nothing && !parts.includes(part)) parts.push(part);
      if (parts.length > MAX_PARTS) return NO_EXPR;
    }
    return parts.length > 1 ? this.b.add({ op: 'union', parts }) : (parts[0] ?? this.nothing);
  };

  arrayOf(value: ExprId, key: ExprId = NO_EXPR): ExprId {
    return this.b.applied(Form.Array, key, value);
  }

  /** A use that nothing spells, placed at an offset. */
  implicitSite(at: number, name: string, expr: ExprId, kind: EdgeKind, flags = 0): Site {
    return Object.assign(this.b.site({ start: at, end: at }, expr, kind, EdgeFlag.Implicit | flags), { name });
  }
}
