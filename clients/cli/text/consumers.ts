// The text of `usages` and `impact`: renamed consumers with their route, then each depth by file, then
// what could not be seen, and the totals last, where the eye lands.
import { groupBy } from '../../../server/model/collections.ts';
import type { EditKind, Consumer, ConsumersAnswer } from '../../../server/queries/answers.ts';
import { doubtSections, verdict } from './doubt.ts';
import { certaintyNotes, section, siteLines, targetLine, type Row } from './sites.ts';
import { color, countList, cutNotice, isModule, number, place, plural, safe, shortName } from './style.ts';

const TITLES: Record<EditKind, string> = {
  rename: 'Sites whose text must change',
  remove: 'Direct consumers',
  signature: 'Call sites and overriders',
  type: 'Sites that rely on its type',
  require: 'Sites that would have to supply it',
  body: 'Direct callers',
};
const ACCESS = { read: 'reads', write: 'writes', 'read-write': 'updates' };
const MOST_MEMBERS = 6;

function memberNote({ properties }: Consumer): string {
  const rest = properties.length > MOST_MEMBERS ? ` +${properties.length - MOST_MEMBERS}` : '';
  return `members: ${safe(properties.slice(0, MOST_MEMBERS).join(', '))}${rest}`;
}

function rowsOf(consumers: readonly Consumer[]): Row[] {
  const noted = new Set<string>();
  return consumers.map((consumer) => {
    const { symbol, kind, access, properties, via, depth, dispatch } = consumer;
    const through = depth > 1 || dispatch ? via.find((id) => !isModule(id)) : undefined;
    const notes = [...certaintyNotes(consumer), ...(through ? [`via ${shortName(through)}`] : [])];
    if (properties.length > 0 && !noted.has(symbol)) notes.push(memberNote(consumer));
    noted.add(symbol);
    const verb = kind === 'accesses-property' && access ? ACCESS[access] : kind;
    return { ...consumer, verb, owner: isModule(symbol) ? '' : shortName(symbol), notes };
  });
}

/** `Model ← Payload (src/index.ts) ← User`: each name on the way, with the file that gives it. */
function routeText({ name, route = [], file }: Consumer, targetName: string): string {
  const hops = route.filter((hop, index) => index > 0 || hop.file !== file || hop.name !== name);
  const passed = hops.filter((hop) => hop.name !== '*').map((hop) => `${safe(hop.name)} (${safe(hop.file)})`);
  const origin = hops[0]?.name === name ? [] : [safe(name)];
  return [...origin, ...passed, safe(targetName)].join(' ← ');
}

function renamedLines({ consumers, target }: ConsumersAnswer): string[] {
  const renamed = consumers.filter((consumer) => consumer.renamed);
  return [...groupBy(renamed, (consumer) => routeText(consumer, target.name))].flatMap(([route, sites]) => [
    `  ${color.yellow(route)}`,
    ...siteLines(rowsOf(sites), '    '),
  ]);
}

function totals({ total, summary, deeper, complete }: ConsumersAnswer, isImpact: boolean): string[] {
  if (total === 0) return [complete ? 'No consumers.' : 'No consumers were found.'];
  const { symbols, files, depths, renamed, renamedAs, members, tests } = summary;
  const inTests = tests > 0 ? `, ${number(tests)} of them in tests` : '';
  const lines = [
    color.bold(`${plural(total, 'site')} in ${plural(files, 'file')}; ${plural(symbols, 'consumer')}${inTests}.`),
  ];
  if (depths.length > 1) lines.push(`Sites by depth: ${depths.map(number).join(', ')}`);
  if (renamed > 0) lines.push(`${number(renamed)} renamed: ${countList(renamedAs)}`);
  if (members.length > 0) lines.push(`Members used: ${countList(members)}`);
  if (deeper && isImpact) lines.push(color.dim('More lies beyond this depth; see --depth.'));
  return lines;
}

export function renderConsumers(answer: ConsumersAnswer, isImpact: boolean): string[] {
  const { target, consumers, change, declarations = [], total } = answer;
  const plain = consumers.filter(({ renamed }) => !renamed);
  const direct = change ? TITLES[change] : isImpact ? 'Depth 1' : 'Consumers';
  const titleOf = ({ depth, membersOnly }: Consumer) =>
    membersOnly ? 'Touch its members without naming it' : depth === 1 ? direct : `Depth ${depth}`;
  return [
    targetLine(target),
    ...section('Renamed (a text search misses these)', renamedLines(answer)),
    ...section(
      'Declarations',
      declarations.map((each) => `  ${place(each)}`),
    ),
    ...[...groupBy(plain, titleOf)].flatMap(([title, sites]) => section(title, siteLines(rowsOf(sites), '  '))),
    ...cutNotice(consumers.length, total, '  '),
    ...doubtSections(answer, 'Possible, likeliest first'),
    '',
    ...totals(answer, isImpact),
    ...verdict(answer),
  ];
}
