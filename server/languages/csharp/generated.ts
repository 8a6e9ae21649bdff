// The classes that Grpc.Tools generates during a build.
import type { Decl, SourceFile } from '../../graph/source-file.ts';
import { flatMap } from '../../model/collections.ts';
import { dotted, fileOption, fold, packageOfSchema, pascalCase } from '../../model/schema.ts';
import { shared } from '../../resolve/database/memo.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { nearestCopies, schemasWithin } from '../../resolve/schemas/copies.ts';
import {
  choicesOf,
  deriving,
  fieldShapes,
  placeOf,
  rpcShapes,
  scalarsAs,
  UNLISTED,
  wellKnown,
  type Held,
} from '../../resolve/schemas/derived.ts';
import { chainOf, partsIn } from '../../resolve/schemas/names.ts';

const scalar = scalarsAs('double', 'float', 'int', 'long', 'uint', 'ulong', 'bool', 'string', UNLISTED);

const PRELUDE = [
  `class Repeated__<T> : List<T>, ${UNLISTED} { public void Add(params object[] items) {} }`,
  `class Map__<K, V> : Dictionary<K, V>, ${UNLISTED} { public void Add(params object[] items) {} }`,
  `class Parser__<T> : ${UNLISTED} { public T ParseFrom(params object[] data) {} public T ParseJson(string text) {} }`,
  `class Call__<T> : Task<T>, ${UNLISTED} { public Task<T> ResponseAsync { get; } }`,
  `class Reader__<T> : ${UNLISTED} { public T Current { get; } public IAsyncEnumerable<T> ReadAllAsync(params object[] token) {} }`,
  `class Stream__<T> : Call__<T> { public Reader__<T> ResponseStream { get; } }`,
];

const namespaceOf = (schema: SourceFile): string =>
  fileOption(schema.module, 'csharp_namespace') ?? packageOfSchema(schema).split('.').map(pascalCase).join('.');

function spell(type: Held): string {
  if (typeof type === 'string')
    return scalar(type) ?? (/^(Empty|Any|Timestamp|Duration|Struct)$/.exec(wellKnown(type) ?? '')?.[0] || UNLISTED);
  return `global::${dotted(namespaceOf(type.file), chainOf(type).join('.Types.'))}`;
}

/** `COLOR_DARK_RED` of `Color` is `DarkRed`. */
function valueName(type: Decl, { name }: Decl): string {
  const parts = name.split('_');
  const length = parts.findIndex((_, at) => fold(parts.slice(0, at).join('')) === fold(type.name));
  const rest = parts.slice(Math.max(0, length)).map((part) => (/[a-z]/.test(part) ? part : part.toLowerCase()));
  return pascalCase(rest.join('_')).replace(/^\d/, '_$&');
}

function typeDeclaration(ev: Evaluator, type: Decl): string[] {
  if (type.kind === 'enum')
    return [
      `public enum ${type.name} {`,
      ...partsIn(type, 'enum-member').map((value) => `${valueName(type, value)},`),
      '}',
    ];
  const fields = fieldShapes(ev, type);
  const nested = flatMap(partsIn(type, 'struct', 'enum'), (inner) => typeDeclaration(ev, inner));
  return [
    `public class ${type.name} : ${UNLISTED} {`,
    `public ${type.name}(params object[] from) {}`,
    `public static Parser__<${spell(type)}> Parser { get; }`,
    `public ${spell(type)} Clone() {}`,
    ...flatMap(fields, ({ name, type: held, mapKey, isRepeated }) => {
      const [own, item] = [pascalCase(name), spell(held)];
      const whole = mapKey ? `Map__<${scalar(mapKey)}, ${item}>` : isRepeated ? `Repeated__<${item}>` : item;
      return [
        `public ${whole} ${own}${own === type.name || own === 'Types' ? '_' : ''} { get; set; }`,
        `public bool Has${own} { get; } public void Clear${own}() {} public const int ${own}FieldNumber = 0;`,
      ];
    }),
    ...flatMap(choicesOf(type), ({ name }) => {
      const cases = fields.filter(({ choice }) => choice === name).map((each) => `${pascalCase(each.name)},`);
      const own = pascalCase(name);
      return [
        `public ${own}OneofCase ${own}Case { get; } public void Clear${own}() {}`,
        `public enum ${own}OneofCase { None,`,
        ...cases,
        '}',
      ];
    }),
    ...(nested.length > 0 ? ['public static class Types {', ...nested, '}'] : []),
    '}',
  ];
}

function serviceDeclaration(ev: Evaluator, service: Decl): string[] {
  const rpcs = rpcShapes(ev, service).map((rpc) => ({ ...rpc, from: spell(rpc.input), to: spell(rpc.output) }));
  const options =
    'object headers = null, object deadline = null, object cancellationToken = null, object options = null';
  return [
    `public class ${service.name} : ${UNLISTED} {`,
    `public class ${service.name}Base {`,
    ...rpcs.map(({ name, from, to, takesStream, givesStream }) => {
      const parameters = [
        takesStream ? `IAsyncStreamReader<${from}> requests` : `${from} request`,
        ...(givesStream ? [`IServerStreamWriter<${to}> responses`] : []),
      ];
      return `public virtual Task${givesStream ? '' : `<${to}>`} ${name}(${parameters.join(', ')}, ServerCallContext context) {}`;
    }),
    '}',
    `public class ${service.name}Client : ${UNLISTED} {`,
    `public ${service.name}Client(params object[] channel) {}`,
    ...flatMap(rpcs, ({ name, from, to, takesStream, givesStream }) => {
      const parameters = `(${takesStream ? '' : `${from} request, `}${options}) {}`;
      if (takesStream || givesStream) return `public virtual Stream__<${to}> ${name}${parameters}`;
      return [`public virtual ${to} ${name}${parameters}`, `public virtual Call__<${to}> ${name}Async${parameters}`];
    }),
    '}}',
  ];
}

const classesOf = deriving('Derived.cs', (ev, schema) => [
  namespaceOf(schema) && `namespace ${namespaceOf(schema)};`,
  ...PRELUDE,
  ...flatMap(partsIn(schema.module, 'struct', 'enum'), (type) => typeDeclaration(ev, type)),
  ...flatMap(partsIn(schema.module, 'interface'), (service) => serviceDeclaration(ev, service)),
]);

export const schemasOfNamespace = shared([], (ev: Evaluator, name: string): readonly SourceFile[] =>
  schemasWithin(ev, name).filter((schema) => namespaceOf(schema) === name),
);

export const isDerivedNamespace = (ev: Evaluator, name: string): boolean =>
  schemasWithin(ev, name).some((schema) => `${namespaceOf(schema)}.`.startsWith(`${name}.`));

/** `key` is what a type of that name and namespace publishes. */
export function derivedType(
  ev: Evaluator,
  from: SourceFile,
  namespace: string,
  name: string,
  key: string,
): Decl | undefined {
  const own = from.origin === 'derived' ? from.publishedAs(key)[0] : undefined;
  const all = from.isOursOrDerived && !own ? schemasOfNamespace(ev, namespace) : [];
  const declares = (schema: SourceFile) => schema.childrenNamed(schema.module, name).length > 0;
  const schema = all.some(declares) ? nearestCopies(ev, placeOf(from.path), all).find(declares) : undefined;
  return own ?? (schema && classesOf(ev, schema)?.publishedAs(key)[0]);
}
