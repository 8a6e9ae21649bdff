// A picture of symbols, before it is written as Mermaid, and how a large one is folded.
import { groupBy } from '../../../server/model/collections.ts';
import { dirOf } from '../../../server/model/paths.ts';

export interface DiagramNode {
  id: string;
  label: string;
  /** '' for what is in no file: an external package, or a folded node. */
  file: string;
  /** What the picture is about: a target, a changed symbol, an entry point. */
  focus?: boolean;
}

export interface DiagramEdge {
  from: string;
  to: string;
  label?: string;
  dashed?: boolean;
}

/** Nodes and edges are in order of importance. */
export interface Diagram {
  nodes: DiagramNode[];
  edges: DiagramEdge[];
}

const MAX_NODES = 30;
/** So few nodes of the focus keep their own boxes in a folded picture. */
const MAX_KEPT = 5;

const count = (amount: number, noun: string): string => `${amount} ${noun}${amount === 1 ? '' : 's'}`;

/** Merges the nodes that have the same group. Those with none stay as they are. */
function merge({ nodes, edges }: Diagram, groupOf: (node: DiagramNode) => string | undefined): Diagram {
  const homes = new Map<string, string>();
  const merged: DiagramNode[] = [];
  for (const [id, members] of groupBy(nodes, (node) => groupOf(node) ?? node.id)) {
    for (const member of members) homes.set(member.id, id);
    const label = `${id}\n${count(members.length, 'symbol')}`;
    merged.push(
      id === members[0]!.id ? members[0]! : { id, label, file: '', focus: members.some((each) => each.focus) },
    );
  }
  const between = edges
    .map((edge) => ({ ...edge, from: homes.get(edge.from)!, to: homes.get(edge.to)! }))
    .filter(({ from, to }) => from !== to);
  const bundles = [...groupBy(between, ({ from, to }) => `${from}\0${to}`).values()];
  return {
    nodes: merged,
    edges: bundles
      .toSorted((a, b) => b.length - a.length)
      .map((bundle) => {
        const { from, to } = bundle[0]!;
        return { from, to, label: bundle.length > 1 ? `${bundle.length}` : undefined };
      }),
  };
}

/** Folds by file, then by ever shallower directories, until the picture is small enough to read. */
export function fold(diagram: Diagram): Diagram {
  if (diagram.nodes.length <= MAX_NODES) return diagram;
  const keepsFocus = diagram.nodes.filter((node) => node.focus).length <= MAX_KEPT;
  const by = (place: (file: string) => string) => (node: DiagramNode) =>
    node.focus && keepsFocus ? undefined : node.file === '' ? 'external packages' : place(node.file);
  const fits = (groupOf: ReturnType<typeof by>) =>
    new Set(diagram.nodes.map((node) => groupOf(node) ?? node.id)).size <= MAX_NODES;

  const byFile = by((file) => file);
  if (fits(byFile)) return merge(diagram, byFile);
  const deepest = diagram.nodes.reduce((most, { file }) => Math.max(most, file.split('/').length - 1), 0);
  for (let depth = deepest; depth > 0; depth--) {
    const byDirectory = by((file) => `${dirOf(file).split('/').slice(0, depth).join('/') || '.'}/`);
    if (fits(byDirectory)) return merge(diagram, byDirectory);
  }
  // Too many files or directories stand side by side at the root.
  const byTop = by((file) => file.replace(/\/.*/s, '/'));
  const shown = new Set([...new Set(diagram.nodes.map(byTop))].slice(0, MAX_NODES - MAX_KEPT - 1));
  return merge(diagram, (node) => byTop(node) && (shown.has(byTop(node)) ? byTop(node) : 'elsewhere'));
}
