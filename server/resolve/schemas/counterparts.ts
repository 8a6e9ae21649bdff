// What a generated or derived declaration stands for in its schema. Generators differ in case and in what they put
// around a name, so one table of affixes serves them all. A name is only ever sought in the file's own schema.
import type { Decl, SourceFile } from '../../graph/source-file.ts';
import { flatMap } from '../../model/collections.ts';
import { isCallableKind, isTypeKind, Space } from '../../model/kinds.ts';
import { dirOf, stemOf } from '../../model/paths.ts';
import { fold, packageOfSchema, sourceNamedBy } from '../../model/schema.ts';
import { shared } from '../database/memo.ts';
import type { Evaluator } from '../evaluator/evaluator.ts';
import { nearestCopies, schemasNamed, schemasWithin } from './copies.ts';
import { placeOf } from './derived.ts';
import { chainOf, partsIn, typesIn } from './names.ts';

/** The side of a service that a type is for. Some generators have one type for both. */
export type Side = 'client' | 'server' | 'either';

export interface Counterpart {
  decl: Decl;
  side?: Side;
  /** It only holds what stands for the members, as a message's `Builder` does. */
  isHolder?: boolean;
}

interface Affixes {
  before: readonly string[];
  after: readonly string[];
}

const affixes = (before: string, after: string): Affixes => ({
  before: ['', ...before.split(' ')],
  after: ['', ...after.split(' ')],
});

const OF_FIELD = affixes(
  'get set has clear add addall put putall remove contains mutable release setallocated merge',
  'list count bytes builder orbuilder builderlist orbuilderlist map value valuelist valuemap ordefault orthrow size case oneofcase fieldnumber asu8 asb64',
);
const OF_RPC = affixes('async prepareasync request get', 'async method');
const OF_TYPE = affixes('i', 'schema orbuilder output json name value');
const OF_SERVICE = affixes(
  'new register unimplemented unsafe add i',
  'client promiseclient clientimpl stub blockingstub blockingv2stub futurestub asyncstub grpc server servicer ' +
    'servicertoserver service base implbase handler handlers handlerserver controller implementation ' +
    'serviceimplementation definition servicedesc',
);
const SERVES = /server|servicer|service$|base$|handlers?$|controller$|implementation$/;

/** The longest part of a name that is in a table and has only affixes around it, with what stands after it. */
function within<T>(table: ReadonlyMap<string, T>, name: string, { before, after }: Affixes): [T, string] | undefined {
  const word = fold(name);
  let best: [core: string, suffix: string] | undefined;
  for (const prefix of before.filter((each) => word.startsWith(each))) {
    for (const suffix of after.filter((each) => word.endsWith(each))) {
      const core = word.slice(prefix.length, word.length - suffix.length);
      if (table.has(core) && core.length > (best?.[0].length ?? 0)) best = [core, suffix];
    }
  }
  return best && [table.get(best[0])!, best[1]];
}

const byFoldedName = (decls: readonly Decl[]) => new Map(decls.toReversed().map((decl) => [fold(decl.name), decl]));

const membersOf = shared(new Map(), (_: Evaluator, type: Decl): ReadonlyMap<string, Decl> =>
  byFoldedName(partsIn(type, 'field', 'method', 'enum-member')),
);

interface Tops {
  /** Nested names are joined with underscores. */
  exact: ReadonlyMap<string, Decl>;
  types: ReadonlyMap<string, Decl>;
  services: ReadonlyMap<string, Decl>;
}

/** What a generator may declare at the top of a file, where it has no nested types. */
const topsOf = shared(undefined, (_: Evaluator, { module }: SourceFile): Tops | undefined => {
  const [types, services] = [typesIn(module), partsIn(module, 'interface')];
  const flat = (decl: Decl, skipped?: Decl) =>
    [...chainOf(skipped ? skipped.parent! : decl.parent!), decl.name].join('_');
  const members = flatMap([...types, ...services], (type) => partsIn(type, 'enum-member', 'field', 'method'));
  const exact = new Map([
    // An enum's values are also in the scope around it.
    ...flatMap(members, (each): [string, Decl][] =>
      each.kind === 'enum-member' ? [[flat(each, each.parent), each]] : [],
    ),
    ...members.map((each): [string, Decl] => [each.kind === 'field' ? fold(flat(each)) : flat(each), each]),
    ...types.map((each): [string, Decl] => [flat(each), each]),
  ]);
  return { exact, types: new Map(types.map((each) => [fold(flat(each)), each])), services: byFoldedName(services) };
});

function atTop(ev: Evaluator, schema: SourceFile, { name, kind }: Decl): Counterpart | undefined {
  const { exact, types, services } = topsOf(ev, schema)!;
  // A choice has a struct for each of its fields.
  const wrapped = kind === 'struct' && name.includes('_') ? exact.get(fold(name)) : undefined;
  const named = exact.get(name.replace(/_FullMethodName$/, '')) ?? wrapped;
  if (named) return { decl: named };
  const [service, suffix = ''] = within(services, name, OF_SERVICE) ?? [];
  if (service)
    return { decl: service, side: SERVES.test(suffix) ? 'server' : /client|stub/.test(suffix) ? 'client' : 'either' };
  const [type] = (isCallableKind(kind) ? undefined : within(types, name, OF_TYPE)) ?? [];
  return type && { decl: type };
}

function inService(ev: Evaluator, outer: Counterpart, decl: Decl): Counterpart | undefined {
  const word = fold(decl.name);
  if (isTypeKind(decl.kind)) {
    const side = SERVES.test(word) ? 'server' : /client|stub/.test(word) ? 'client' : outer.side;
    return { decl: outer.decl, side };
  }
  const [rpc, suffix] = within(membersOf(ev, outer.decl), decl.name, OF_RPC) ?? [];
  // A method's descriptor is neither called nor implemented.
  if (rpc) return { decl: rpc, side: suffix === 'method' ? undefined : outer.side };
  return word === 'methods' ? { ...outer, isHolder: true } : undefined;
}

function inMessage(ev: Evaluator, message: Decl, decl: Decl): Counterpart | undefined {
  const { name, kind, file } = decl;
  const nested = message.file.childrenNamed(message, name).find(({ space }) => space === Space.Type);
  if (nested && !isCallableKind(kind) && (kind !== 'field' || !membersOf(ev, message).has(fold(name))))
    return { decl: nested };
  if (/^(Builder|Types|AsObject)$/.test(name) && kind !== 'field') return { decl: message, isHolder: true };
  const value = flatMap(partsIn(message, 'enum'), (type) => type.file.childrenNamed(type, name))[0];
  if (value) return { decl: value };
  const [field] = within(membersOf(ev, message), name, OF_FIELD) ?? [];
  // `build()` and `String()` are no accessors of fields with those names, but where accessors have no prefix.
  const isBare = field && isCallableKind(kind) && fold(name) === fold(field.name);
  if (isBare && !(file.exposure.hasPathMark && name.replace(/_$/, '') === field.name.toLowerCase())) return undefined;
  return field && { decl: field };
}

function inEnum(ev: Evaluator, type: Decl, { name }: Decl): Counterpart | undefined {
  const [values, word] = [membersOf(ev, type), fold(name)];
  const value = values.get(word) ?? values.get(fold(type.name) + word) ?? values.get(word.replace(/^k|value$/, ''));
  return value && { decl: value };
}

/** The schema that a file was generated or derived from. A file that is named after a package has all of its schemas. */
export const schemasOf = shared([], (ev: Evaluator, file: SourceFile): readonly SourceFile[] => {
  if (file.origin === 'derived') return [ev.view.schema(placeOf(file.path))!];
  const named = schemasNamed(ev, file.path, file.generatedFrom);
  if (!file.isOurs) return named.filter((schema) => isSourceOfInstalled(ev, schema, file)).slice(0, 1);
  if (named.length === 0 && sourceNamedBy(file.module) === '') {
    const all = schemasWithin(ev, stemOf(file.path)).filter((each) => packageOfSchema(each) === stemOf(file.path));
    return nearestCopies(ev, file.path, all);
  }
  // Unrelated schemas may have one name, such as `service.proto`.
  const fits = (schema: SourceFile) => declaredAtTop(ev, file.module).some((decl) => atTop(ev, schema, decl));
  return named.length > 1 ? [named.find(fits) ?? named[0]!] : named;
});

/** A package may be built from the repository's schema. It may also just share its name, so that alone is not enough. */
function isSourceOfInstalled(ev: Evaluator, schema: SourceFile, file: SourceFile): boolean {
  const { generatedFrom: path } = file;
  if (path.includes('/') && `/${schema.path}`.endsWith(`/${path}`)) return true;
  if (dirOf(path).startsWith('google/') || file.path.includes('/google/')) return false;
  const found = new Set(declaredAtTop(ev, file.module).map((decl) => atTop(ev, schema, decl)?.decl));
  const [services, types] = [partsIn(schema.module, 'interface'), partsIn(schema.module, 'struct', 'enum')];
  return [services, types].some((decls) => decls.length > 0 && decls.every((decl) => found.has(decl)));
}

const declaredAtTop = (ev: Evaluator, scope: Decl): Decl[] =>
  flatMap(ev.view.children(scope), (decl) => (decl.kind === 'namespace' ? declaredAtTop(ev, decl) : decl));

/** The nearest declaration with a name that it is a member of, or is written in. */
function ownerOf(ev: Evaluator, decl: Decl): Decl | undefined {
  const isOutside = decl.qualifier !== '' || decl.parent!.kind === 'block';
  let owner = (isOutside ? ev.language.symbols.container(ev, decl) : undefined) ?? decl.parent;
  while (owner?.parent && (owner.name === '' || owner.kind === 'shape' || owner.kind === 'block')) owner = owner.parent;
  return owner;
}

const counterpartIn = shared(undefined, (ev: Evaluator, decl: Decl): Counterpart | undefined => {
  const schemas = schemasOf(ev, decl.file);
  if (schemas.length === 0 || decl.kind === 'type-parameter') return undefined;
  if (!decl.parent) return { decl: schemas[0]!.module };
  const owner = ownerOf(ev, decl)!;
  const outer = owner.parent ? counterpartOf(ev, owner) : undefined;
  if (decl.kind === 'constructor') return undefined;
  if (outer?.decl.kind === 'interface') return inService(ev, outer, decl);
  if (outer?.decl.kind === 'struct') return inMessage(ev, outer.decl, decl);
  if (outer?.decl.kind === 'enum') return inEnum(ev, outer.decl, decl);
  // The cases of a choice are named after its fields.
  if (outer && owner.kind === 'enum') return inEnum(ev, outer.decl.parent!, decl);
  if (outer) return outer.decl.kind === 'field' && fold(decl.name) === fold(outer.decl.name) ? outer : undefined;
  // Only a class around the whole file has types in it that stand for something.
  const isAtTop =
    owner.kind === 'module' || owner.kind === 'namespace' || (isTypeKind(decl.kind) && isTypeKind(owner.kind));
  const isPackage = decl.kind === 'namespace' && decl.file.exposure.isStructural !== true;
  return isAtTop && !isPackage ? schemas.map((schema) => atTop(ev, schema, decl)).find(Boolean) : undefined;
});

export const counterpartOf = (ev: Evaluator, decl: Decl): Counterpart | undefined =>
  decl.file.origin === 'derived' || decl.file.generatedFrom !== '' ? counterpartIn(ev, decl) : undefined;
