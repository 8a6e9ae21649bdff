// A handler that is given as a class and the name of a method.
import type { Declaring } from './declaring.ts';
import { chainOf, plain, type Value } from './values.ts';

/** The class that a value such as `Name::class` names. */
export const classNamedBy = ({ program }: Declaring, value: Value | undefined): string | undefined =>
  chainOf(value).find(({ symbol }) => symbol && program.classOf(symbol))?.symbol;

export const methodOf = (
  { program }: Declaring,
  type: string | undefined,
  name: string | undefined,
): string | undefined => type && program.classOf(type)?.members.find((each) => each.name === name)?.symbol;

/** `[Name::class, 'method']`, a class that can be called, or a function. '' if it is not the repository's. */
export function callable(out: Declaring, value: Value | undefined): string {
  const [type, name] = value?.is === 'list' ? [value.items[0], plain(value.items[1])] : [value, undefined];
  return (
    methodOf(out, classNamedBy(out, type), name ?? '__invoke') ??
    (value?.is === 'function' ? out.handlers(value)[0]! : '')
  );
}
