// The answers of impact, radius and flows as pictures. An arrow runs from a symbol to what it uses.
import { isPackageId, parseId } from '../../../server/model/ids.ts';
import type { ConsumersAnswer } from '../../../server/queries/answers.ts';
import type { FlowsAnswer, RadiusAnswer } from '../../../server/queries/flows/answers.ts';
import type { DiagramEdge, DiagramNode } from './diagram.ts';
import { renderMermaid } from './render.ts';

/** Keeps the first of each node and of each pair of ends. */
class Drawing {
  private readonly nodes = new Map<string, DiagramNode>();
  private readonly edges = new Map<string, DiagramEdge>();

  node(id: string, overrides: Partial<DiagramNode> = {}): void {
    if (this.nodes.has(id)) return;
    const { qualifiedName, path } = parseId(id)!;
    this.nodes.set(id, { id, label: qualifiedName || '(top level)', file: isPackageId(id) ? '' : path, ...overrides });
  }

  edge(edge: DiagramEdge): void {
    const key = `${edge.from}\0${edge.to}`;
    if (edge.from !== edge.to && !this.edges.has(key)) this.edges.set(key, edge);
  }

  lines(): string[] {
    return [renderMermaid({ nodes: [...this.nodes.values()], edges: [...this.edges.values()] })];
  }
}

/** Import lines only repeat what the other edges of their file show. */
function withoutImports<T extends { kind: string; file: string }>(edges: readonly T[]): T[] {
  const isImport = ({ kind }: T) => kind === 'imports' || kind === 're-exports';
  const busy = new Set(edges.filter((edge) => !isImport(edge)).map(({ file }) => file));
  return edges.filter((edge) => !isImport(edge) || !busy.has(edge.file));
}

/** What the picture leaves out follows it as comments. */
export function drawImpact({ target, consumers, total, complete }: ConsumersAnswer): string[] {
  const drawing = new Drawing();
  drawing.node(target.id, { focus: true });
  const shown = withoutImports(consumers);
  const symbols = new Set(shown.map(({ symbol }) => symbol).filter((id) => parseId(id)!.kind !== 'module'));
  for (const { symbol, file, via, renamed, name, dispatch, ambiguous } of shown) {
    const to = via.find((id) => id !== symbol && symbols.has(id)) ?? target.id;
    drawing.node(symbol, { file });
    drawing.edge({ from: symbol, to, label: renamed ? `as ${name}` : undefined, dashed: dispatch || ambiguous });
  }
  return [
    ...drawing.lines(),
    ...(consumers.length < total ? [`  %% Only ${consumers.length} of ${total} sites are drawn.`] : []),
    ...(complete ? [] : ['  %% May be incomplete: the text format says why.']),
  ];
}

export function drawRadius({ changedNodes, impactedNodes, edges }: RadiusAnswer): string[] {
  const drawing = new Drawing();
  const shown = withoutImports(edges);
  const linked = new Set(shown.flatMap(({ from, to }) => [from, to]));
  for (const { id, file } of changedNodes)
    if (linked.has(id) || shown.length === 0) drawing.node(id, { file, focus: true });
  for (const { id, file, kind } of impactedNodes) if (linked.has(id) || kind !== 'module') drawing.node(id, { file });
  for (const { from, to, dispatch } of shown) drawing.edge({ from, to, dashed: dispatch });
  return drawing.lines();
}

export function drawFlows({ flows }: FlowsAnswer): string[] {
  const drawing = new Drawing();
  for (const { entryPoint, file, label, criticality } of flows) {
    drawing.node(entryPoint, { file, label: `${label}\n${criticality.toFixed(4)}`, focus: true });
  }
  for (const { path, steps } of flows) {
    steps!.forEach(({ file, parent, dispatch }, index) => {
      drawing.node(path[index]!, { file });
      if (parent >= 0) drawing.edge({ from: path[parent]!, to: path[index]!, dashed: dispatch });
    });
  }
  return drawing.lines();
}
