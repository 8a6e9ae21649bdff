// The classes that protoc and grpc-java would generate, where they are not checked in.
import type { Decl, SourceFile } from '../../graph/source-file.ts';
import { flatMap, words } from '../../model/collections.ts';
import { stemOf } from '../../model/paths.ts';
import { camelCase, dotted, fileOption, packageOfSchema, pascalCase, uncapitalised } from '../../model/schema.ts';
import { shared } from '../../resolve/database/memo.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { byNearness, nearestCopies, schemasWithin } from '../../resolve/schemas/copies.ts';
import {
  choicesOf,
  deriving,
  fieldShapes,
  placeOf,
  rpcShapes,
  scalarsAs,
  UNLISTED,
  wellKnown,
  type FieldShape,
  type Held,
} from '../../resolve/schemas/derived.ts';
import { chainOf, partsIn, typesIn } from '../../resolve/schemas/names.ts';

const BYTES = 'com.google.protobuf.ByteString';
const plain = scalarsAs('double', 'float', 'int', 'long', 'int', 'long', 'boolean', 'String', BYTES);
const boxed = scalarsAs('Double', 'Float', 'Integer', 'Long', 'Integer', 'Long', 'Boolean', 'String', BYTES);
const KEYWORDS = words(
  'assert break case catch class continue default do final finally import new package return switch throw try',
);

const packageIn = (schema: SourceFile): string => fileOption(schema.module, 'java_package') ?? packageOfSchema(schema);

const isEdition2024 = ({ module }: SourceFile): boolean => Number(fileOption(module, 'syntax')) >= 2024;

const hasOwnFiles = (schema: SourceFile): boolean =>
  fileOption(schema.module, 'java_multiple_files') === 'true' || isEdition2024(schema);

const outerClassOf = shared('', (_: Evaluator, schema: SourceFile): string => {
  const name = pascalCase(stemOf(schema.path).replaceAll(/\W/g, '_'));
  const isTaken = [...typesIn(schema.module), ...partsIn(schema.module, 'interface')].some(
    (each) => each.name === name,
  );
  const suffix = isEdition2024(schema) ? 'Proto' : isTaken ? 'OuterClass' : '';
  return fileOption(schema.module, 'java_outer_classname') ?? name + suffix;
});

function spell(ev: Evaluator, type: Held, scalar = boxed): string {
  if (typeof type === 'string')
    return scalar(type) ?? (wellKnown(type) ? `com.google.protobuf.${wellKnown(type)}` : UNLISTED);
  const outer = hasOwnFiles(type.file) ? [] : [outerClassOf(ev, type.file)];
  return [...outer, ...chainOf(type)].reduce(dotted, packageIn(type.file));
}

/** The methods that read a field, and those that only a builder has. */
function accessors(ev: Evaluator, field: FieldShape): [string[], string[]] {
  const [name, one, item] = [pascalCase(field.name), spell(ev, field.type, plain), spell(ev, field.type)];
  const isMessage = typeof field.type === 'string' ? !plain(field.type) : field.type.kind === 'struct';
  const isEnum = typeof field.type !== 'string' && !isMessage;
  const [reads, writes] = [[`int get${name}Count()`], [`Builder clear${name}()`]];
  if (field.mapKey) {
    const map = `java.util.Map<${boxed(field.mapKey)}, ${item}>`;
    reads.push(`${map} get${name}Map()`, `${map} get${name}()`, `boolean contains${name}(Object key)`);
    reads.push(`${one} get${name}OrDefault(Object key, Object value)`, `${one} get${name}OrThrow(Object key)`);
    writes.push(...['put', 'putAll', 'remove'].map((verb) => `Builder ${verb}${name}(Object... values)`));
  } else if (field.isRepeated) {
    reads.push(`java.util.List<${item}> get${name}List()`, `${one} get${name}(int index)`);
    writes.push(...['add', 'addAll', 'set', 'remove'].map((verb) => `Builder ${verb}${name}(Object... values)`));
    if (isMessage) writes.push(`${one}.Builder add${name}Builder()`, `${one}.Builder get${name}Builder(int index)`);
    if (isMessage) writes.push(`java.util.List<${one}.Builder> get${name}BuilderList()`);
  } else {
    reads.splice(0, 1, `${one} get${name}()`, `boolean has${name}()`);
    writes.push(`Builder set${name}(Object value)`);
    if (isMessage) writes.push(`${one}.Builder get${name}Builder()`, `Builder merge${name}(Object value)`);
    if (isMessage) reads.push(`${one} get${name}OrBuilder()`);
    const other = isEnum ? 'Value' : field.type === 'string' ? 'Bytes' : '';
    if (other) reads.push(`${isEnum ? 'int' : BYTES} get${name}${other}()`);
    if (other) writes.push(`Builder set${name}${other}(Object value)`);
  }
  return [reads, writes];
}

const methods = (heads: readonly string[]): string[] => heads.map((head) => `public ${head} {}`);

function typeDeclaration(ev: Evaluator, type: Decl): string[] {
  const { name } = type;
  if (type.kind === 'enum') {
    const values = [...partsIn(type, 'enum-member').map((value) => `${value.name},`), 'UNRECOGNIZED;'];
    return [
      `public enum ${name} implements ${UNLISTED} {`,
      ...values,
      ...methods(['int getNumber()', `static ${name} forNumber(int number)`]),
      '}',
    ];
  }
  const fields = fieldShapes(ev, type);
  const both = fields.map((field) => accessors(ev, field));
  const choices = choicesOf(type).map((each) => pascalCase(each.name));
  const reads = methods([...flatMap(both, ([own]) => own), ...choices.map((each) => `${each}Case get${each}Case()`)]);
  const casesOf = (choice: Decl) =>
    fields.filter((each) => each.choice === choice.name).map((each) => `${each.name.toUpperCase()},`);
  return [
    `public static class ${name} extends ${UNLISTED} {`,
    ...reads,
    ...fields.map((field) => `public static final int ${field.name.toUpperCase()}_FIELD_NUMBER = 0;`),
    ...methods([
      'static Builder newBuilder(Object... from)',
      'Builder toBuilder()',
      `static ${name} getDefaultInstance()`,
    ]),
    ...methods([`static ${name} parseFrom(Object... data)`, `static ${name} parseDelimitedFrom(Object... data)`]),
    ...flatMap(choicesOf(type), (each, at) => [
      `public enum ${choices[at]}Case {`,
      ...casesOf(each),
      `${choices[at]!.toUpperCase()}_NOT_SET }`,
    ]),
    `public static class Builder extends ${UNLISTED} {`,
    ...reads,
    ...methods([...flatMap(both, ([, writes]) => writes), ...choices.map((each) => `Builder clear${each}()`)]),
    ...methods([
      `${name} build()`,
      `${name} buildPartial()`,
      'Builder clear()',
      'Builder clone()',
      'Builder mergeFrom(Object... from)',
    ]),
    '}',
    ...flatMap(partsIn(type, 'struct', 'enum'), (inner) => typeDeclaration(ev, inner)),
    '}',
  ];
}

const OPTIONS =
  'Deadline DeadlineAfter Interceptors CallCredentials Compression WaitForReady Executor Option MaxInboundMessageSize MaxOutboundMessageSize';

function serviceDeclaration(ev: Evaluator, service: Decl): string[] {
  const observer = (type: string) => `io.grpc.stub.StreamObserver<${type}>`;
  const rpcs = rpcShapes(ev, service).map(({ name, input, output, takesStream, givesStream }) => {
    const [method, from, to] = [uncapitalised(camelCase(name)), spell(ev, input), spell(ev, output)];
    const head = `${method}${KEYWORDS.has(method) ? '_' : ''}(`;
    const request = `${head}${takesStream ? '' : `${from} request`})`;
    return {
      descriptor: `static ${UNLISTED} get${pascalCase(name)}Method()`,
      async: takesStream
        ? `${observer(from)} ${head}${observer(to)} out)`
        : `void ${head}${from} request, ${observer(to)} out)`,
      blocking: `${takesStream ? UNLISTED : givesStream ? `java.util.Iterator<${to}>` : to} ${request}`,
      future: `java.util.concurrent.Future<${to}> ${request}`,
    };
  });
  const stub = (kind: string, style: 'async' | 'blocking' | 'future') => {
    const name = `${service.name}${kind}Stub`;
    const options = OPTIONS.split(' ').map((option) => `${name} with${option}(Object... values)`);
    const own = methods([...rpcs.map((rpc) => rpc[style]), ...options]);
    return [
      `public static ${name} new${kind}Stub(Object channel) {}`,
      `public static class ${name} extends ${UNLISTED} {`,
      ...own,
      '}',
    ];
  };
  const handlers = methods(rpcs.map((rpc) => rpc.async));
  return [
    `public class ${service.name}Grpc extends ${UNLISTED} {`,
    ...methods(rpcs.map((rpc) => rpc.descriptor)),
    ...[
      stub('', 'async'),
      stub('Blocking', 'blocking'),
      stub('BlockingV2', 'blocking'),
      stub('Future', 'future'),
    ].flat(),
    `public static class ${service.name}ImplBase extends ${UNLISTED} {`,
    ...handlers,
    '}',
    'public interface AsyncService {',
    ...handlers.map((each) => `default ${each}`),
    '}}',
  ];
}

const classesOf = deriving('Derived.java', (ev, schema) => {
  const types = flatMap(partsIn(schema.module, 'struct', 'enum'), (type) => typeDeclaration(ev, type));
  const outer = `public class ${outerClassOf(ev, schema)} extends ${UNLISTED} {`;
  return [
    packageIn(schema) && `package ${packageIn(schema)};`,
    ...(hasOwnFiles(schema) ? [outer, '}', ...types] : [outer, ...types, '}']),
    ...flatMap(partsIn(schema.module, 'interface'), (service) => serviceDeclaration(ev, service)),
  ];
});

export const schemasOfPackage = shared([], (ev: Evaluator, name: string): readonly SourceFile[] =>
  schemasWithin(ev, name).filter((schema) => packageIn(schema) === name),
);

export function derivedClass(ev: Evaluator, from: SourceFile, owner: string, name: string): Decl | undefined {
  const all = from.isOursOrDerived ? schemasOfPackage(ev, owner) : [];
  if (all.length === 0) return undefined;
  const place = placeOf(from.path);
  const declares = (schema: SourceFile) =>
    schema
      .childrenNamed(schema.module, name.replace(/Grpc$/, ''))
      .some(({ kind }) => (kind === 'interface' ? name.endsWith('Grpc') : hasOwnFiles(schema)));
  // Copies under different names have different outer classes.
  const schema =
    nearestCopies(ev, place, all).find(declares) ??
    byNearness(ev, place, all).find((each) => outerClassOf(ev, each) === name);
  const file = schema && classesOf(ev, schema);
  return file && ev.view.child(file.module, name)[0];
}
