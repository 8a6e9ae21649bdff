// Writes a diagram as a Mermaid flowchart. Text from the repository goes only into quoted labels.
import { groupBy } from '../../../server/model/collections.ts';
import { fold, type Diagram, type DiagramNode } from './diagram.ts';

const MAX_EDGES = 80;
const MAX_LINE = 80;

/** Labels are read as HTML and Markdown, so all but plain characters become entity codes. */
function escape(line: string): string {
  const characters = [...line.replace(/\p{C}/gu, ' ')];
  const short = characters.length > MAX_LINE ? `${characters.slice(0, MAX_LINE - 1).join('')}…` : characters.join('');
  return short.replace(
    /[^\p{L}\p{N} _./,()…-]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|^-|(?<=^\d+)[.)](?= |$)/gu,
    (character) => ({ '"': '#quot;', '<': '#lt;', '>': '#gt;' })[character] ?? `#${character.codePointAt(0)};`,
  );
}

const quote = (label: string): string => `"${label.split('\n').map(escape).join('<br>')}"`;

export function renderMermaid(diagram: Diagram): string {
  const { nodes, edges } = fold(diagram);
  const names = new Map(nodes.map(({ id }, index) => [id, `n${index}`]));
  const box = ({ id, label, focus }: DiagramNode) => `${names.get(id)}[${quote(label)}]${focus ? ':::focus' : ''}`;
  const lines: string[] = [];
  [...groupBy(nodes, (node) => node.file)].forEach(([file, members], index) => {
    if (file === '') lines.push(...members.map(box));
    else lines.push(`subgraph f${index}[${quote(file)}]`, ...members.map((node) => `  ${box(node)}`), 'end');
  });
  for (const { from, to, label, dashed } of edges.slice(0, MAX_EDGES)) {
    lines.push(`${names.get(from)} ${dashed ? '-.->' : '-->'}${label ? `|${quote(label)}|` : ''} ${names.get(to)}`);
  }
  if (edges.length > MAX_EDGES) lines.push(`note["${edges.length - MAX_EDGES} more links are not drawn"]`);
  if (nodes.length === 0) lines.push('note["Nothing to show"]');
  return ['flowchart LR', ...[...lines, 'classDef focus stroke-width:3px'].map((line) => `  ${line}`)].join('\n');
}
