// The calls by which a library makes a client or a server from the description of a service. Their real types say
// too little, or are not installed, so the derived declarations stand in for them.
import type { Decl, SourceFile } from '../../graph/source-file.ts';
import { flatMap, unique } from '../../model/collections.ts';
import type { ExprId, ExprOf } from '../../model/expr.ts';
import { isOwner } from '../../model/declaration.ts';
import { Space } from '../../model/kinds.ts';
import { camelCase, dotted, packageOfSchema, uncapitalised } from '../../model/schema.ts';
import { relationsOfEach } from '../../resolve/abandoned.ts';
import { bindDecls, typeOfBinding } from '../../resolve/evaluator/declarations.ts';
import { RECEIVER_UNKNOWN, typed, type Binding } from '../../resolve/evaluator/binding.ts';
import { expectedArgument } from '../../resolve/evaluator/calls.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { isDeclared, type PrimitiveType, type Type } from '../../resolve/evaluator/types.ts';
import { findMember } from '../../resolve/kit/members.ts';
import type { Relation } from '../../resolve/rules.ts';
import { nearestCopies, schemasWithin } from '../../resolve/schemas/copies.ts';
import { counterpartOf } from '../../resolve/schemas/counterparts.ts';
import { partsIn } from '../../resolve/schemas/names.ts';
import { flatName, moduleOfSchema } from './generated.ts';

type Call = ExprOf<'call'>;

/** The primitive that proto-loader's packages are. Its value is the path of the file that loads, and a package. */
export const LOADED = 'loaded package';
const MAKES_CLIENT = /^create(Promise|Callback)?Client$/;
/** With the derived type of the handlers that each takes. */
const SERVES = new Map([
  ['addService', 'Server'],
  ['service', 'Implementation'],
  ['add', 'Implementation'],
]);

function calleeName(file: SourceFile, call: Call): string {
  const callee = file.facts.expr(call.callee);
  return callee.op === 'member' || callee.op === 'name' ? callee.name : '';
}

/** The older `grpc` package loads a schema itself. */
function isOnGrpc({ facts }: SourceFile, call: Call): boolean {
  const callee = facts.expr(call.callee);
  const receiver = callee.op === 'member' ? facts.expr(callee.of) : undefined;
  return receiver?.op === 'name' && receiver.name === 'grpc';
}

function derivedAs(ev: Evaluator, { file }: Decl, name: string, space: number): Binding {
  const module = moduleOfSchema(ev, file)?.module;
  return module ? bindDecls(ev, ev.view.child(module, name), space) : RECEIVER_UNKNOWN;
}

const derivedType = (ev: Evaluator, decl: Decl, suffix = ''): Type =>
  typeOfBinding(ev, derivedAs(ev, decl, flatName(decl) + suffix, Space.Type), Space.Type);

/** The service or the message that a value describes. */
function described(ev: Evaluator, file: SourceFile, id: ExprId | undefined, kind: Decl['kind']): Decl | undefined {
  if (!ev.view.hasSchemas()) return undefined;
  const expr = file.facts.expr(id ?? 0);
  if (expr.op === 'same') return described(ev, file, expr.of, kind);
  if (expr.op === 'member' && expr.name === 'service') return described(ev, file, expr.of, kind);
  if (expr.op !== 'member' && expr.op !== 'name') return undefined;
  const type = ev.type(file, id!);
  const decls = [...ev.bind(file, id!).targets.map(({ decl }) => decl), ...(isDeclared(type) ? [type.decl] : [])];
  return decls.map((decl) => counterpartOf(ev, decl)?.decl).find((decl) => decl?.kind === kind);
}

export function loadedMember(ev: Evaluator, { value }: PrimitiveType, name: string, space: number): Binding {
  const [from = '', scope = ''] = value.split('\0');
  const own = schemasWithin(ev, scope).filter((schema) => packageOfSchema(schema) === scope);
  const [decl] = flatMap(nearestCopies(ev, from, own), (schema) => schema.childrenNamed(schema.module, name));
  if (decl) return derivedAs(ev, decl, name, space);
  const inner = dotted(scope, name);
  return schemasWithin(ev, inner).length > 0
    ? typed(ev.types.primitive(LOADED, `${from}\0${inner}`))
    : RECEIVER_UNKNOWN;
}

/** What `loadPackageDefinition`, `createClient(Service)` and `create(MessageSchema)` give. */
export function rpcResult(ev: Evaluator, file: SourceFile, call: Call): Type | undefined {
  const name = file.isOurs ? calleeName(file, call) : '';
  if (name === 'loadPackageDefinition' || (name === 'load' && isOnGrpc(file, call)))
    return ev.types.primitive(LOADED, `${file.path}\0`);
  const kind = MAKES_CLIENT.test(name)
    ? 'interface'
    : /^(create|fromBinary|fromJson)$/.test(name)
      ? 'struct'
      : undefined;
  const decl = kind && described(ev, file, call.args[0], kind);
  return decl && derivedType(ev, decl, kind === 'interface' ? 'Client' : '');
}

export function expectedByCall(ev: Evaluator, file: SourceFile, id: ExprId, index: number): Type {
  const call = index === 1 && file.isOurs ? file.facts.expr(id) : undefined;
  const name = call?.op === 'call' ? calleeName(file, call) : '';
  const kind = SERVES.has(name) ? 'interface' : name === 'create' ? 'struct' : undefined;
  const decl = kind && described(ev, file, (call as Call).args[0], kind);
  return decl ? derivedType(ev, decl, SERVES.get(name)) : expectedArgument(ev, file, id, index);
}

/** The functions in the object that a server is given for a service. The code of one with no name is its holder's. */
function* handlersAt(ev: Evaluator, file: SourceFile, index: number): Iterable<Relation> {
  const { expr, owner } = file.facts.site(index);
  const call = file.facts.expr(expr);
  const service = call.op === 'call' && call.args.length > 1 && described(ev, file, call.args[0], 'interface');
  if (!service) return;
  const handlers = ev.type(file, call.args[1]!);
  for (const rpc of partsIn(service, 'method')) {
    for (const key of unique([rpc.name, uncapitalised(rpc.name), uncapitalised(camelCase(rpc.name))])) {
      const found = findMember(ev, handlers, key);
      const type = typeOfBinding(ev, found);
      let from = type.kind === 'function' && type.decl.file.isOurs ? type.decl : found.targets[0]?.decl;
      while (from && !isOwner(from)) from = from.parent;
      if (!from?.file.isOurs || from.file.generatedFrom !== '') continue;
      yield { at: from.file === file ? from : file.decls[owner]!, from, kind: 'implements', to: rpc };
    }
  }
}

export const handlersIn = (ev: Evaluator, file: SourceFile): Iterable<Relation> =>
  relationsOfEach(ev, file, file.facts.sitesNamed(SERVES.keys()), (index) => handlersAt(ev, file, index));
