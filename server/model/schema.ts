// A schema is a file that code in other languages is generated from. These are the terms of its facts, which every
// language reads. A service is an `interface`, an rpc a `method` and a message a `struct`.
import { textAt, TEXTS, type DeclFacts } from './declaration.ts';
import { pathOfId } from './ids.ts';
import { DeclFlag } from './kinds.ts';

/** The family of such files. */
export const SCHEMA = 'schema';

export const isSchemaId = (id: string): boolean => id.includes('.proto::') && pathOfId(id).endsWith('.proto');

export const isRpcId = (id: string): boolean => id.endsWith('::method') && isSchemaId(id);

/**
 * An unknown type, in a file that is derived from a schema. Every class there has it as a base, since the real one has
 * more members: a use of another is then a doubt, and neither an error nor a library's.
 */
export const UNLISTED = 'Unlisted__';

export const SchemaFlag = {
  Repeated: DeclFlag.Language,
  /** A field that is a choice among others. Those are its siblings. */
  Choice: DeclFlag.Language << 1,
  /** Of an rpc. */
  TakesStream: DeclFlag.Language << 2,
  GivesStream: DeclFlag.Language << 3,
  /** An import whose names the file's own importers see. */
  Public: DeclFlag.Language << 4,
  /** A field that is declared `optional` or `required`, so that it may be unset. */
  Labelled: DeclFlag.Language << 5,
  /** An import of one of the schemas that come with the compiler. */
  Standard: DeclFlag.Language << 6,
} as const;

export const SchemaField = {
  /** Of a module: its package, and then each option as `name=value`. */
  header: TEXTS,
  package: textAt(0),
  /** Of an import. */
  specifier: textAt(0),
  /** Of a field or an enum's value. */
  number: textAt(0),
  /** Of a field, as written. A map has the type of its values. */
  type: textAt(1),
  mapKey: textAt(2),
  choice: textAt(3),
  /** Of an rpc, as written. */
  input: textAt(0),
  output: textAt(1),
  /** Of a message or an enum: ranges of numbers, as `4-9`. */
  reserved: TEXTS,
};

export const SCALARS: ReadonlySet<string> = new Set(
  'double float int32 int64 uint32 uint64 sint32 sint64 fixed32 fixed64 sfixed32 sfixed64 bool string bytes'.split(' '),
);

export const fileOption = (module: Readonly<DeclFacts>, name: string): string | undefined =>
  SchemaField.header
    .of(module)
    .find((each) => each.startsWith(`${name}=`))
    ?.slice(name.length + 1);

/** The routes of an rpc's `google.api.http` option. They are its texts after the two types, as `GET /path`. */
export const bindingsOf = ({ texts }: Readonly<DeclFacts>): { method: string; path: string }[] =>
  texts.slice(2).map((text) => ({ method: text.slice(0, text.indexOf(' ')), path: text.slice(text.indexOf(' ') + 1) }));

export const packageOfSchema = ({ module }: { module: Readonly<DeclFacts> }): string => SchemaField.package.of(module);

export function isReserved(type: Readonly<DeclFacts>, number: number): boolean {
  const ranges = SchemaField.reserved.of(type).map((range) => range.split(/(?<=\d)-/).map(Number));
  return ranges.some(([first, last]) => first! <= number && number <= last!);
}

/** What is left of a name whichever way a generator spells it. */
export const fold = (name: string): string => name.replaceAll('_', '').toLowerCase();

export const capitalised = (name: string): string => name.charAt(0).toUpperCase() + name.slice(1);

export const uncapitalised = (name: string): string => name.charAt(0).toLowerCase() + name.slice(1);

/** `net_cents` is `NetCents`, and `ipv4addr` is `Ipv4Addr`. */
export const pascalCase = (name: string): string =>
  name
    .replaceAll(/(^|[_\d])([a-z])/g, (_, before: string, letter: string) => before + letter.toUpperCase())
    .replaceAll(/[^A-Za-z\d]/g, '');

/** A field's name in JSON. Unlike `pascalCase`, it leaves a letter after a digit alone. */
export const camelCase = (name: string): string =>
  name.replaceAll(/_+(.?)/g, (_, letter: string) => letter.toUpperCase());

export const dotted = (outer: string, name: string): string => (outer === '' ? name : `${outer}.${name}`);

const GENERATED = 'generated from ';

export const SchemaKey = {
  /** By every schema. */
  any: 'any schema',
  /** By a file that has a service. */
  services: 'rpc services',
  /** By a file, for its package, the packages that its options name, and all that are around those. */
  scope: (name: string) => `scope ${fold(name)}`,
  /** By a file, for the import path that an option gives its generated code. */
  importPath: (path: string) => `path ${path}`,
  /** By a service, message or enum at the top of its file. */
  type: (fullName: string) => `type ${fullName}`,
  /** By a generated file of any language, for the schema that its header names; '' if it names none. */
  generated: (source: string) => GENERATED + source,
};

export const sourceNamedBy = (module: Readonly<DeclFacts>): string | undefined =>
  module.published.find((key) => key.startsWith(GENERATED))?.slice(GENERATED.length);
