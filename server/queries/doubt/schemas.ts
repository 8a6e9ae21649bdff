// What a schema declares is used in every language and under many names, most of them common words. So a place that
// spells one counts only if the word is distinctive, or if a message can get to that file.
import type { Entry } from '../../graph/entry.ts';
import type { Graph } from '../../graph/graph.ts';
import type { SourceFile } from '../../graph/source-file.ts';
import { cached, reachable } from '../../model/collections.ts';
import { DeclFlag, isCallableKind } from '../../model/kinds.ts';
import { baseOf } from '../../model/paths.ts';
import { isRpcId, packageOfSchema } from '../../model/schema.ts';
import { pathWord } from '../../model/spelling.ts';
import { callersOf, handlersOf, rpcsOf } from '../../contracts/rpcs.ts';
import { isDistinctive } from './spellings.ts';
import type { Subject } from './subject.ts';
import { Likelihood, type Suspect } from './suspect.ts';

const usersOf = (graph: Graph, path: string): readonly string[] => graph.candidatePaths('mention', path);

/** The files that name a schema's path, package or types with no edge to it, as code does whose generator is not known. */
function* namers(graph: Graph, schema: SourceFile): Iterable<string> {
  for (const text of [baseOf(schema.path), packageOfSchema(schema)].filter(Boolean)) {
    const quoted = [`${text}"`, `${text}'`, `${text}\``];
    for (const { path, source } of graph.candidates('spelling', pathWord(text))) {
      const code = source?.facts.readText();
      if (code && quoted.some((each) => code.includes(each))) yield path;
    }
  }
  for (const decl of schema.childrenOf(schema.module)) {
    const names = schema.exposure.generatedNames!(decl);
    for (const name of decl.kind === 'interface' ? names : names.filter(isDistinctive))
      yield* graph.candidatePaths('unboundName', name);
  }
}

const isGenerated = ({ source }: Entry) => source?.isOurs && !source.isTemplate && source.generatedFrom !== '';

/** The files that use a schema or its generated code, and all that depend on those. */
function dependentsOf(graph: Graph, schema: SourceFile): Set<string> {
  const generated = graph.entries
    .where(isGenerated)
    .filter(({ source }) => baseOf(source!.generatedFrom) === baseOf(schema.path));
  const found = new Set([schema.path, ...generated.map(({ path }) => path), ...namers(graph, schema)]);
  for (const path of found) for (const user of usersOf(graph, path)) found.add(user);
  return found;
}

const known = new WeakMap<Graph, Map<SourceFile, Set<string>>>();

/** Untyped code may also be handed a message by a file that depends on it. */
function canHoldMessage(graph: Graph, schemas: readonly SourceFile[], path: string): boolean {
  const bySchema = cached(known, graph, () => new Map<SourceFile, Set<string>>());
  const sets = schemas.map((schema) => cached(bySchema, schema, () => dependentsOf(graph, schema)));
  const isDependent = (each: string) => sets.some((set) => set.has(each));
  if (isDependent(path)) return true;
  const file = graph.file(path);
  return !!file?.exposure.isDynamic?.(file) && reachable(path, (each) => usersOf(graph, each)).some(isDependent);
}

/** Generated code follows its schema, so nothing in it is a doubt. */
export function mayMeanSchema(graph: Graph, { home, symbol }: Subject, { entry, name, reason }: Suspect): boolean {
  const { source, path } = entry;
  if (!source || source.isTemplate) return true;
  if (source.generatedFrom !== '') return false;
  // A client of a gateway needs nothing that is generated.
  if (reason === 'may request it' || reason === 'its name on the wire') return true;
  // A stub can be injected into untyped code from anywhere.
  if (isRpcId(symbol.id) && reason === 'receiver type unknown' && source.exposure.isDynamic?.(source)) return true;
  const schemas = home.declarations(symbol.id).map(({ file }) => file);
  const canHold = (each: Graph) => canHoldMessage(each, schemas, path);
  // The accessors of any language have prefixes, so it is the schema's own name that has to stand out.
  return (isDistinctive(symbol.name) && isDistinctive(name)) || canHold(graph) || (home !== graph && canHold(home));
}

/** The functions with an rpc's name that may serve it: any if it has no known handler, else those that are marked so. */
export function unlinkedHandlers(graph: Graph, subject: Subject): Suspect[] {
  const { id: rpc } = subject.symbol;
  if (!isRpcId(rpc)) return [];
  const isServed = handlersOf(graph, rpc).some((id) => !graph.symbol(id)?.isTest);
  const callers = new Set(callersOf(graph, rpc).map(({ from }) => from));
  const namesakes = [...subject.names].flatMap((name) => graph.symbolsNamed(name));
  const suspects = namesakes.flatMap(({ id, kind, decl, name }): Suspect[] => {
    const { file, nameStart: start, nameEnd: end, annotations, flags } = decl!;
    if (!isCallableKind(kind) || flags & DeclFlag.Bodiless || isRpcId(id) || callers.has(id)) return [];
    const isMarked = annotations.some((each) => /grpc/i.test(each.name));
    if ((isServed && !isMarked) || rpcsOf(graph, id).length > 0) return [];
    const entry = graph.entries.get(file.path)!;
    return [{ entry, start, end, name, from: id, reason: 'may serve it', likelihood: Likelihood.Medium }];
  });
  return suspects.filter((suspect) => mayMeanSchema(graph, subject, suspect));
}
