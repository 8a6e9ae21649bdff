// The text of hovers and code lenses.
import type { GraphSymbol } from '../graph/graph.ts';
import { markdownCode, plural, safe } from '../model/text.ts';
import { DEFAULT_DEPTH, type ConsumersAnswer, type Count } from '../queries/answers.ts';
import type { Digest } from './digest.ts';

const MAX_NAMES = 4;
const MAX_NAME_LENGTH = 80;

/** How a name from the repository is shown. */
export type Quote = (name: string) => string;

export const plain: Quote = (name) => {
  const characters = [...safe(name)];
  return characters.slice(0, MAX_NAME_LENGTH).join('') + (characters.length > MAX_NAME_LENGTH ? '…' : '');
};

export const codeSpan: Quote = (name) => markdownCode(plain(name));

function nameList(counts: readonly Count[], quote: Quote): string {
  const shown = counts.slice(0, MAX_NAMES).map(({ name, count }) => `${quote(name)} (${count})`);
  return shown.join(', ') + (counts.length > MAX_NAMES ? ` and ${counts.length - MAX_NAMES} more` : '');
}

/** "None" is said only when nothing could hide one. */
export function consumerCount({ total, summary, complete }: ConsumersAnswer): string {
  if (total === 0) return complete ? 'no consumers' : 'no known consumers';
  return `${plural(total, 'consumer')} in ${plural(summary.files, 'file')}`;
}

export function lensTitle(answer: ConsumersAnswer): string {
  const { summary, possibleTotal } = answer;
  const parts = [
    consumerCount(answer),
    summary.renamed && `${summary.renamed} renamed`,
    possibleTotal && `${possibleTotal} possible`,
  ];
  return parts.filter(Boolean).join(', ');
}

function reachLine({ reach, walk, direct }: Digest): string | undefined {
  if (reach.symbols === 0 || !direct.value!.deeper) return undefined;
  const amount = `${plural(reach.symbols, 'symbol')} in ${plural(reach.files, 'file')}`;
  return `Reaches ${walk.value ? '' : 'at least '}${amount} within ${DEFAULT_DEPTH} steps${reach.deeper ? ', and more beyond' : ''}`;
}

function testsLine({ tests: { value } }: Digest): string | undefined {
  if (!value) return undefined;
  if (value.count === 0) return value.surelyNone ? 'No test reaches it' : 'No test is known to reach it';
  return `Reached by ${plural(value.count, 'test')} in ${plural(value.files, 'file')}`;
}

export function doubtLine({ possibleTotal, blindSpots, complete }: ConsumersAnswer): string | undefined {
  const files = new Set(blindSpots.map(({ file }) => file)).size;
  const causes = [
    possibleTotal && `${plural(possibleTotal, 'possible consumer')} could not be checked`,
    files && `${plural(files, 'file')} could not be read in full`,
  ];
  return complete ? undefined : `May be incomplete: ${causes.filter(Boolean).join('; ')}`;
}

/** Needs the digest's direct consumers, and says which of the other figures are not there yet. */
export function hoverLines(symbol: GraphSymbol, digest: Digest, quote: Quote): string[] {
  const answer = digest.direct.value!;
  const { renamed, renamedAs, members } = answer.summary;
  const flow = digest.flow.value;
  const pending = [
    !digest.walk.isDone && 'reach',
    !digest.tests.isDone && 'tests',
    !digest.flow.isDone && 'flows',
  ].filter(Boolean);
  const lines = [
    `${quote(symbol.qualifiedName)}: ${consumerCount(answer)}`,
    renamed > 0 &&
      `${renamed} renamed, as ${renamedAs.length === 1 ? quote(renamedAs[0]!.name) : nameList(renamedAs, quote)}`,
    members.length > 0 && `Most used members: ${nameList(members, quote)}`,
    reachLine(digest),
    !symbol.isTest && symbol.decl && testsLine(digest),
    flow && `Most critical flow: ${quote(flow.label)} (criticality ${flow.criticality.toFixed(2)})`,
    doubtLine(answer),
    pending.length > 0 && `Still counting: ${pending.join(', ')}`,
  ];
  return lines.filter((line) => typeof line === 'string');
}
