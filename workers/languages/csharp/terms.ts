// What the C# extractor and the C# rules agree on.
import { DeclFlag, Space } from '../../../server/model/kinds.ts';
import { EXPRESSION, textAt, TEXTS } from '../../../server/model/declaration.ts';

export const CsFlag = {
  Partial: DeclFlag.Language,
  Private: DeclFlag.Language << 1,
  /** Implements an interface's member by naming the interface. No look-up finds it. */
  Explicit: DeclFlag.Language << 2,
  Override: DeclFlag.Language << 3,
  /** `using static`. */
  StaticUsing: DeclFlag.Language << 4,
  /** A constructor that says which other it calls. */
  Chained: DeclFlag.Language << 5,
} as const;

export const CsField = {
  /** The full name of a namespace, of the one that holds a type, or of the one that a `using` names. */
  namespace: textAt(0),
  /** Of an explicit implementation. */
  interface: EXPRESSION,
};

/** In the `space` of a name that is called. That of a member also has the number of arguments, shifted by `ARGUMENTS`. */
export const INVOKED = Space.Tag;
export const ARGUMENTS = 8;

export const CONSTRUCTOR = 'constructor';
export const INDEXER = 'this[]';

/** Types are told apart by their number of type parameters, so a generic name carries it. */
export const withArity = (name: string, arity: number): string => (arity === 0 ? name : `${name}\`${arity}`);

export function splitArity(spelled: string): [name: string, arity: number] {
  const tick = spelled.indexOf('`');
  return tick < 0 ? [spelled, 0] : [spelled.slice(0, tick), Number(spelled.slice(tick + 1))];
}

export const qualify = (namespace: string, name: string): string => (namespace ? `${namespace}.${name}` : name);

/** `A.B.C`, `A.B` and `A`. */
export function prefixesOf(namespace: string): string[] {
  const prefixes: string[] = [];
  for (let end = namespace.length; end > 0; end = namespace.lastIndexOf('.', end - 1))
    prefixes.push(namespace.slice(0, end));
  return prefixes;
}

export const Published = {
  type: (namespace: string, name: string) => `type ${qualify(namespace, name)}`,
  namespace: (name: string) => `namespace ${name}`,
  extension: (name: string) => `this ${name}`,
  /** By each file that declares an operator of this name. */
  operator: (name: string) => `declares ${name}`,
  globalUsing: 'global using',
};

/** Of the notice of a view: its `@namespace` or '', and then the namespaces that it uses. */
export const RazorField = { names: TEXTS };
