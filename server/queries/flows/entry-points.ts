// The three rules that make a function an entry point.
import type { Graph } from '../../graph/graph.ts';
import { sharedTask } from '../../scheduler/shared-task.ts';
import type { Task } from '../../scheduler/task.ts';
import { networkOf, type Network } from './network.ts';
import { Trait } from './outline.ts';

/** The strongest rule that holds. `test` is for the flows of tests, which are only listed on request. */
export type EntryRule = 'framework' | 'name' | 'uncalled' | 'test';

/** Whether another function calls it, directly, under a second name or through a method that it overrides. */
function isCalled(network: Network, node: number): boolean {
  const ignored = network.is(node, Trait.TestCode) ? 0 : Trait.TestCode;
  const counts = (caller: number) =>
    caller !== node && network.is(caller, Trait.Callable) && !network.is(caller, ignored);
  if (network.links('in', 'exactCalls').of(node).some(counts)) return true;
  const names = new Set([node]);
  for (const name of names) {
    for (const caller of network.links('in', 'calls').of(name)) {
      if (counts(caller)) return true;
      if (network.is(caller, Trait.Alias)) names.add(caller);
    }
    for (const base of network.links('in', 'overriders').of(name)) names.add(base);
  }
  return false;
}

export function ruleOf(network: Network, node: number): EntryRule | undefined {
  if (network.is(node, Trait.TestCase)) return 'test';
  if (!network.is(node, Trait.Function | Trait.Wrapper | Trait.Alias)) return undefined;
  const isFunction = network.is(node, Trait.Function);
  if (network.is(node, Trait.TestCode)) return isFunction && !isCalled(network, node) ? 'test' : undefined;
  if (network.triggers.has(node)) return 'framework';
  if (network.is(node, Trait.Conventional)) return 'name';
  return isFunction && !isCalled(network, node) ? 'uncalled' : undefined;
}

export function* entryNodes(network: Network, wanted: (rule: EntryRule) => boolean): Task<number[]> {
  const found: number[] = [];
  for (let node = 0; node < network.size; node++) {
    const rule = ruleOf(network, node);
    if (rule && wanted(rule)) found.push(node);
    if (node % 1024 === 0) yield;
  }
  return found;
}

/** The entry points that a framework or a convention makes, whether or not anything calls them. */
export const declaredEntryPoints = sharedTask(function* (graph: Graph): Task<ReadonlySet<string>> {
  const network = yield* networkOf(graph);
  const nodes = yield* entryNodes(network, (rule) => rule === 'framework' || rule === 'name');
  return new Set(nodes.map((node) => network.id(node)).toSorted());
});
