// One graph as one editor sees it: positions in, locations out.
import {
  SymbolKind as LspKind,
  type CallHierarchyItem,
  type Location,
  type Range,
  type TextDocumentIdentifier,
  type TextDocumentPositionParams,
} from 'vscode-languageserver';
import type { Span } from '../gates/places.ts';
import type { Graph } from '../graph/graph.ts';
import type { Decl, SourceFile } from '../graph/source-file.ts';
import type { Position } from '../model/facts.ts';
import { DeclFlag, type SymbolKind } from '../model/kinds.ts';
import { baseOf } from '../model/paths.ts';
import { mentionAt, type Mention } from '../queries/target.ts';
import type { Uris } from './common/uris.ts';

const KINDS: Record<SymbolKind, LspKind> = {
  module: LspKind.File,
  namespace: LspKind.Namespace,
  class: LspKind.Class,
  struct: LspKind.Struct,
  interface: LspKind.Interface,
  type: LspKind.TypeParameter,
  enum: LspKind.Enum,
  'enum-member': LspKind.EnumMember,
  function: LspKind.Function,
  method: LspKind.Method,
  constructor: LspKind.Constructor,
  field: LspKind.Field,
  variable: LspKind.Variable,
  constant: LspKind.Constant,
  macro: LspKind.Constant,
  test: LspKind.Function,
  package: LspKind.Package,
};

/** For a client that knows only the kinds of the protocol's first version, which end with `Array`. */
const OLDER_KINDS: Partial<Record<LspKind, LspKind>> = {
  [LspKind.Struct]: LspKind.Class,
  [LspKind.TypeParameter]: LspKind.Interface,
  [LspKind.EnumMember]: LspKind.Constant,
};

/** Editors refuse a symbol with an empty name. */
export const labelOf = (decl: Decl): string =>
  decl.name.trim() || (decl.parent ? '<anonymous>' : baseOf(decl.file.path));

export const zeroBased = ({ line, column }: Position) => ({ line: line - 1, character: column - 1 });

export const rangeOf = ({ facts }: SourceFile, start: number, end: number): Range => ({
  start: zeroBased(facts.position(start)),
  end: zeroBased(facts.position(end)),
});

export const nameRangeOf = (decl: Decl): Range => rangeOf(decl.file, decl.nameStart, decl.nameEnd);

/** Always holds the name, as LSP demands, even where a declaration is named from outside: `exports.f = () => {}`. */
export const fullRangeOf = (decl: Decl): Range =>
  rangeOf(decl.file, Math.min(decl.start, decl.nameStart), Math.max(decl.end, decl.nameEnd));

export const nameSpanOf = (decl: Decl): Span => ({ file: decl.file, start: decl.nameStart, end: decl.nameEnd });

export class EditorView {
  constructor(
    readonly graph: Graph,
    readonly uris: Uris,
    /** The kinds of symbol that the client offered, if it did. */
    private readonly kinds?: readonly LspKind[],
  ) {}

  /** Only for the declaration of a symbol. */
  kindOf(decl: Decl): LspKind {
    const kind = KINDS[decl.kind as SymbolKind];
    const older = OLDER_KINDS[kind] ?? kind;
    if (!this.kinds?.length) return older;
    return [kind, older, LspKind.Variable].find((each) => this.kinds!.includes(each)) ?? this.kinds[0]!;
  }

  file({ uri }: TextDocumentIdentifier): SourceFile | undefined {
    return this.graph.file(this.uris.pathOf(uri) ?? '');
  }

  mentionAt({ textDocument, position }: TextDocumentPositionParams): (Mention & Span) | undefined {
    const file = this.file(textDocument);
    const start = file?.facts.lineStart(position.line + 1);
    if (!file || start === undefined) return undefined;
    // A position past the end of its line means the end of the line.
    const next = file.facts.lineStart(position.line + 2) ?? Infinity;
    const mention = mentionAt(this.graph, file.path, Math.min(start + position.character, next - 1));
    return mention && { ...mention, file };
  }

  /** Leaves out external packages: every name from one leads to the package, which is not what was asked about. */
  idsAt(params: TextDocumentPositionParams): string[] {
    return this.mentionAt(params)?.symbols.flatMap(({ id, decl }) => (decl ? id : [])) ?? [];
  }

  /** Each place once, in the order given. */
  locations(spans: Iterable<Span>): Location[] {
    const found = new Map<string, Location>();
    const uris = new Map<SourceFile, string>();
    for (const { file, start, end } of spans) {
      if (!uris.has(file)) uris.set(file, this.uris.uriOf(file.path));
      found.set(`${start} ${file.path}`, { uri: uris.get(file)!, range: rangeOf(file, start, end) });
    }
    return [...found.values()];
  }

  /** Definitions before prototypes. */
  declarations(id: string): Decl[] {
    return this.graph
      .declarations(id)
      .toSorted((a, b) => (a.flags & DeclFlag.Bodiless) - (b.flags & DeclFlag.Bodiless));
  }

  /** An item of either hierarchy. */
  item(decl: Decl): CallHierarchyItem {
    const id = this.graph.idOf(decl);
    const name = labelOf(decl);
    const qualified = this.graph.symbol(id)?.qualifiedName;
    return {
      name,
      kind: this.kindOf(decl),
      detail: decl.parent && qualified !== name ? qualified : decl.file.path,
      uri: this.uris.uriOf(decl.file.path),
      range: fullRangeOf(decl),
      selectionRange: nameRangeOf(decl),
      data: { id },
    };
  }
}
