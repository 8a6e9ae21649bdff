// What can still be said of a site that leads to no symbol. It lets a question rule the site out, or keep it in doubt.
import { enclosingSymbol, type Decl, type SourceFile } from '../graph/source-file.ts';
import { flatMap, unique } from '../model/collections.ts';
import type { ExprId, ExprOf } from '../model/expr.ts';
import { isFailure } from '../model/kinds.ts';
import type { Evaluator } from './evaluator/evaluator.ts';
import { apparent } from './evaluator/generics.ts';
import { alternatives, isDeclared, UNKNOWN, type Type } from './evaluator/types.ts';

const MAX_CHAIN = 200;

/** Follows an unknown value of one file back to where it came from. */
export class Provenance {
  private readonly ev: Evaluator;
  private readonly file: SourceFile;
  private readonly known = new Map<ExprId, boolean>();

  constructor(ev: Evaluator, file: SourceFile) {
    this.ev = ev;
    this.file = file;
  }

  /** Whether a compiler would have a type for it: nothing untyped, and no name that failed, lies on the way. */
  isTyped(id: ExprId, depth = 0): boolean {
    if (depth > MAX_CHAIN) return false;
    if (!this.known.has(id)) {
      // A variable that is assigned from itself adds nothing to what else it is given.
      this.known.set(id, true);
      this.known.set(id, this.judge(id, depth + 1));
    }
    return this.known.get(id)!;
  }

  /** The package outside the graph that a value of unknown type comes out of. */
  packageBehind(id: ExprId, depth = 0): string | undefined {
    const { ev, file } = this;
    const expr = file.facts.expr(id);
    const own =
      expr.op === 'name' || expr.op === 'member' || expr.op === 'module' ? ev.bind(file, id).external : undefined;
    const inner =
      'of' in expr
        ? expr.of
        : 'callee' in expr
          ? expr.callee
          : 'call' in expr
            ? expr.call
            : 'args' in expr
              ? expr.args[0]
              : 0;
    return own?.package ?? (inner && depth < MAX_CHAIN ? this.packageBehind(inner, depth + 1) : undefined);
  }

  private judge(id: ExprId, depth: number): boolean {
    const { ev, file } = this;
    const type = ev.type(file, id);
    if (ev.language.types.isUntyped(file, type)) return false;
    if (type !== UNKNOWN) return true;
    const expr = file.facts.expr(id);
    if (expr.op === 'name' || expr.op === 'module') return !isFailure(ev.bind(file, id).outcome ?? 'bound');
    if ('of' in expr) return this.isTyped(expr.of, depth);
    if ('parts' in expr) return expr.parts.every((part) => this.isTyped(part, depth));
    if (expr.op === 'call') return this.isTyped(expr.callee, depth);
    if (expr.op === 'argument') return this.isTyped(expr.call, depth);
    if (expr.op === 'parameter') return this.isTyped(expr.type, depth);
    return expr.op === 'operator' ? this.isTyped(expr.args[0] ?? 0, depth) : expr.op !== 'unknown';
  }
}

/** The symbols whose members `object[name]` picks among, and the names if the key's type lists them. */
export function computedReach(ev: Evaluator, file: SourceFile, id: ExprId): { owners: Decl[]; names: string[] | null } {
  const casesOf = (type: Type) => flatMap(alternatives(apparent(ev, type)), (each) => alternatives(apparent(ev, each)));
  const [object = [], keys = []] = (file.facts.expr(id) as ExprOf<'tuple'>).parts.map((part) =>
    casesOf(ev.type(file, part)),
  );
  const holders = flatMap(object, (type) => (type.kind === 'intersection' ? type.parts : [type]));
  // The keys of a literal are members of the variable that it is written in.
  const owners = flatMap(holders.filter(isDeclared), ({ decl }) =>
    decl.key === '' ? (enclosingSymbol(decl) ?? []) : decl,
  );
  const names = keys.map((type) => (type.kind === 'primitive' ? type.value : ''));
  return { owners: unique(owners), names: names.length > 0 && !names.includes('') ? names : null };
}
