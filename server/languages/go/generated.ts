// What protoc-gen-go, protoc-gen-go-grpc and protoc-gen-connect-go would declare, where their output is not checked in.
import type { Decl, SourceFile } from '../../graph/source-file.ts';
import { flatMap } from '../../model/collections.ts';
import { baseOf, DERIVED_DIR, dirOf } from '../../model/paths.ts';
import { capitalised, fileOption, packageOfSchema, SchemaKey } from '../../model/schema.ts';
import { shared } from '../../resolve/database/memo.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { nearestCopies, schemasWithin } from '../../resolve/schemas/copies.ts';
import {
  choicesOf,
  deriving,
  fieldShapes,
  Imports,
  rpcShapes,
  scalarsAs,
  UNLISTED,
  wellKnown,
  type FieldShape,
  type Held,
  type RpcShape,
} from '../../resolve/schemas/derived.ts';
import { chainOf, partsIn, typesIn } from '../../resolve/schemas/names.ts';

/** Ends the name of Connect's package, and the path of its directory here. */
const CONNECT = 'connect';
const KNOWN = new Map(
  ['Any', 'Duration', 'Empty', 'Struct', 'Timestamp'].map((name) => [name, `${name.toLowerCase()}pb`]),
);
const scalar = scalarsAs('float64', 'float32', 'int32', 'int64', 'uint32', 'uint64', 'bool', 'string', '[]byte');

/** An underscore goes only before a lower-case letter. */
const goName = (name: string): string =>
  capitalised(
    name
      .replace(/^_/, 'X')
      .replaceAll(/(?:_|(\d))([a-z])/g, (_, digit = '', letter: string) => digit + letter.toUpperCase()),
  );

const typeName = (decl: Decl): string => chainOf(decl).map(goName).join('_');

const importPathIn = (schema: SourceFile): string | undefined =>
  fileOption(schema.module, 'go_package')?.replace(/^\.?\/|\/?(;.*)?$/g, '') || undefined;

function packageNameOf(schema: SourceFile): string {
  const [path = '', name] = fileOption(schema.module, 'go_package')?.split(';') ?? [];
  const parts = packageOfSchema(schema).split('.');
  // buf names the package of `acme.weather.v1` after its last two parts.
  const managed = parts.slice(/^v\d/.test(parts.at(-1)!) ? -2 : -1).join('');
  return (name ?? (baseOf(path.replace(/\/$/, '')).replace(/^\.$/, '') || managed || 'pb')).replaceAll(/\W/g, '_');
}

/** The schemas that make one package with this one. */
const siblingsOf = shared([], (ev: Evaluator, schema: SourceFile): readonly SourceFile[] => {
  const path = importPathIn(schema);
  const all = path ? ev.view.schemas(SchemaKey.importPath(path)) : schemasWithin(ev, packageOfSchema(schema));
  const isBeside = (each: SourceFile) => dirOf(each.path) === dirOf(schema.path);
  // A relative path says nothing of where the package is.
  const kin = all.filter((each) => importPathIn(each) === path && (path?.includes('.') || isBeside(each)));
  return nearestCopies(ev, schema.path, kin);
});

class Writer {
  private readonly imports = new Imports();

  constructor(
    private readonly ev: Evaluator,
    private readonly schema: SourceFile,
    private readonly isConnect = false,
  ) {}

  private named(type: Held): string {
    if (typeof type !== 'string') {
      const isHere = !this.isConnect && siblingsOf(this.ev, this.schema).includes(type.file);
      return (isHere ? '' : `${this.imports.aliasOf(type.file)}.`) + typeName(type);
    }
    const known = wellKnown(type) ?? '';
    return scalar(type) ?? (KNOWN.has(known) ? `${KNOWN.get(known)}.${known}` : UNLISTED);
  }

  private value(type: Held): string {
    return ((typeof type === 'string' ? !scalar(type) : type.kind === 'struct') ? '*' : '') + this.named(type);
  }

  private field({ type, mapKey, isRepeated }: FieldShape): string {
    return (mapKey ? `map[${scalar(mapKey)}]` : isRepeated ? '[]' : '') + this.value(type);
  }

  message(decl: Decl): string[] {
    const name = typeName(decl);
    const fields = fieldShapes(this.ev, decl);
    const choices = choicesOf(decl).map((each) => goName(each.name));
    // Whether a scalar is held by a pointer depends on the syntax and on options, so only its getter has a type.
    const isPlain = fileOption(this.schema.module, 'syntax') === 'proto3';
    const stored = (each: FieldShape) =>
      (isPlain && !each.isLabelled) || /^[*[]|^map\[/.test(this.field(each)) ? this.field(each) : UNLISTED;
    return [
      `type ${name} struct {\n${UNLISTED}`,
      ...fields.filter(({ choice }) => !choice).map((each) => `${goName(each.name)} ${stored(each)}`),
      ...choices.map((each) => `${each} any`),
      '}',
      ...choices.map((each) => `func (x *${name}) Get${each}() any`),
      ...flatMap(fields, (each) => [
        `func (x *${name}) Get${goName(each.name)}() ${this.field(each)}`,
        ...(each.choice
          ? [`type ${name}_${goName(each.name)} struct { ${goName(each.name)} ${this.field(each)} }`]
          : []),
      ]),
    ];
  }

  enumeration(decl: Decl): string[] {
    const name = typeName(decl);
    const prefix = decl.parent!.parent ? typeName(decl.parent!) : name;
    return [
      `type ${name} int32`,
      ...partsIn(decl, 'enum-member').map((value, at) => `const ${prefix}_${value.name} ${name} = ${at}`),
      `var ${name}_name map[int32]string`,
      `var ${name}_value map[string]int32`,
      `func (x ${name}) String() string`,
      `func (x ${name}) Enum() *${name}`,
      ...['Number', 'Descriptor', 'Type'].map((method) => `func (x ${name}) ${method}() ${UNLISTED}`),
    ];
  }

  private grpcMethod(service: string, rpc: RpcShape): [client: string, server: string, types: string[]] {
    const [name, input, output] = [goName(rpc.name), this.value(rpc.input), this.value(rpc.output)];
    const request = rpc.takesStream ? '' : `in ${input}, `;
    const client = (result: string) =>
      `${name}(ctx context.Context, ${request}opts ...grpc.CallOption) (${result}, error)`;
    if (!rpc.takesStream && !rpc.givesStream)
      return [client(output), `${name}(ctx context.Context, in ${input}) (${output}, error)`, []];
    const stream = (side: string, sent: string, received: string) =>
      `type ${service}_${name}${side} interface {\n${UNLISTED}\n` +
      (side === 'Client'
        ? `${rpc.takesStream ? `Send(${sent}) error\n` : ''}${rpc.givesStream ? 'Recv' : 'CloseAndRecv'}() (${received}, error)\n}`
        : `${rpc.takesStream ? `Recv() (${received}, error)\n` : ''}${rpc.givesStream ? 'Send' : 'SendAndClose'}(${sent}) error\n}`);
    return [
      client(`${service}_${name}Client`),
      `${name}(${request}stream ${service}_${name}Server) error`,
      [stream('Client', input, output), stream('Server', output, input)],
    ];
  }

  private connectMethod(rpc: RpcShape): [client: string, server: string, types: string[]] {
    const name = goName(rpc.name);
    const request = `*connect.Request[${this.named(rpc.input)}]`;
    const unary = `${name}(ctx context.Context, in ${request}) (*connect.Response[${this.named(rpc.output)}], error)`;
    if (!rpc.takesStream && !rpc.givesStream) return [unary, unary, []];
    const client = rpc.takesStream
      ? `${name}(ctx context.Context) ${UNLISTED}`
      : `${name}(ctx context.Context, in ${request}) (${UNLISTED}, error)`;
    return [client, `${name}(ctx context.Context, in ...${UNLISTED}) ${UNLISTED}`, []];
  }

  service(decl: Decl): string[] {
    const name = goName(decl.name);
    const server = name + (this.isConnect ? 'Handler' : 'Server');
    const rpcs = rpcShapes(this.ev, decl);
    const methods = rpcs.map((rpc) => (this.isConnect ? this.connectMethod(rpc) : this.grpcMethod(name, rpc)));
    return [
      `type ${name}Client interface {\n${methods.map(([client]) => client).join('\n')}\n}`,
      `type ${server} interface {\n${methods.map(([, handler]) => handler).join('\n')}\n}`,
      `type Unimplemented${server} struct{}`,
      ...methods.map(([, handler]) => `func (Unimplemented${server}) ${handler}`),
      ...flatMap(methods, ([, , types]) => types),
      ...(this.isConnect
        ? [
            `func New${name}Client(client any, url string, opts ...any) ${name}Client`,
            `func New${server}(svc ${server}, opts ...any) (string, ${UNLISTED})`,
          ]
        : [
            `func New${name}Client(cc any) ${name}Client`,
            `func Register${server}(s any, srv ${server})`,
            ...rpcs.map((rpc) => `const ${name}_${rpc.name}_FullMethodName = ""`),
          ]),
    ];
  }

  file(body: readonly string[]): string[] {
    return [
      `package ${packageNameOf(this.schema)}${this.isConnect ? CONNECT : ''}`,
      'import "context"',
      this.isConnect ? 'import connect "connectrpc.com/connect"' : 'import grpc "google.golang.org/grpc"',
      ...Array.from(KNOWN.values(), (name) => `import ${name} "google.golang.org/protobuf/types/known/${name}"`),
      ...Array.from(
        this.imports.aliases,
        ([{ path }, alias]) => `import ${alias} ${JSON.stringify(`${DERIVED_DIR}/${path}`)}`,
      ),
      ...body,
    ];
  }
}

const messagesOf = deriving('pb.go', (ev, schema) => {
  const writer = new Writer(ev, schema);
  return writer.file([
    ...flatMap(typesIn(schema.module), (type) =>
      type.kind === 'enum' ? writer.enumeration(type) : writer.message(type),
    ),
    ...flatMap(partsIn(schema.module, 'interface'), (service) => writer.service(service)),
  ]);
});

const connectOf = deriving('connect.go', (ev, schema) => {
  const writer = new Writer(ev, schema, true);
  return writer.file(flatMap(partsIn(schema.module, 'interface'), (service) => writer.service(service)));
});

/** The files of a derived package, whose directory is the path of one of its schemas. */
export const derivedFiles = shared([], (ev: Evaluator, dir: string): readonly SourceFile[] => {
  const path = dir.slice(DERIVED_DIR.length + 1);
  const isConnect = baseOf(path) === CONNECT;
  const schema = ev.view.schema(isConnect ? dirOf(path) : path);
  const files = ev.view.together(schema ? siblingsOf(ev, schema) : [], (each) =>
    (isConnect ? connectOf : messagesOf)(ev, each),
  );
  return flatMap(files, (file) => file ?? []);
});

/** The directory in which a derived file finds the rest of its package. */
export const derivedDirOf = (path: string): string =>
  dirOf(path) + (baseOf(path) === 'connect.go' ? `/${CONNECT}` : '');

/** The end of a path in the importer's own module may be a relative `go_package`, or the schema's package. */
function schemasAt(ev: Evaluator, specifier: string, isOwn: boolean): readonly SourceFile[] {
  const segments = specifier.split('/');
  for (const at of isOwn ? segments.keys() : [0]) {
    const tail = segments.slice(at);
    const named = ev.view.schemas(SchemaKey.importPath(tail.join('/')));
    if (named.length > 0) return named;
    const managed = schemasWithin(ev, tail.join('.')).filter((each) => packageOfSchema(each) === tail.join('.'));
    if (managed.length > 0) return managed;
  }
  return [];
}

/** The derived package for an import that leads to no Go file. `ownDir` is where it would be in the repository. */
export function derivedPackage(
  ev: Evaluator,
  from: string,
  specifier: string,
  ownDir: string | undefined,
): string | undefined {
  const beside = flatMap(ownDir === undefined ? [] : ev.view.pathsIn(ownDir), (path) => ev.view.schema(path) ?? []);
  const [schema] = nearestCopies(
    ev,
    `${from}/_`,
    beside.length > 0 ? beside : schemasAt(ev, specifier, ownDir !== undefined),
  );
  if (schema) return `${DERIVED_DIR}/${schema.path}`;
  const parent =
    specifier.endsWith(CONNECT) &&
    specifier.includes('/') &&
    derivedPackage(ev, from, dirOf(specifier), ownDir && dirOf(ownDir));
  return parent ? `${parent}/${CONNECT}` : undefined;
}
