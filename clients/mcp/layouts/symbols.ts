// The answers about symbols and files, as an agent reads them.
import type {
  Consumer,
  ConsumersAnswer,
  DependenciesAnswer,
  Dependency,
  IndexAnswer,
  Link,
  PathAnswer,
  SearchAnswer,
} from '../../../server/queries/answers.ts';
import type { RadiusAnswer } from '../../../server/queries/flows/answers.ts';
import type { Layout, Row } from '../pages.ts';
import { certainty, doubtLists, excerpt, inside, nameOf, phrase, plainRows, row, symbolRow } from '../rows.ts';

const ACCESS = { read: 'reads', write: 'writes', 'read-write': 'updates' };

function consumerRow(site: Consumer): Row {
  const { kind, access, symbol, renamed, name, depth, via, membersOnly } = site;
  const through = depth > 1 ? via.find(inside) : undefined;
  const words = [
    (kind === 'accesses-property' && access ? ACCESS[access] : kind) + inside(symbol),
    renamed && `as ${name}`,
    membersOnly && 'members only',
    depth > 1 && `depth ${depth}${through ? ` via ${nameOf(through)}` : ''}`,
    ...certainty(site),
  ];
  return row(site, words, kind === 'imports' ? undefined : excerpt(site));
}

export function consumersLayout(answer: ConsumersAnswer): Layout {
  const { target, change, declarations, consumers, total, summary, deeper, complete } = answer;
  const { symbols, files, renamed, tests, members } = summary;
  return {
    head: { target: target.id, line: target.line, change, total, summary: { symbols, files, renamed, tests }, deeper },
    complete,
    lists: {
      ...(declarations && { declarations: { rows: declarations.map((at) => row(at, ['declares'])) } }),
      consumers: { rows: consumers.map(consumerRow), total },
      members: { rows: plainRows(members.map(({ name, count }) => `${name} (${count})`)), brief: 200 },
      ...doubtLists(answer),
    },
  };
}

export function radiusLayout(answer: RadiusAnswer): Layout {
  const { impactedNodes, impactedFiles, total, complete } = answer;
  return {
    head: { total, summary: { files: impactedFiles.length } },
    complete,
    lists: {
      impactedNodes: { rows: impactedNodes.map((node) => symbolRow(node, `depth ${node.depth}`)), total },
      ...doubtLists(answer),
    },
  };
}

function dependencyRow(site: Dependency): Row {
  const { declaration, symbol, kind, file, line, depth, from } = site;
  const use = depth > 1 ? `depth ${depth} via ${nameOf(from)}` : `${kind} at ${file}:${line}`;
  return row(declaration, [nameOf(symbol), use, ...certainty(site)]);
}

export function dependenciesLayout(answer: DependenciesAnswer): Layout {
  const { target, dependencies, total, summary, deeper, complete } = answer;
  return {
    head: { target: target.id, total, summary, deeper },
    complete,
    lists: { dependencies: { rows: dependencies.map(dependencyRow), total }, ...doubtLists(answer) },
  };
}

function linkText(link: Link): string {
  const words = phrase([`${nameOf(link.from)} ${link.kind} ${nameOf(link.to)}`, ...certainty(link)]);
  return `${link.file}:${link.line}:${link.column} ${words} | ${excerpt(link)}`;
}

export function pathLayout(answer: PathAnswer): Layout {
  const { from, to, chains, total, deeper, complete } = answer;
  return {
    head: { from: from.id, to: to.id, total, deeper },
    complete,
    lists: { chains: { rows: plainRows(chains.map((links) => links.map(linkText))), total }, ...doubtLists(answer) },
  };
}

export const searchLayout = ({ results, total }: SearchAnswer): Layout => ({
  head: { total },
  lists: { results: { rows: results.map((symbol) => symbolRow(symbol)), total } },
});

export const indexLayout = ({ diagnostics, ...head }: IndexAnswer): Layout => ({
  head,
  lists: { diagnostics: { rows: diagnostics.map(({ file, message }) => ({ file, value: message })) } },
});
