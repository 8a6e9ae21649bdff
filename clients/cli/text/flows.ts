// Each flow as a heading, its factors and its call tree.
import { groupBy } from '../../../server/model/collections.ts';
import type { Flow, FlowsAnswer, FlowStep } from '../../../server/queries/flows/answers.ts';
import { color, cutNotice, number, plural, safe } from './style.ts';

/** Steps are in breadth-first order, so a cut tree loses its deepest calls. */
const MAX_STEPS = 30;

function callTree(steps: readonly FlowStep[]): string[] {
  const children = groupBy(steps.keys(), (index) => steps[index]!.parent);
  const draw = (index: number, branch: string, indent: string): string[] => {
    const { name, file, line, dispatch } = steps[index]!;
    const below = children.get(index) ?? [];
    return [
      `${color.dim(branch)}${safe(name)}${dispatch ? ' (dispatch)' : ''}  ${color.dim(`${safe(file)}:${line}`)}`,
      ...below.flatMap((child) =>
        child === below.at(-1)
          ? draw(child, `${indent}└─ `, `${indent}   `)
          : draw(child, `${indent}├─ `, `${indent}│  `),
      ),
    ];
  };
  return draw(0, '  ', '  ');
}

function renderFlow(flow: Flow, full: boolean): string[] {
  const { fileSpread, security, externalCalls, testGap, depth } = flow.factors;
  const factors = { 'file spread': fileSpread, security, 'external calls': externalCalls, 'test gap': testGap, depth };
  const steps = full ? flow.steps! : flow.steps!.slice(0, MAX_STEPS);
  const hidden = flow.nodeCount - steps.length;
  const size = `${plural(flow.nodeCount, 'node')} in ${plural(flow.fileCount, 'file')}, depth ${flow.depth}`;
  const others = flow.triggers.filter((trigger) => trigger !== flow.label).map((trigger) => `, ${safe(trigger)}`);
  return [
    `${flow.criticality.toFixed(4)}  ${color.bold(safe(flow.label))}${others.join('')}  ${color.dim(size)}`,
    color.dim(
      `  ${Object.entries(factors)
        .map(([name, value]) => `${name} ${value.toFixed(2)}`)
        .join(', ')}`,
    ),
    ...callTree(steps),
    ...(hidden > 0 ? [color.dim(`  … ${number(hidden)} more; --full shows all`)] : []),
    '',
  ];
}

export function renderFlows({ flows, total }: FlowsAnswer, full: boolean): string[] {
  if (total === 0) return ['No flows.'];
  return [...flows.flatMap((flow) => renderFlow(flow, full)), ...cutNotice(flows.length, total), plural(total, 'flow')];
}
