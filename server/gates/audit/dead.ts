// dead-on-arrival: a new symbol that only tests use.
import type { Edge } from '../../graph/entry.ts';
import type { Task } from '../../scheduler/task.ts';
import { declaredEntryPoints } from '../../queries/flows/index.ts';
import type { Change } from '../answers.ts';
import { Loaded } from '../dead/loaded.ts';
import type { Comparison } from '../diff/comparison.ts';
import { placeOfName } from '../places.ts';
import { hiddenUses, isCalledImplicitly, outsideUses } from '../uses.ts';
import type { Detection } from './detection.ts';

export function* deadOnArrival({ head }: Comparison, changes: readonly Change[]): Task<Detection[]> {
  const isTest = ({ file, from }: Edge) => file.isTest || head.symbol(from)?.isTest;
  const found: Detection[] = [];
  const loaded = new Loaded(head);
  const dead = new Set<string | undefined>();
  for (const { change, symbol: id, kind } of changes) {
    if (change !== 'added' || kind === 'module' || kind === 'namespace' || kind === 'constructor') continue;
    const symbol = head.symbol(id)!;
    if (dead.has(head.container(id))) dead.add(id);
    if (dead.has(id) || symbol.isTest || isCalledImplicitly(head, symbol)) continue;
    const uses = yield* outsideUses(head, symbol);
    if (uses.length === 0 || !uses.every(isTest) || loaded.has(symbol)) continue;
    if ((yield* hiddenUses(head, symbol)).some(({ file }) => head.file(file)?.isTest === false)) continue;
    const entries = yield* declaredEntryPoints(head);
    if ([symbol, ...head.members(id)].some((each) => entries.has(each.id))) continue;
    dead.add(id);
    const message = `${symbol.qualifiedName} is new, and only tests use it`;
    found.push({ detector: 'dead-on-arrival', ...placeOfName(symbol.decl!), symbol: id, message, about: [] });
  }
  return found;
}
