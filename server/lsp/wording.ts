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

/** A consumer is a symbol, and has one site or more. "None" is said only when nothing could hide one. */
export function consumerCount({ total, summary, complete }: ConsumersAnswer): string {
  if (total === 0) return complete ? 'no consumers' : 'no known consumers';
  return `${plural(summary.symbols, 'consumer')}, ${plural(total, 'site')} in ${plural(summary.files, 'file')}`;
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
    possibleTotal && `${plural(possibleTotal, 'place')} could not be checked`,
    files && `${plural(files, 'file')} could not be read in full`,
  ];
  return complete ? undefined : `May be incomplete: ${causes.filter(Boolean).join('; ')}`;
}

const pendingOf = ({ walk, tests, flow }: Digest): string[] =>
  [!walk.isDone && 'reach', !tests.isDone && 'tests', !flow.isDone && 'flows'].filter((name) => name !== false);

const isText = (part: unknown): part is string => typeof part === 'string' && part !== '';

const requestedText = ({ summary: { requesters } }: ConsumersAnswer, quote: Quote): string | undefined =>
  requesters && `Requested by ${nameList(requesters, quote)}`;

const renamedText = ({ summary: { renamed, renamedAs } }: ConsumersAnswer, quote: Quote): string | false =>
  renamed > 0 &&
  `${renamed} renamed, as ${renamedAs.length === 1 ? quote(renamedAs[0]!.name) : nameList(renamedAs, quote)}`;

/** Needs the digest's direct consumers, and says which of the other figures are not there yet. */
export function fullHoverLines(symbol: GraphSymbol, digest: Digest, quote: Quote): string[] {
  const answer = digest.direct.value!;
  const { members } = answer.summary;
  const flow = digest.flow.value;
  const pending = pendingOf(digest);
  return [
    `${quote(symbol.qualifiedName)}: ${consumerCount(answer)}`,
    renamedText(answer, quote),
    requestedText(answer, quote),
    members.length > 0 && `Most used members: ${nameList(members, quote)}`,
    reachLine(digest),
    !symbol.isTest && symbol.decl && testsLine(digest),
    flow && `Most critical flow: ${quote(flow.label)} (criticality ${flow.criticality.toFixed(2)})`,
    doubtLine(answer),
    pending.length > 0 && `Still counting: ${pending.join(', ')}`,
  ].filter(isText);
}

/** Two lines, since it stands under the main server's hover: who uses the symbol, then the doubt, its tests and its flow. */
export function hoverLines(symbol: GraphSymbol, digest: Digest, quote: Quote): string[] {
  const answer = digest.direct.value!;
  const flow = digest.flow.value;
  const pending = pendingOf(digest).filter((name) => name !== 'reach');
  const lines = [
    [
      `${quote(symbol.qualifiedName)}: ${consumerCount(answer)}`,
      renamedText(answer, quote),
      requestedText(answer, quote),
    ],
    [
      doubtLine(answer),
      !symbol.isTest && symbol.decl && testsLine(digest),
      flow && `Top flow: ${quote(flow.label)}`,
      pending.length > 0 && `Still counting: ${pending.join(', ')}`,
    ],
  ];
  return lines.map((parts) => parts.filter(isText).join('. ')).filter(isText);
}
