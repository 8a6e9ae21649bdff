// From what a user wrote to one symbol. Nothing is guessed: several matches and none are both errors
// that say what could be written instead.
import { routesCalled } from '../contracts/http/tree.ts';
import { routesOf } from '../contracts/http/routes.ts';
import type { Edge } from '../graph/entry.ts';
import { formatOf } from '../graph/formats.ts';
import type { Graph, GraphSymbol } from '../graph/graph.ts';
import type { Decl, SourceFile } from '../graph/source-file.ts';
import { unique } from '../model/collections.ts';
import { UserError } from '../model/errors.ts';
import { compareText } from '../model/hash.ts';
import { isPackageId, moduleId, packageId, parseId, pathOfId } from '../model/ids.ts';
import { DeclFlag, EdgeFlag } from '../model/kinds.ts';
import { baseOf, dirOf, extensionOf, joinPath, stemOf } from '../model/paths.ts';
import { isSchemaId } from '../model/schema.ts';
import type { Task } from '../scheduler/task.ts';
import type { TargetProblem } from './answers.ts';
import { describeSymbol } from './describe.ts';
import { nearNames } from './search.ts';
import { rpcsNamed, serversOf } from '../contracts/rpcs.ts';

export interface TargetQuery {
  /** A name, `Container.member`, an id, a route, `file:line:column`, `file:line` or a file's path. */
  target: string;
  /** A file or directory that the symbol is declared in. */
  file?: string;
}

export interface Mention {
  start: number;
  end: number;
  /** What is declared here, then what is referred to. */
  symbols: GraphSymbol[];
}

const MAX_LISTED = 30;
const POSITION = /^(.+?):(\d+)(?::(\d+))?$/s;

/** A key that nothing reads, and that fills or names a symbol of the repository, means that symbol. */
function isMereUse(graph: Graph, decl: Decl): boolean {
  if (!(decl.flags & DeclFlag.Key) || graph.isUsed(graph.idOf(decl))) return false;
  const edges = graph.entries.get(decl.file.path)!.edgesAt(decl.nameStart);
  return edges.some(
    ({ start, to, flags }) => start === decl.nameStart && !isPackageId(to) && !(flags & EdgeFlag.Implicit),
  );
}

/** The identifier at an offset, or ending at it, if it declares or refers to any symbol. */
export function mentionAt(graph: Graph, path: string, offset: number): Mention | undefined {
  const decls = (graph.file(path)?.decls ?? []).filter(
    ({ key, nameStart, nameEnd }) => key !== '' && nameStart < nameEnd && nameStart <= offset && offset <= nameEnd,
  );
  const declared = new Set(decls.map(({ nameStart }) => nameStart));
  const edges = (graph.entries.get(path)?.edgesAt(offset) ?? []).filter(({ start, end }) => start < end);
  // An implicit edge on a declared name, such as that of a typedef, is not what the name means.
  const isMention = ({ flags, start }: Edge) => !(flags & EdgeFlag.Implicit && declared.has(start));
  const near = [
    ...decls
      .filter((decl) => !isMereUse(graph, decl))
      .map((decl) => ({ start: decl.nameStart, end: decl.nameEnd, id: graph.idOf(decl) })),
    ...edges.filter(isMention).map(({ start, end, to }) => ({ start, end, id: to })),
  ];
  const [best] = near.toSorted((a, b) => +(a.end === offset) - +(b.end === offset) || b.start - a.start);
  if (!best) return undefined;
  const ids = unique(near.filter(({ start }) => start === best.start).map(({ id }) => id));
  return { start: best.start, end: best.end, symbols: ids.flatMap((id) => graph.symbol(id) ?? []) };
}

function listed(symbols: readonly GraphSymbol[]): string {
  const lines = symbols
    .slice(0, MAX_LISTED)
    .map(describeSymbol)
    .map(({ id, line }) => `\n  ${id}  (line ${line})`);
  return lines.join('') + (symbols.length > MAX_LISTED ? `\n  … and ${symbols.length - MAX_LISTED} more` : '');
}

function ambiguous(target: string, symbols: readonly GraphSymbol[]): UserError {
  const sorted = symbols.toSorted((a, b) => compareText(a.id, b.id));
  const problem: TargetProblem = { code: 'ambiguous-target', candidates: sorted.map(describeSymbol) };
  const advice = 'Give one of these ids, or narrow it with --file or Container.name';
  return new UserError(
    `"${target}" is ambiguous: ${symbols.length} symbols match. ${advice}:${listed(sorted)}`,
    problem,
  );
}

function unknown(cause: string, near: readonly GraphSymbol[] = []): UserError {
  const problem: TargetProblem = { code: 'unknown-target', suggestions: near.map(describeSymbol) };
  return new UserError(near.length > 0 ? `${cause}. Did you mean:${listed(near)}` : cause, problem);
}

const normalise = (path: string): string => joinPath(path.replaceAll('\\', '/'));

/** The file at a path, or else those whose paths end with it. */
function filesCalled(graph: Graph, path: string): SourceFile[] {
  const wanted = normalise(path);
  const exact = graph.file(path) ?? graph.file(wanted);
  if (exact) return [exact];
  const namesakes = graph.candidates('baseName', baseOf(wanted));
  return namesakes.flatMap((entry) => (entry.path.endsWith(`/${wanted}`) && graph.file(entry.path)) || []);
}

const modulesOf = (graph: Graph, files: readonly SourceFile[]): GraphSymbol[] =>
  files.flatMap(({ path }) => graph.symbol(moduleId(path)) ?? []);

const componentOf = (graph: Graph, { path }: SourceFile): GraphSymbol | undefined =>
  graph.symbolsIn(path).find(({ decl }) => decl!.flags & DeclFlag.NamedByFile);

function* missingFile(graph: Graph, path: string): Task<UserError> {
  const input = graph.entries.get(normalise(path))?.input;
  if (input?.kind === 'skipped') return unknown(`${path} was skipped: ${input.reason}`);
  const language = input?.kind === 'unread' && formatOf(path).name;
  if (language) return unknown(`${path} is ${language}, which knockon does not read`);
  const near = yield* nearNames(graph, baseOf(normalise(path)), (decl) => decl.kind === 'module');
  return unknown(`${path} is not an indexed source file`, near);
}

function* atPosition(graph: Graph, path: string, line: number, column?: number): Task<GraphSymbol[]> {
  const files = filesCalled(graph, path);
  if (files.length > 1) throw ambiguous(path, modulesOf(graph, files));
  const [file] = files;
  if (!file) throw yield* missingFile(graph, path);
  if (line === 0 || column === 0) throw unknown('lines and columns start at 1');
  const start = file.facts.lineStart(line);
  if (start === undefined) throw unknown(`${file.path} has no line ${line}`);
  const end = file.facts.lineStart(line + 1) ?? file.module.end + 1;
  const isHere = (offset: number) => start <= offset && offset < end;
  const symbolsOf = (ids: string[]) => unique(ids).flatMap((id) => graph.symbol(id) ?? []);

  const decls = file.decls.filter(
    (decl) => decl.key !== '' && decl.parent && isHere(decl.nameStart) && !isMereUse(graph, decl),
  );
  const declared = symbolsOf(decls.map((decl) => graph.idOf(decl)));
  if (column === undefined && declared.length > 0) return declared;
  const offset = start + (column ?? Infinity) - 1;
  // A name that both declares and refers, as in a shorthand property, means what it declares.
  const own = decls.findLast((decl) => decl.nameStart <= offset && offset < decl.nameEnd);
  const found = own ? symbolsOf([graph.idOf(own)]) : isHere(offset) ? mentionAt(graph, file.path, offset)?.symbols : [];
  if (found?.length) return found;

  const place = [file.path, line, ...(column ? [column] : [])].join(':');
  const site = graph.unboundIn(file.path).find((each) => each.start <= offset && offset < each.end);
  if (site) throw unknown(`"${site.name}" at ${place} could not be bound: ${site.reason}`);
  const mentioned = symbolsOf(graph.edgesIn(file.path).flatMap((edge) => (isHere(edge.start) ? edge.to : [])));
  const near = new Map([...declared, ...mentioned].map((symbol) => [symbol.id, symbol]));
  throw unknown(`no symbol at ${place}`, [...near.values()]);
}

/** Splits `A::b(int)` or `A#b(int)` into `A.b` and `(int)`. */
function splitName(text: string): { dotted: string; overload: string } {
  const [overload = ''] = /\(.*$|#\d+$/s.exec(text) ?? [];
  return { dotted: text.slice(0, text.length - overload.length).replaceAll(/::|(?<=\w)#/g, '.'), overload };
}

const lastName = (dotted: string): string => dotted.slice(dotted.lastIndexOf('.') + 1);

const compact = (text: string): string => text.replaceAll(/\s+/g, '');

/** The ids of the types that have a name as their second name, as `typedef struct Tray_ Tray` gives one. */
function typesCalled(graph: Graph, name: string): Set<string> {
  const ids = new Set(graph.symbolsNamed(name).flatMap(({ id, kind }) => (kind === 'type' ? id : [])));
  for (const id of ids) for (const { to, flags } of graph.outgoing(id)) if (flags & EdgeFlag.SecondName) ids.add(to);
  return ids;
}

function named(graph: Graph, text: string): GraphSymbol[] {
  const exact = graph.symbolsNamed(text);
  const { dotted, overload } = splitName(text);
  const pool = text === lastName(dotted) ? [] : graph.symbolsNamed(lastName(dotted));
  const under = (prefixOf: (path: string) => string) =>
    pool.filter(({ id, qualifiedName }) => {
      const own = splitName(qualifiedName);
      const isOverload = overload === '' || compact(own.overload) === compact(overload);
      return isOverload && `.${prefixOf(pathOfId(id))}.${own.dotted}`.endsWith(`.${dotted}`);
    });
  const qualified = [...exact, ...under(() => '')];
  if (qualified.length > 0) return qualified;
  const aliased = pool.length > 0 ? typesCalled(graph, lastName(dotted.slice(0, dotted.lastIndexOf('.')))) : undefined;
  const members = pool.filter(({ id }) => aliased?.has(graph.container(id)!));
  if (members.length > 0) return members;
  // `store.Open` may lead with a directory or a file, as packages and modules are written in source.
  const dots = (path: string) => path.slice(0, path.length - extensionOf(path).length).replaceAll('/', '.');
  return unique([...under(dots), ...under((path) => dirOf(path).replaceAll('/', '.'))]);
}

/**
 * A type's name does not mean its constructor, nor a function's name the test case that is called after it.
 * The key of a literal yields to a declared name, and one that is not used to one that is.
 */
function withoutEchoes(graph: Graph, symbols: readonly GraphSymbol[]): GraphSymbol[] {
  const ids = new Set(symbols.map(({ id }) => id));
  const isShorthand = (id: string) =>
    graph.outgoing(id).some(({ to, flags }) => flags & EdgeFlag.SecondName && ids.has(to));
  const plain = symbols.filter(
    ({ id, kind }) =>
      kind !== 'test' &&
      !(kind === 'constructor' && ids.has(graph.container(id)!)) &&
      !(kind === 'field' && isShorthand(id)),
  );
  const declared = plain.filter(({ decl }) => !((decl?.flags ?? 0) & DeclFlag.Key));
  const used = declared.length > 0 ? declared : plain.filter(({ id }) => graph.isUsed(id));
  return [used, plain].find(({ length }) => length > 0) ?? [...symbols];
}

/** The paths of the source files that a file's or a directory's path stands for. */
export function* scopeOf(graph: Graph, file: string): Task<Set<string>> {
  const directory = normalise(file);
  const inside = graph.filePathsUnder(directory);
  const paths = inside.length > 0 ? inside : filesCalled(graph, file).map(({ path }) => path);
  if (paths.length === 0) throw yield* missingFile(graph, file);
  return new Set(paths);
}

/** A route may be given with its parameters spelled in any way, or with values in their place. */
function* handlersOf(graph: Graph, target: string, scope: Set<string> | '' | undefined): Task<GraphSymbol[]> {
  const routes = routesCalled((yield* routesOf(graph)).all, target);
  return routes.flatMap(({ file, handler }) =>
    serversOf(graph, handler)
      .filter((id) => !scope || scope.has(file.path) || scope.has(pathOfId(id)))
      .flatMap((id) => graph.symbol(id) ?? []),
  );
}

function* candidatesFor(graph: Graph, { target, file }: TargetQuery): Task<GraphSymbol[]> {
  const byId = graph.symbol(target);
  if (byId && (!isPackageId(target) || graph.isUsed(target))) return [byId];
  const rpcs = rpcsNamed(graph, target);
  if (rpcs.length > 0) return rpcs;
  const served = /^[A-Z]+ \S/.test(target)
    ? yield* handlersOf(graph, target, file && (yield* scopeOf(graph, file)))
    : [];
  if (served.length > 0) return served;
  const [, path, line, column] = POSITION.exec(target) ?? [];
  if (path) return yield* atPosition(graph, path, Number(line), column === undefined ? undefined : Number(column));

  // An id that has lost its kind or its discriminator is still a file and a name.
  const inFile = graph.file(pathOfId(target)) ? target.slice(target.indexOf('::') + 2) : undefined;
  const parsed = parseId(target);
  const name = parsed?.qualifiedName || inFile || target;
  const where = parsed || inFile ? pathOfId(target) : file;
  const scope = where === undefined ? undefined : parsed ? new Set([where]) : yield* scopeOf(graph, where);
  const everywhere = named(graph, name);
  const found = everywhere.filter(
    ({ id, kind }) =>
      kind === (parsed?.kind ?? kind) && graph.declarations(id).some((decl) => scope?.has(decl.file.path) ?? true),
  );
  if (found.length > 0) return found;
  const files = filesCalled(graph, target);
  if (files.length > 0) return files.flatMap((each) => componentOf(graph, each) ?? modulesOf(graph, [each]));
  const namesakes = graph.files().filter((each) => stemOf(each.path) === name && (scope?.has(each.path) ?? true));
  const components = namesakes.flatMap((each) => componentOf(graph, each) ?? []);
  if (components.length > 0) return components;
  if (everywhere.length > 0) throw unknown(`no symbol "${name}" in ${where}`, everywhere.slice(0, MAX_LISTED));
  if (graph.isUsed(packageId(target))) return [graph.symbol(packageId(target))!];

  const isPath = !parsed && !inFile && (/[/\\]/.test(target) || graph.entries.has(target));
  if (isPath) throw yield* missingFile(graph, target);
  const near = yield* nearNames(graph, lastName(splitName(name).dotted), () => true);
  const unread = [...graph.entries.values()].filter(
    ({ path, input }) => input.kind === 'skipped' || (input.kind === 'unread' && formatOf(path).name),
  );
  const caveat = unread.length > 0 && near.length === 0 ? ' (some files were not read: see `knockon status`)' : '';
  throw unknown(`unknown target: no symbol is named "${name}"${caveat}`, near);
}

/** Throws a `UserError`, whose data is a `TargetProblem`, unless exactly one symbol is meant. */
export function* resolveTarget(graph: Graph, query: TargetQuery): Task<GraphSymbol> {
  const found = yield* candidatesFor(graph, query);
  // What is generated from a schema's declaration is no rival of it.
  const written = found.some(({ id }) => isSchemaId(id))
    ? found.filter(({ decl }) => !decl?.file.generatedFrom)
    : found;
  const symbols = withoutEchoes(graph, [...new Map(written.map((symbol) => [symbol.id, symbol])).values()]);
  if (symbols.length > 1) throw ambiguous(query.target, symbols);
  return symbols[0]!;
}
