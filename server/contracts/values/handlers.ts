// The symbols that run when a value is used as a handler. Wrappers are looked through.
import { is } from '../../frameworks/kit/known.ts';
import { each, isThing, type Value } from '../../frameworks/kit/values.ts';
import { isCallableKind } from '../../model/kinds.ts';
import type { Interpreter } from './interpreter.ts';

const MAX_WRAPPERS = 4;
const NEVER_RUN = new Set(['module', 'namespace', 'package', 'enum', 'enum-member', 'type', 'interface']);

const isClass = ({ program }: Interpreter, symbol = ''): boolean =>
  ['class', 'struct'].includes(program.kindOf(symbol) ?? '');

/** Whether a symbol is code, or a variable that is given a function. */
export function canRun(interpreter: Interpreter, symbol: string): boolean {
  const { program } = interpreter;
  if (
    isCallableKind(program.kindOf(symbol) ?? 'module') ||
    isClass(interpreter, symbol) ||
    program.holdsFunction(symbol)
  )
    return true;
  const wraps = (one: Value) => isThing(one) && one.call?.args.some((part) => part.is === 'function' || part.symbol);
  return each(interpreter.symbol(symbol)).some((one) => one.is === 'function' || wraps(one));
}

export function handlersOf(interpreter: Interpreter, value: Value | undefined): string[] {
  const { program } = interpreter;
  // What the maker of a handler is given, as it is a database, does not serve the request itself.
  const isData = (part: Value) =>
    part.is === 'record' || part.is === 'list' || isClass(interpreter, part.call?.callee.symbol);
  const seen = new Set<Value>();
  const within = (outer: Value | undefined, depth: number): string[] =>
    each(outer).flatMap((one): string[] => {
      const { symbol, call } = one;
      if (seen.has(one) || !seen.add(one)) return [];
      if (one.is === 'record') return within(one.type(), depth + 1);
      if (one.is !== 'thing' && one.is !== 'function') return [];
      if (symbol) return NEVER_RUN.has(program.kindOf(symbol)!) ? [] : [symbol];
      if (!call || depth > MAX_WRAPPERS) return one.is === 'function' ? [program.symbolOf(one)] : [];
      if (is('binders', call.name)) return within(call.receiver, depth + 1);
      const inner = call.args.flatMap((part) => (isData(part) ? [] : within(part, depth + 1)));
      const wrapped = inner.filter((id) => canRun(interpreter, id));
      return wrapped.length > 0 ? wrapped : within(call.callee, depth + 1);
    });
  return within(value, 0);
}
