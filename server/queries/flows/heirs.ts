// A test may be run from elsewhere than where it is written: by a class that inherits it, or by a file that calls the
// function which declares it. Those are its heirs, and theirs are the files that a runner has to be given.
import type { Graph } from '../../graph/graph.ts';
import { append } from '../../model/collections.ts';
import { parseId, pathOfId } from '../../model/ids.ts';
import { isTypeKind } from '../../model/kinds.ts';
import type { Network } from './network.ts';
import { Trait } from './outline.ts';
import { suitesOf } from './suites.ts';

function subtypesOf(network: Network, type: number): number[] {
  const found = new Set([type]);
  for (const each of found) for (const heir of network.links('in', 'bases').of(each)) found.add(heir);
  return [...found].slice(1).filter((heir) => network.is(heir, Trait.TestCode));
}

/** The modules whose loading runs a function or another module. */
function runnersOf(network: Network, holder: number): number[] {
  const found = new Set([holder]);
  const home = network.files[holder]!;
  for (const node of found) {
    // Whoever imports another file that calls it has that file's tests, which is asked about on its own.
    if (network.files[node] === node && node !== home) continue;
    for (const relation of ['calls', 'uses'] as const)
      for (const user of network.links('in', relation).of(node)) if (!network.is(user, Trait.TestCase)) found.add(user);
  }
  return [...found].filter((node) => network.files[node] === node && node !== home && network.is(node, Trait.TestCode));
}

export function heirsOfCases(graph: Graph, network: Network): Map<number, number[]> {
  const heirs = new Map<number, number[]>();
  const cases = network.links('out', 'cases');
  for (let holder = 0; holder < network.size; holder++) {
    if (cases.degree(holder) === 0) continue;
    const id = network.id(holder);
    const { kind } = parseId(id)!;
    const file = graph.file(pathOfId(id));
    const isCalled = file && (file.isTest || kind !== 'module') && suitesOf(file).some((each) => each.declaresByCalls);
    const found = isCalled ? runnersOf(network, holder) : isTypeKind(kind) ? subtypesOf(network, holder) : [];
    for (const heir of found) {
      // A method that is only named like a test is one in a class that is, too.
      const isSuite = /test/i.test(parseId(network.id(heir))!.qualifiedName) || cases.degree(heir) > 0;
      for (const each of cases.of(holder)) if (isSuite || network.is(each, Trait.TestCase)) append(heirs, each, heir);
    }
  }
  return heirs;
}
