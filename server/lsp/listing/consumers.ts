// The listings of what uses a symbol or a file.
import { groupBy } from '../../model/collections.ts';
import { parseId } from '../../model/ids.ts';
import { plural } from '../../model/text.ts';
import type { Consumer, ConsumersAnswer } from '../../queries/answers.ts';
import type { RadiusAnswer, RadiusRelation } from '../../queries/flows/answers.ts';
import type { Listing, Section } from '../common/listing.ts';
import type { EditorView } from '../view.ts';
import { consumerCount, doubtLine } from '../wording.ts';
import { cutNotice, listing, oncePerLine, phrase, placeRow, siteRow, symbolRow } from './rows.ts';

function noteOf({ renamed, name, depth, via, membersOnly, dispatch, ambiguous }: Consumer): string {
  const through = depth > 1 && via.map((id) => parseId(id)?.qualifiedName).find(Boolean);
  return phrase([
    renamed && `as ${name}`,
    depth > 1 && phrase([`depth ${depth}`, through], ' via '),
    membersOnly && 'members only',
    dispatch && 'dispatch',
    ambiguous && 'ambiguous overload',
  ]);
}

function titleOf({ renamed, depth }: Consumer): string {
  if (renamed) return 'Under another name';
  return depth === 1 ? 'Direct' : `Depth ${depth}`;
}

export function listConsumers(view: EditorView, answer: ConsumersAnswer, isImpact: boolean): Listing {
  const { target, consumers, total, summary, deeper, possible, blindSpots } = answer;
  const ordered = consumers.toSorted((a, b) => +b.renamed - +a.renamed || a.depth - b.depth);
  // A line has one row, in the section of its first site: `import { a as b }` is both direct and renamed.
  const lines = [...groupBy(ordered, ({ file, line }) => `${line} ${file}`).values()];
  const sections = Array.from(
    groupBy(lines, ([first]) => titleOf(first!)),
    ([title, inSection]): Section => ({
      role: inSection[0]![0]!.renamed ? 'renamed' : 'sites',
      title,
      rows: oncePerLine(inSection.flat().map((site) => siteRow(view, site, noteOf(site)))),
    }),
  );
  const unbound = possible.map((site) => siteRow(view, site, `possible: ${site.reason}`));
  const unread = blindSpots
    .filter(({ file }) => file !== '')
    .map(({ file, line = 1, message }) => placeRow(view, { file, line, column: 1 }, 0, message, 'not read in full'));
  const laidOut = listing(
    `${isImpact ? 'Impact' : 'Usages'} of ${target.qualifiedName || target.file}`,
    [
      phrase([consumerCount(answer), summary.renamed > 0 && `${summary.renamed} renamed`]),
      cutNotice(consumers.length, total),
      isImpact && deeper && `More lies beyond depth ${summary.depths.length}`,
      doubtLine(answer),
    ],
    [
      ...sections,
      { role: 'doubt', title: 'Possible', rows: oncePerLine(unbound) },
      { role: 'doubt', title: 'Not read in full', rows: unread },
    ],
  );
  return { ...laidOut, target: target.id };
}

const RELATIONS: Record<RadiusRelation, string> = {
  dependent: 'Dependents',
  dependency: 'Dependencies',
  mixed: 'By a mixed path',
};

export function listRadius(view: EditorView, answer: RadiusAnswer): Listing {
  const { changedFiles, impactedNodes, impactedFiles, total } = answer;
  // A package has no place to go to.
  const nodes = impactedNodes.filter(({ kind }) => kind !== 'package').toSorted((a, b) => a.depth - b.depth);
  const sections = Object.entries(RELATIONS).map(([relation, title]): Section => ({
    role: 'symbols',
    title,
    rows: nodes
      .filter((node) => node.relation === relation)
      .map((node) => symbolRow(view, node, `${relation}, depth ${node.depth}`)),
  }));
  return listing(
    `Blast radius of ${changedFiles.length === 1 ? changedFiles[0] : plural(changedFiles.length, 'file')}`,
    [`${plural(total, 'symbol')} in ${plural(impactedFiles.length, 'file')}`, cutNotice(impactedNodes.length, total)],
    sections,
  );
}
