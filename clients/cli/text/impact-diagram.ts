// An impact answer as a picture: each consumer points at what it consumes.
import type { ConsumersAnswer } from '../../../server/queries/answers.ts';
import type { Diagram, DiagramEdge, DiagramNode } from '../mermaid/diagram.ts';
import { renderMermaid } from '../mermaid/render.ts';
import { isModule, shortName } from './style.ts';

function diagramOf({ target, consumers }: ConsumersAnswer): Diagram {
  const focus = { id: target.id, label: target.qualifiedName, file: target.kind === 'package' ? '' : target.file };
  const nodes = new Map<string, DiagramNode>([[target.id, { ...focus, focus: true }]]);
  // An import line is drawn only for a file that has nothing else to show.
  const isImport = (kind: string) => kind === 'imports' || kind === 're-exports';
  const busy = new Set(consumers.flatMap(({ kind, file }) => (isImport(kind) ? [] : file)));
  const drawn = consumers.filter(({ kind, file }) => !isImport(kind) || !busy.has(file));
  for (const { symbol: id, file } of drawn) {
    if (!nodes.has(id)) nodes.set(id, { id, label: isModule(id) ? '(top level)' : shortName(id), file });
  }
  const edges = new Map<string, DiagramEdge>();
  for (const { symbol: from, via, kind, name, renamed, dispatch, ambiguous } of drawn) {
    const to = via.find((id) => id !== from && nodes.has(id) && !isModule(id)) ?? target.id;
    const key = `${from}\0${to}`;
    if (!edges.has(key))
      edges.set(key, { from, to, label: renamed ? `as ${name}` : kind, dashed: dispatch || ambiguous });
  }
  return { nodes: [...nodes.values()], edges: [...edges.values()] };
}

/** What the picture leaves out follows it as comments. */
export function renderImpactDiagram(answer: ConsumersAnswer): string[] {
  const { consumers, total, complete } = answer;
  return [
    renderMermaid(diagramOf(answer)),
    ...(consumers.length < total ? [`  %% Only ${consumers.length} of ${total} sites are drawn.`] : []),
    ...(complete ? [] : ['  %% May be incomplete: the text format says why.']),
  ];
}
