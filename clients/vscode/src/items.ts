// Draws a listing as tree items. Text from the repository is only ever put where VS Code shows it plain.
import path from 'node:path';
import { Range, ThemeColor, ThemeIcon, TreeItem, TreeItemCollapsibleState, Uri, type TreeItemLabel } from 'vscode';
import type { Listing, Row, Section } from '../../../server/lsp/common/listing.ts';
import { groupBy } from '../../../server/model/collections.ts';

export type Item = TreeItem & { children?: Item[] };

const { Collapsed, Expanded } = TreeItemCollapsibleState;

/** With more rows than these, a section's files start folded, so that the next section is in sight. */
const MAX_UNFOLDED = 12;
/** How much of a line is kept before the name, in a side bar that is narrow. */
const MAX_LEAD = 20;

const ROLE_ICONS: Partial<Record<Section['role'], ThemeIcon>> = {
  renamed: new ThemeIcon('replace', new ThemeColor('list.warningForeground')),
  broken: new ThemeIcon('error', new ThemeColor('list.errorForeground')),
  doubt: new ThemeIcon('question'),
};

/** The kinds that have no icon of their own name. */
const KIND_ICONS: Record<string, string> = {
  module: 'symbol-file',
  type: 'symbol-type-parameter',
  macro: 'symbol-constant',
  test: 'beaker',
};

function opener({ uri, range: { start, end } }: Row) {
  const selection = new Range(start.line, start.character, end.line, end.character);
  return { command: 'vscode.open', title: 'Open', arguments: [Uri.parse(uri), { selection }] };
}

function labelOf({ label, name }: Row): TreeItemLabel {
  const word = name?.replaceAll(/[$()*+.?[\\\]^{|}]/g, '\\$&');
  const at = name ? label.search(new RegExp(`(?<!\\w)${word}(?!\\w)`)) : -1;
  if (!name || at < 0) return { label };
  const lead = at > MAX_LEAD ? `…${label.slice(at - MAX_LEAD, at).replace(/^\w*\s*/, '')}` : label.slice(0, at);
  return { label: lead + label.slice(at), highlights: [[lead.length, lead.length + name.length]] };
}

function rowItem(row: Row): Item {
  const { label, note, file, range, kind, children } = row;
  return {
    label: labelOf(row),
    description: note,
    tooltip: [`${file}:${range.start.line + 1}`, label, note].filter(Boolean).join('\n'),
    iconPath: kind && new ThemeIcon(KIND_ICONS[kind] ?? `symbol-${kind}`),
    command: opener(row),
    collapsibleState: children && Collapsed,
    children: children?.map(rowItem),
  };
}

function fileItems(rows: Row[]): Item[] {
  const files = groupBy(rows, ({ file }) => file);
  return Array.from(files, ([file, inFile]) => ({
    label: path.posix.basename(file),
    description: file.includes('/') && path.posix.dirname(file),
    tooltip: file,
    resourceUri: Uri.parse(inFile[0]!.uri),
    iconPath: ThemeIcon.File,
    command: opener(inFile[0]!),
    collapsibleState: rows.length > MAX_UNFOLDED && files.size > 1 ? Collapsed : Expanded,
    children: inFile.map(rowItem),
  }));
}

function sectionItem({ role, title, rows }: Section): Item {
  return {
    label: title,
    description: `(${rows.length})`,
    iconPath: ROLE_ICONS[role],
    collapsibleState: role === 'doubt' ? Collapsed : Expanded,
    children: role === 'symbols' ? rows.map(rowItem) : fileItems(rows),
  };
}

export function itemsOf({ title, sections }: Listing): Item[] {
  // A heading that only repeats the view's own is left out.
  return sections.flatMap((section) => (section.title === title ? section.rows.map(rowItem) : sectionItem(section)));
}
