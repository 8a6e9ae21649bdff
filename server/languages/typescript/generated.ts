// What the generators for TypeScript and JavaScript would declare, where their output is not checked in. Their names
// hardly clash, so one file has them all: ts-proto, protobuf-es, Connect, grpc-js, grpc-web and proto-loader.
import type { Decl, SourceFile } from '../../graph/source-file.ts';
import { flatMap, unique } from '../../model/collections.ts';
import { camelCase, capitalised, fold, uncapitalised } from '../../model/schema.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { schemaBehind } from '../../resolve/schemas/copies.ts';
import {
  choicesOf,
  deriving,
  fieldShapes,
  Imports,
  rpcShapes,
  scalarsAs,
  UNLISTED,
  type Held,
} from '../../resolve/schemas/derived.ts';
import { chainOf, partsIn, typesIn } from '../../resolve/schemas/names.ts';

const SUFFIX = /(_grpc_web_pb|_grpc_pb|_pb_service|_pb|_connect(web)?|\.pb)$/;
/** ts-proto adds nothing to a schema's name, so only the folder can tell its output from a module that is lost. */
const OUTPUT_FOLDER = /(^|[/@_-])(protos?|protobufs?|pb|gen|generated|__generated__|g?rpc|stubs?)[/_-]/;
const scalar = scalarsAs('number', 'number', 'number', 'any', 'number', 'any', 'boolean', 'string', 'any');

const PRELUDE = `type Callback__<T> = (error: any, response: T) => void;
interface Reply__<T> extends Promise<T>, ${UNLISTED} { response: Promise<T> }
interface Stream__<In, Out> extends AsyncIterable<In>, ${UNLISTED} {
  on<Event>(event: Event, listener: (item: Event extends 'data' ? In : ${UNLISTED}) => void): this;
  write(item: Out, ...rest: any[]): any;
}
interface Call__<In, Out> extends Stream__<In, Out> { request: In }`;

export const flatName = (type: Decl): string => chainOf(type).join('_');

class Writer {
  readonly imports = new Imports();

  constructor(
    private readonly ev: Evaluator,
    private readonly schema: SourceFile,
  ) {}

  private spell(type: Held): string {
    if (typeof type === 'string') return scalar(type) ?? UNLISTED;
    return (type.file === this.schema ? '' : `${this.imports.aliasOf(type.file)}.`) + flatName(type);
  }

  enumeration(type: Decl): string[] {
    // protobuf-es drops the enum's own name from the start of a value's.
    const short = ({ name }: Decl) => {
      const parts = name.split('_');
      return parts
        .slice(
          Math.max(
            0,
            parts.findIndex((_, at) => fold(parts.slice(0, at).join('')) === fold(type.name)),
          ),
        )
        .join('_');
    };
    const values = flatMap(partsIn(type, 'enum-member'), (value) => [value.name, short(value)]);
    const names = unique([...values, 'UNRECOGNIZED']).filter((name) => !/^\d/.test(name));
    return [`export enum ${flatName(type)} {`, ...names.map((name) => `${name},`), '}'];
  }

  message(type: Decl): string[] {
    const own = flatName(type);
    const fields = flatMap(fieldShapes(this.ev, type), ({ name, type: held, mapKey, isRepeated }) => {
      const item = this.spell(held);
      const whole = mapKey ? `{ [key: string]: ${item} }` : isRepeated ? `${item}[]` : item;
      const stem = capitalised(camelCase(name.toLowerCase()));
      const accessor = stem + (mapKey ? 'Map' : isRepeated ? 'List' : '');
      return [
        ...unique([name, camelCase(name), uncapitalised(camelCase(name))]).map(
          (each) => `${JSON.stringify(each)}?: ${whole};`,
        ),
        `get${accessor}?(): ${mapKey ? `Map<any, ${item}>` : whole}; set${accessor}?(value: ${whole}): ${own}; clear${accessor}?(): ${own};`,
        isRepeated ? `add${stem}?(value?: ${item}): ${item};` : `has${stem}?(): boolean;`,
      ];
    });
    return [
      `export declare class ${own} extends ${UNLISTED} {`,
      `constructor(fields?: ${own});`,
      ...fields,
      ...choicesOf(type).map(
        ({ name }) => `"${camelCase(name)}"?: any; get${capitalised(camelCase(name))}Case?(): any;`,
      ),
      `toObject?(): ${own};`,
      ...['create', 'fromPartial', 'encode', 'toJSON'].map(
        (name) => `static ${name}(fields?: ${own}): ${/^(c|f)/.test(name) ? own : 'any'};`,
      ),
      ...['decode', 'fromJSON', 'fromJson', 'fromBinary', 'deserializeBinary'].map(
        (name) => `static ${name}(data: any): ${own};`,
      ),
      ...partsIn(type, 'struct', 'enum').map((inner) => `static ${inner.name}: typeof ${flatName(inner)};`),
      '}',
      `export declare const ${own}Schema: ${UNLISTED};`,
    ];
  }

  service(decl: Decl): string[] {
    const { name: own } = decl;
    const rpcs = flatMap(rpcShapes(this.ev, decl), (rpc) =>
      unique([rpc.name, uncapitalised(rpc.name), uncapitalised(camelCase(rpc.name))]).map((name) => ({
        ...rpc,
        name: JSON.stringify(name),
        from: this.spell(rpc.input),
        to: this.spell(rpc.output),
      })),
    );
    // Metadata and options may stand before the callback.
    const calls = rpcs.map(({ name, from, to, takesStream, givesStream }) => {
      const result = takesStream || givesStream ? `Stream__<${to}, ${from}>` : `Reply__<${to}>`;
      return `${name}(${takesStream ? '' : `request: ${from}, `}...rest: Callback__<${to}>[]): ${result};`;
    });
    const client = (name: string) => [
      `export declare class ${name} extends ${UNLISTED} {`,
      `constructor(...options: any[]); static service: ${UNLISTED};`,
      ...calls,
      '}',
    ];
    return [
      ...flatMap(['', 'Client', 'PromiseClient', 'ClientImpl'], (suffix) => client(own + suffix)),
      `export interface ${own}Server {`,
      ...rpcs.map(({ name, from, to }) => `${name}?(call: Call__<${from}, ${to}>, callback: Callback__<${to}>): any;`),
      '}',
      ...flatMap(['Implementation', 'Controller'], (suffix) => [
        `export interface ${own}${suffix} {`,
        ...rpcs.map(
          ({ name, from, to, takesStream }) =>
            `${name}?(request: ${takesStream ? `AsyncIterable<${from}>` : from}, ...rest: any[]): ${to} | Promise<${to}>;`,
        ),
        '}',
      ]),
      `export declare const ${own}Service: ${UNLISTED}, ${own}Definition: ${UNLISTED};`,
    ];
  }
}

export const moduleOfSchema = deriving('pb.d.ts', (ev, schema) => {
  const writer = new Writer(ev, schema);
  const body = [
    ...flatMap(typesIn(schema.module), (type) =>
      type.kind === 'enum' ? writer.enumeration(type) : writer.message(type),
    ),
    ...flatMap(partsIn(schema.module, 'interface'), (service) => writer.service(service)),
  ];
  const imported = Array.from(
    writer.imports.aliases,
    ([{ path }, alias]) => `import * as ${alias} from ${JSON.stringify(path)};`,
  );
  // The real module exports more.
  return [...imported, `export * from '${UNLISTED}';`, PRELUDE, ...body];
});

/** The module that an import names, if it is not there and a schema would generate it. */
export function derivedModule(
  ev: Evaluator,
  from: SourceFile,
  specifier: string,
  isPackage: boolean,
): Decl | undefined {
  const stem = specifier.replace(/\.[cm]?[jt]s$/, '');
  let schema: SourceFile | undefined;
  if (from.origin === 'derived') schema = ev.view.schema(specifier);
  else if (from.isOurs && !/^google-protobuf|^@bufbuild\/|^grpc-/.test(stem)) {
    const web = /([^/]+)ServiceClientPb$/.exec(stem)?.[1];
    const isOutput = SUFFIX.test(stem) || (!isPackage && OUTPUT_FOLDER.test(stem));
    if (web || isOutput)
      schema = schemaBehind(ev, from.path, `${web ? uncapitalised(web) : stem.replace(SUFFIX, '')}.proto`);
  }
  return schema && moduleOfSchema(ev, schema)?.module;
}
