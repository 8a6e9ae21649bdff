// Where generated code is not checked in, a language writes the declarations that it would have, in its own syntax.
// They are parsed like any file, so that language's own rules do the typing.
import type { Decl, SourceFile } from '../../graph/source-file.ts';
import { Space } from '../../model/kinds.ts';
import { DERIVED_DIR, dirOf, originOf } from '../../model/paths.ts';
import { SCALARS, SchemaField, SchemaFlag } from '../../model/schema.ts';
import { shared } from '../database/memo.ts';
import type { Evaluator } from '../evaluator/evaluator.ts';
import { lookupInSchema, partsIn } from './names.ts';

export { UNLISTED } from '../../model/schema.ts';

/** Returns a function that gives the derived file of a schema. `name` has the extension of the language. */
export function deriving(
  name: string,
  write: (ev: Evaluator, schema: SourceFile) => string[],
): (ev: Evaluator, schema: SourceFile) => SourceFile | undefined {
  const textOf = shared('', (ev: Evaluator, schema: SourceFile) => `${write(ev, schema).join('\n')}\n`);
  return shared(undefined, (ev: Evaluator, schema: SourceFile) =>
    ev.view.derived(`${DERIVED_DIR}/${schema.path}/${name}`, textOf(ev, schema)),
  );
}

/** The path from which a file looks for schemas. That of a derived file is its own schema's. */
export const placeOf = (path: string): string =>
  originOf(path) === 'derived' ? dirOf(path).slice(DERIVED_DIR.length + 1) : path;

/** A scalar's name, a message or an enum, or the name as written of a type that the repository lacks. */
export type Held = string | Decl;

export interface FieldShape {
  name: string;
  type: Held;
  isRepeated: boolean;
  isLabelled: boolean;
  /** The scalar that a map has as keys, else ''. */
  mapKey: string;
  /** The name of the choice that it is part of, else ''. */
  choice: string;
}

export interface RpcShape {
  name: string;
  input: Held;
  output: Held;
  takesStream: boolean;
  givesStream: boolean;
}

function heldType(ev: Evaluator, scope: Decl, name: string): Held {
  const found = SCALARS.has(name) ? undefined : lookupInSchema(ev, scope, name, Space.Type);
  return typeof found === 'object' ? found : name;
}

export const choicesOf = (message: Decl): Decl[] =>
  partsIn(message, 'field').filter(({ flags }) => flags & SchemaFlag.Choice);

export const fieldShapes = (ev: Evaluator, message: Decl): FieldShape[] =>
  partsIn(message, 'field')
    .filter(({ flags }) => !(flags & SchemaFlag.Choice))
    .map((decl) => ({
      name: decl.name,
      type: heldType(ev, message, SchemaField.type.of(decl)),
      isRepeated: (decl.flags & SchemaFlag.Repeated) !== 0,
      isLabelled: (decl.flags & SchemaFlag.Labelled) !== 0,
      mapKey: SchemaField.mapKey.of(decl),
      choice: SchemaField.choice.of(decl),
    }));

export const rpcShapes = (ev: Evaluator, service: Decl): RpcShape[] =>
  partsIn(service, 'method').map((decl) => ({
    name: decl.name,
    input: heldType(ev, service, SchemaField.input.of(decl)),
    output: heldType(ev, service, SchemaField.output.of(decl)),
    takesStream: (decl.flags & SchemaFlag.TakesStream) !== 0,
    givesStream: (decl.flags & SchemaFlag.GivesStream) !== 0,
  }));

/** Returns how a language spells each scalar, given its types in the order of `Scalars`. */
export function scalarsAs(...spellings: Scalars): (name: string) => string | undefined {
  const patterns = [
    /^double$/,
    /^float$/,
    /^(s?int|sfixed)32$/,
    /^(s?int|sfixed)64$/,
    /32$/,
    /64$/,
    /^bool$/,
    /^string$/,
    /^bytes$/,
  ];
  return (name) => (SCALARS.has(name) ? spellings[patterns.findIndex((each) => each.test(name))] : undefined);
}

type Scalars = [
  double: string,
  float: string,
  int32: string,
  int64: string,
  uint32: string,
  uint64: string,
  bool: string,
  string: string,
  bytes: string,
];

/** The simple name of one of the types that come with the compiler, such as `Empty`. */
export const wellKnown = (name: string): string | undefined => /^\.?google\.proto[a-z]+\.(\w+)$/.exec(name)?.[1];

/** Gives each other schema whose types a derived file spells a name to be imported under. */
export class Imports {
  readonly aliases = new Map<SourceFile, string>();

  aliasOf(schema: SourceFile): string {
    if (!this.aliases.has(schema)) this.aliases.set(schema, `imported__${this.aliases.size}`);
    return this.aliases.get(schema)!;
  }
}
