// What the `.pb.h` and `.grpc.pb.h` headers of a schema would declare, where they are not checked in.
import type { Decl, SourceFile } from '../../graph/source-file.ts';
import { flatMap, words } from '../../model/collections.ts';
import { packageOfSchema, pascalCase } from '../../model/schema.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { schemaBehind } from '../../resolve/schemas/copies.ts';
import {
  choicesOf,
  deriving,
  fieldShapes,
  rpcShapes,
  scalarsAs,
  UNLISTED,
  type FieldShape,
  type Held,
} from '../../resolve/schemas/derived.ts';
import { chainOf, partsIn, sightOf } from '../../resolve/schemas/names.ts';

const GENERATED_HEADER = /(\.grpc)?\.pb\.h$/;
const scalar = scalarsAs(
  'double',
  'float',
  'int32_t',
  'int64_t',
  'uint32_t',
  'uint64_t',
  'bool',
  'std::string',
  'std::string',
);
const KEYWORDS =
  words(`and auto bool break case catch char class const continue default delete do double else enum explicit
  export false float for friend if inline int long namespace new not operator or private protected public register
  return short signed static struct switch template this throw true try typename union unsigned using virtual void while`);

const scopesOf = (schema: SourceFile): string[] => packageOfSchema(schema).split('.').filter(Boolean);

const spell = (type: Held): string =>
  typeof type === 'string' ? (scalar(type) ?? UNLISTED) : ['', ...scopesOf(type.file), ...chainOf(type)].join('::');

function accessors({ name: written, type, mapKey, isRepeated }: FieldShape): string[] {
  const name = written.toLowerCase() + (KEYWORDS.has(written.toLowerCase()) ? '_' : '');
  const item = spell(type);
  const whole = mapKey ? `std::map<${scalar(mapKey)}, ${item}>` : isRepeated ? `Repeated__<${item}>` : item;
  return [
    `const ${whole}& ${name}() const; ${whole}* mutable_${name}(); void set_${name}(...); void clear_${name}();`,
    isRepeated
      ? `const ${item}& ${name}(int) const; ${item}* mutable_${name}(int); ${item}* add_${name}(...);`
      : `bool has_${name}() const; ${item}* release_${name}(); void set_allocated_${name}(...);`,
    isRepeated || mapKey ? `int ${name}_size() const;` : '',
  ];
}

function typeDeclaration(ev: Evaluator, type: Decl): string[] {
  if (type.kind === 'enum')
    return [`enum ${type.name} {`, ...partsIn(type, 'enum-member').map(({ name }) => `${name},`), '};'];
  const fields = fieldShapes(ev, type);
  return [
    `class ${type.name} : public ${UNLISTED} { public:`,
    ...flatMap(partsIn(type, 'struct', 'enum'), (inner) => typeDeclaration(ev, inner)),
    `static const ${type.name}& default_instance();`,
    ...flatMap(fields, accessors),
    ...flatMap(choicesOf(type), ({ name }) => [
      `enum ${pascalCase(name)}Case {`,
      ...fields.filter(({ choice }) => choice === name).map((each) => `k${pascalCase(each.name)},`),
      `${name.toUpperCase()}_NOT_SET };`,
      `${pascalCase(name)}Case ${name}_case() const; void clear_${name}();`,
    ]),
    '};',
  ];
}

/** The compiler declares a nested type beside its message, under their joined names. */
const flatNames = (scope: Decl): string[] =>
  flatMap(partsIn(scope, 'struct', 'enum'), (type) => [
    ...(scope.parent ? [`typedef ${spell(type)} ${chainOf(type).join('_')};`] : []),
    ...flatNames(type),
  ]);

function serviceDeclaration(ev: Evaluator, service: Decl): string[] {
  const rpcs = rpcShapes(ev, service);
  const each = (...prefixes: string[]) =>
    flatMap(rpcs, ({ name }) => prefixes.map((prefix) => `virtual ${UNLISTED} ${prefix}${name}(...);`));
  const server = (name: string, prefix: string) => [
    `class ${name} : public ${UNLISTED} { public:`,
    ...each(prefix),
    '};',
  ];
  return [
    `class ${service.name} : public ${UNLISTED} { public:`,
    `class StubInterface : public ${UNLISTED} { public:`,
    ...each('', 'Async', 'PrepareAsync'),
    'StubInterface* async();',
    '};',
    'class Stub : public StubInterface { public: Stub(...); };',
    'static std::unique_ptr<Stub> NewStub(...);',
    ...[server('Service', ''), server('CallbackService', ''), server('AsyncService', 'Request')].flat(),
    '};',
  ];
}

const headerOf = deriving('pb.hpp', (ev, schema) => [
  '#include <string>',
  ...sightOf(ev, schema)
    .files.slice(1)
    .map(({ path }) => `#include "${path}"`),
  ...scopesOf(schema).map((name) => `namespace ${name} {`),
  `template <class T> class Repeated__ : public std::vector<T>, public ${UNLISTED} {`,
  'public: const T& Get(int) const; T* Mutable(int); T* Add(...); };',
  ...flatMap(partsIn(schema.module, 'struct', 'enum'), (type) => typeDeclaration(ev, type)),
  ...flatNames(schema.module),
  ...flatMap(partsIn(schema.module, 'interface'), (service) => serviceDeclaration(ev, service)),
  '}'.repeat(scopesOf(schema).length),
]);

/** The header that an `#include` names, if a schema would generate it. */
export function derivedHeader(ev: Evaluator, from: SourceFile, name: string): SourceFile | undefined {
  let schema = from.origin === 'derived' ? ev.view.schema(name) : undefined;
  if (from.isOurs && GENERATED_HEADER.test(name)) {
    const path = name.replace(GENERATED_HEADER, '.proto');
    schema = schemaBehind(ev, from.path, path);
    if (name.startsWith('google/') && !`/${schema?.path}`.endsWith(`/${path}`)) return undefined;
  }
  return schema && headerOf(ev, schema);
}
