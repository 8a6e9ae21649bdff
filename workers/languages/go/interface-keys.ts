// The keys under which the types that could satisfy an interface find it. Generated code has
// hundreds of interfaces with the same method names, so a key names a type of the signature too.
import type { ExprId } from '../../../server/model/expr.ts';
import { COMMON_TYPES, Form, GoKey, Operator } from './terms.ts';
import type { Draft, FactsBuilder } from '../../facts/builder.ts';

const WRAPPERS = new Set<string>([Form.Pointer, Form.Slice, Form.Array, Operator.Instantiate]);

/** The name that is spelled behind pointers and slices; '' for a basic type, a type parameter or any other form. */
export function headOf(b: FactsBuilder, id: ExprId): { name: string; isOwn: boolean } {
  const expr = b.exprs[id]!;
  if (expr.op === 'parameter') return headOf(b, expr.type);
  if ((expr.op === 'applied' || expr.op === 'operator') && WRAPPERS.has(expr.name)) return headOf(b, expr.args[0]!);
  const isName = expr.op === 'member' || (expr.op === 'name' && expr.name !== 'any');
  return { name: isName ? expr.name : '', isOwn: expr.op === 'name' };
}

/** Picks what the fewest types are likely to have: a type of the same package, a result, a long method name. */
export function interfaceKeys(b: FactsBuilder, methods: readonly Draft[]): string[] {
  let best = { rank: -1, method: methods[0]!, type: '' };
  for (const method of methods) {
    const result = b.exprs[method.type]!;
    const results = result.op === 'tuple' ? result.parts : [method.type];
    for (const id of [...results, ...method.params]) {
      const { name, isOwn } = headOf(b, id);
      const type = COMMON_TYPES.has(name) ? '' : name;
      const rank = type === '' ? 0 : isOwn ? 3 : results.includes(id) ? 2 : 1;
      if (rank > best.rank || (rank === best.rank && method.name.length > best.method.name.length))
        best = { rank, method, type };
    }
  }
  const key = GoKey.requires(best.method.name, best.method.params.length, best.type);
  return best.type === '' ? [key] : [key, GoKey.mentions(best.type)];
}
