// The rules that judge one symbol at a time.
import vm from 'node:vm';
import { matchGlobs } from '../../config/globs.ts';
import type { RuleOf } from '../../config/rules.ts';
import type { Graph, GraphSymbol } from '../../graph/graph.ts';
import { UserError } from '../../model/errors.ts';
import { DeclFlag } from '../../model/kinds.ts';
import type { Task } from '../../scheduler/task.ts';
import { directUses, isImportLine } from '../../queries/consumers.ts';
import { reachedByTests, testsReaching } from '../../queries/flows/index.ts';
import type { Doubt } from '../answers.ts';
import { predecessorOf } from '../diff/comparison.ts';
import { doubtAt, doubtOfPossible, placeOfName } from '../places.ts';
import { doubtAbout } from '../../queries/doubt/index.ts';
import { hiddenUses } from '../uses.ts';
import type { Found, Judge, Findings, Subject } from './judge.ts';
import { doubtOfSite, unreadFiles } from './links.ts';
import { selected } from './select.ts';

const MATCH_TIMEOUT_MS = 2000;

export const foundAt = ({ id, decl }: GraphSymbol, message: string): Found => ({
  ...placeOfName(decl!),
  message,
  symbol: id,
  key: [id],
});

/** Has a name of the author's choosing, and is no test code. */
export const isOrdinary = ({ kind, isTest, decl }: GraphSymbol): boolean =>
  !isTest &&
  kind !== 'module' &&
  kind !== 'namespace' &&
  kind !== 'constructor' &&
  !(decl!.flags & (DeclFlag.Implicit | DeclFlag.Handler));

/** Skipped and damaged files may declare symbols that a rule never saw. */
export function* startFindings({ graph }: Subject, patterns: readonly string[] = ['**']): Task<Findings> {
  const globs = patterns.map((pattern) => pattern.split('::')[0] || '**');
  return { found: [], possible: yield* unreadFiles(graph, matchGlobs(globs)) };
}

/** The pattern comes from the repository, and one that backtracks without end must not hang the daemon. */
function testAll(rule: RuleOf<'naming-convention'>, symbols: readonly GraphSymbol[]): boolean[] {
  if (symbols.length === 0) return [];
  const names = symbols.map(({ name }) => name);
  try {
    const script = 'const regex = new RegExp(source); names.map((name) => regex.test(name))';
    return vm.runInNewContext(script, { source: rule.matches, names }, { timeout: MATCH_TIMEOUT_MS }) as boolean[];
  } catch {
    throw new UserError(`rule "${rule.name}": matching /${rule.matches}/ took more than ${MATCH_TIMEOUT_MS} ms`);
  }
}

export const namingConvention: Judge<'naming-convention'> = function* (rule, subject) {
  const findings = yield* startFindings(subject, rule.symbols);
  const symbols: GraphSymbol[] = [];
  for (const symbol of selected(subject, { patterns: rule.symbols, kinds: rule.kinds, isUsual: isOrdinary })) {
    symbols.push(symbol);
    yield;
  }
  const matches = testAll(rule, symbols);
  findings.found = symbols
    .filter((_, index) => !matches[index])
    .map((symbol) => ({
      ...foundAt(symbol, `${symbol.name} does not match /${rule.matches}/`),
      key: [symbol.id, symbol.name],
    }));
  return findings;
};

export const requiresTest: Judge<'requires-test'> = function* ({ symbols: patterns, kinds, new_only }, subject) {
  const { graph, comparison } = subject;
  const isUsual = (symbol: GraphSymbol) =>
    isOrdinary(symbol) &&
    (symbol.kind === 'function' || symbol.kind === 'method') &&
    graph.declarations(symbol.id).some(({ flags }) => !(flags & DeclFlag.Bodiless));
  const findings = yield* startFindings(subject, patterns);
  // An edit to one test can leave any symbol unreached.
  const files = new_only ? subject.files : graph.files();
  for (const symbol of selected({ ...subject, files }, { patterns, kinds, isUsual })) {
    yield;
    if (symbol.isTest || (new_only && predecessorOf(comparison!, symbol.id))) continue;
    if ((yield* reachedByTests(graph))(symbol.id)) continue;
    const { possible } = yield* testsReaching(graph, [symbol.id]);
    const doubts = (yield* hiddenUses(graph, symbol)).filter(({ file }) => graph.file(file)?.facts.damage.length !== 0);
    const reason = `only a site that could not be bound may lead from a test to ${symbol.qualifiedName}`;
    if (possible.length > 0) doubts.push(doubtAt(placeOfName(symbol.decl!), reason));
    if (doubts.length > 0) findings.possible.push(...doubts);
    else findings.found.push(foundAt(symbol, `no test reaches ${symbol.qualifiedName}`));
  }
  return findings;
};

interface Fan {
  noun: string;
  count(graph: Graph, symbol: GraphSymbol): Task<{ known: number; hidden: Doubt[] }>;
}

function* judgeFan(rule: RuleOf<'max-fan-in' | 'max-fan-out'>, subject: Subject, { noun, count }: Fan): Task<Findings> {
  const { scope: patterns, kinds, threshold } = rule;
  const findings = yield* startFindings(subject, patterns);
  for (const symbol of selected(subject, {
    patterns,
    kinds,
    isUsual: ({ kind, isTest }) => kind !== 'module' && !isTest,
  })) {
    const { known, hidden } = yield* count(subject.graph, symbol);
    const message = `${symbol.qualifiedName} has ${known} ${noun}, more than ${threshold}`;
    if (known > threshold) findings.found.push(foundAt(symbol, message));
    else if (known + hidden.length > threshold) findings.possible.push(...hidden);
    yield;
  }
  return findings;
}

export const maxFanIn: Judge<'max-fan-in'> = (rule, subject) =>
  judgeFan(rule, subject, {
    noun: 'consumers',
    *count(graph, symbol) {
      const uses = (yield* directUses(graph, symbol.id)).filter(
        ({ edge }) => symbol.kind === 'module' || !isImportLine(edge),
      );
      const consumers = new Set(uses.map(({ edge }) => edge.from)).add(symbol.id);
      const { possible } = yield* doubtAbout(graph, symbol);
      const unknown = new Map(
        possible.filter((site) => !consumers.has(site.symbol)).map((site) => [site.symbol, site]),
      );
      return { known: consumers.size - 1, hidden: Array.from(unknown.values(), doubtOfPossible) };
    },
  });

export const maxFanOut: Judge<'max-fan-out'> = (rule, subject) => {
  const unboundIn = new Map<string, ReturnType<Graph['unboundIn']>>();
  return judgeFan(rule, subject, {
    noun: 'targets',
    *count(graph, { id }) {
      const targets = new Set(graph.outgoing(id).map(({ to }) => to)).add(id);
      const paths = graph.declarations(id).map(({ file }) => file.path);
      for (const path of paths) if (!unboundIn.has(path)) unboundIn.set(path, graph.unboundIn(path));
      const sites = paths.flatMap((path) => unboundIn.get(path)!).filter(({ from }) => from === id);
      yield;
      return {
        known: targets.size - 1,
        hidden: Array.from(new Map(sites.map((site) => [site.name, site])).values(), doubtOfSite),
      };
    },
  });
};
