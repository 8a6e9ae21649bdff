// What the `_pb2` and `_pb2_grpc` modules of a schema hold. Even checked in, they make most of it as they run.
import type { Decl, SourceFile } from '../../graph/source-file.ts';
import { flatMap, words } from '../../model/collections.ts';
import { bound, targetOf, withType, type Binding } from '../../resolve/evaluator/binding.ts';
import { typeOfTarget } from '../../resolve/evaluator/declarations.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { schemaBehind } from '../../resolve/schemas/copies.ts';
import { schemasOf } from '../../resolve/schemas/counterparts.ts';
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
import { chainOf, partsIn } from '../../resolve/schemas/names.ts';

const GENERATED_MODULE = /_pb2(_grpc)?$/;
/** These libraries come with generated modules of their own. */
const LIBRARY = /^(google|grpc_\w+|opentelemetry)\./;
const KEYWORDS = words(`False None True and as assert async await break class continue def del elif else except finally
  for from global if import in is lambda nonlocal not or pass raise return try while with yield`);
const scalar = scalarsAs('float', 'float', 'int', 'int', 'int', 'int', 'bool', 'str', 'bytes');

const PRELUDE = `from typing import Generic, Iterator, AsyncIterator, TypedDict, TypeVar
T__ = TypeVar('T__')
class Repeated__(list[T__], ${UNLISTED}):
  def add(self, **fields) -> T__: ...
class Future__(Generic[T__], ${UNLISTED}):
  def result(self, *args, **options) -> T__: ...
class Stream__(Iterator[T__], AsyncIterator[T__], ${UNLISTED}):
  async def read(self) -> T__: ...
class Call__(Generic[T__], ${UNLISTED}):
  def __call__(self, *args, **options) -> T__: ...
  def future(self, *args, **options) -> Future__[T__]: ...
  def with_call(self, *args, **options) -> tuple[T__, ${UNLISTED}]: ...`;

const indented = (lines: readonly string[]): string[] => [...lines, 'pass'].map((line) => `  ${line}`);
const isName = ({ name }: { name: string }): boolean => !KEYWORDS.has(name);

const moduleOf = deriving('pb2.py', (ev, schema) => {
  const imports = new Imports();
  const spell = (type: Held): string => {
    if (typeof type === 'string') return scalar(type) ?? UNLISTED;
    if (type.kind === 'enum') return 'int';
    return [...(type.file === schema ? [] : [imports.aliasOf(type.file)]), ...chainOf(type)].join('.');
  };
  const types = (scope: Decl): string[] =>
    flatMap(partsIn(scope, 'struct', 'enum'), (type) => {
      const values = partsIn(type, 'enum-member')
        .filter(isName)
        .map(({ name }) => `${name}: int`);
      const fields = fieldShapes(ev, type)
        .filter(isName)
        .map(({ name, type: held, mapKey, isRepeated }) => {
          const item = spell(held);
          return `${name}: ${mapKey ? `dict[${scalar(mapKey)}, ${item}]` : isRepeated ? `Repeated__[${item}]` : item}`;
        });
      const choices = choicesOf(type)
        .filter(isName)
        .map(({ name }) => `${name}: ${UNLISTED}`);
      const parse = ['@staticmethod', `def FromString(data) -> ${spell(type)}: ...`];
      return [
        `class ${type.name}(${UNLISTED}):`,
        ...indented([...types(type), ...values, ...fields, ...choices, ...parse]),
        ...values,
      ];
    });
  const service = (decl: Decl): string[] => {
    const rpcs = rpcShapes(ev, decl).filter(isName);
    const streamed = (type: Held, isStream: boolean) => (isStream ? `Stream__[${spell(type)}]` : spell(type));
    const handlers = rpcs.map(
      ({ name, input, takesStream }) =>
        `def ${name}(self, request${takesStream ? '_iterator' : ''}: ${streamed(input, takesStream)}, context): ...`,
    );
    return [
      `class ${decl.name}Stub:`,
      ...indented([
        'def __init__(self, channel): ...',
        ...rpcs.map((rpc) => `${rpc.name}: Call__[${streamed(rpc.output, rpc.givesStream)}]`),
      ]),
      `class ${decl.name}Servicer:`,
      ...indented(handlers),
      `def add_${decl.name}Servicer_to_server(servicer, server): ...`,
      `class ${decl.name}Definition(${UNLISTED}):`,
      ...indented([
        'class Methods__(TypedDict):',
        ...indented(rpcs.map(({ name }) => `${name}: ${UNLISTED}`)),
        `methods_by_name: ${decl.name}Definition.Methods__`,
      ]),
    ];
  };
  const services = partsIn(schema.module, 'interface');
  // Tests call a servicer through its method's descriptor.
  const descriptor = [
    'class Services__(TypedDict):',
    ...indented(services.map(({ name }) => `${name}: ${name}Definition`)),
    `class File__(${UNLISTED}):`,
    '  services_by_name: Services__',
    'DESCRIPTOR: File__',
  ];
  const body = [...types(schema.module), ...flatMap(services, service), ...descriptor];
  // A path need not be a valid name.
  const imported = Array.from(
    imports.aliases,
    ([{ path }, alias]) => `import _${Buffer.from(path).toString('hex')} as ${alias}`,
  );
  return [PRELUDE, ...imported, ...body, `def __getattr__(name): ...`];
});

export const isGeneratedName = (name: string): boolean => GENERATED_MODULE.test(name);

/** The module that an import names, if it is not there and a schema would generate it. */
export function derivedModule(ev: Evaluator, from: SourceFile, specifier: string): Binding | undefined {
  let schema: SourceFile | undefined;
  if (from.origin === 'derived') schema = ev.view.schema(Buffer.from(specifier.slice(1), 'hex').toString());
  else if (from.isOurs && isGeneratedName(specifier)) {
    const path = specifier.replace(/^\.+/, '').replaceAll('.', '/').replace(GENERATED_MODULE, '.proto');
    schema = schemaBehind(ev, from.path, path);
    if (LIBRARY.test(specifier) && !`/${schema?.path}`.endsWith(`/${path}`)) return undefined;
  }
  const file = schema && moduleOf(ev, schema);
  return file && bound([targetOf(file.module)]);
}

/** The derived declaration of the same name as one in a checked-in module. */
export function derivedTwin(ev: Evaluator, decl: Decl): Decl | undefined {
  if (decl.file.generatedFrom === '') return undefined;
  if (decl.parent) {
    const parent = derivedTwin(ev, decl.parent);
    return parent && ev.view.child(parent, decl.name)[0];
  }
  const [schema] = schemasOf(ev, decl.file);
  return schema && moduleOf(ev, schema)?.module;
}

/** Gives a variable of a checked-in module, or a method of its stub, the type that the schema implies. */
export function withDerivedType(ev: Evaluator, found: Binding): Binding {
  const decl = found.targets[0]?.decl;
  const isValue = decl && ['variable', 'constant', 'field'].includes(decl.kind);
  const isUntyped = isValue && (decl.name === 'DESCRIPTOR' || !decl.file.path.endsWith('.pyi'));
  const twin = isUntyped && derivedTwin(ev, decl);
  return twin ? withType(found, () => typeOfTarget(ev, targetOf(twin))) : found;
}
