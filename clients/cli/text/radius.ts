// An impact radius: dependents, dependencies and the rest, each by file.
import { groupBy } from '../../../server/model/collections.ts';
import type { RadiusAnswer, RadiusNode, RadiusRelation } from '../../../server/queries/flows/answers.ts';
import { doubtSections, verdict } from './doubt.ts';
import { color, cutNotice, plural, safe } from './style.ts';

const HEADINGS: [RadiusRelation, string][] = [
  ['dependent', 'Dependents'],
  ['dependency', 'Dependencies'],
  ['mixed', 'Reached by a mixed path'],
];

const row = ({ line, kind, qualifiedName, depth }: RadiusNode): string =>
  `    ${String(line).padStart(5)}  ${kind === 'module' ? '(top level)' : safe(qualifiedName)}  ${color.dim(`depth ${depth}`)}`;

export function renderRadius(answer: RadiusAnswer): string[] {
  const { changedFiles, changedNodes, impactedNodes, impactedFiles, total } = answer;
  const doubt = doubtSections(answer, 'Possible dependents, likeliest first');
  if (changedFiles.length === 0) return ['No source file has changed.', ...doubt, ...verdict(answer)];
  const lines = [`${color.bold('Changed')}: ${plural(changedNodes.length, 'symbol')}`];
  for (const file of changedFiles) lines.push(`  ${safe(file)}`);
  for (const [relation, heading] of HEADINGS) {
    const nodes = impactedNodes.filter((node) => node.relation === relation);
    if (nodes.length > 0) lines.push('', color.bold(heading));
    for (const [file, inFile] of groupBy(nodes, (node) => node.file)) lines.push(`  ${safe(file)}`, ...inFile.map(row));
  }
  const totals = `${plural(total, 'impacted symbol')} in ${plural(impactedFiles.length, 'file')}`;
  return [...lines, ...doubt, '', ...cutNotice(impactedNodes.length, total), totals, ...verdict(answer)];
}
