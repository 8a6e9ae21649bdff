// How alike two symbols are, for telling a rename or a move from a removal and an addition.
import type { Graph, GraphSymbol } from '../../graph/graph.ts';
import type { Decl, SourceFile } from '../../graph/source-file.ts';
import { sameItems, unique } from '../../model/collections.ts';
import { DeclFlag, isTypeKind } from '../../model/kinds.ts';

export const TOKEN = /[\p{L}\p{N}_$]+|\S/gu;

/** Two shorter declarations look alike by chance. */
const MIN_TOKENS = 24;

const INTERFACE_FLAGS = DeclFlag.Exported | DeclFlag.Static | DeclFlag.Optional;

/** The share of their items that two sets have in common, from 0 to 1. */
export function overlap(a: ReadonlySet<string>, b: ReadonlySet<string>): number {
  let common = 0;
  for (const item of a) if (b.has(item)) common++;
  return common === 0 ? 0 : (2 * common) / (a.size + b.size);
}

export interface Fingerprint {
  signature: string;
  body: string;
}

/** Covers every declaration of the symbol, in whatever order they stand. */
export function fingerprintOf(graph: Graph, id: string): Fingerprint {
  const decls = graph.declarations(id);
  const digest = (part: (decl: Decl) => string | number) => unique(decls.map(part)).toSorted().join();
  return {
    signature: digest((decl) => `${decl.signatureHash}/${decl.flags & INTERFACE_FLAGS}`),
    body: digest((decl) => decl.bodyHash),
  };
}

/** A symbol of one side with what it takes to compare it, each part worked out on first use. */
export class Specimen {
  readonly graph: Graph;
  readonly symbol: GraphSymbol;
  readonly decl: Decl;
  private readonly textOf: (file: SourceFile) => string;
  private cachedPrint?: Fingerprint;
  private cachedMembers?: Set<string>;
  private cachedTokens?: string[];
  private cachedShingles?: Set<string>;

  constructor(graph: Graph, symbol: GraphSymbol, textOf: (file: SourceFile) => string) {
    this.graph = graph;
    this.symbol = symbol;
    this.decl = symbol.decl!;
    this.textOf = textOf;
  }

  get print(): Fingerprint {
    return (this.cachedPrint ??= fingerprintOf(this.graph, this.symbol.id));
  }

  get members(): ReadonlySet<string> {
    return (this.cachedMembers ??= new Set(this.graph.members(this.symbol.id).map(({ name }) => name)));
  }

  /** With its own name blanked, so that a recursive function equals its renamed self. */
  private get tokens(): string[] {
    const { file, start, end, name } = this.decl;
    this.cachedTokens ??= Array.from(this.textOf(file).slice(start, end).match(TOKEN) ?? [], (token) =>
      token === name ? '' : token,
    );
    return this.cachedTokens;
  }

  private get shingles(): ReadonlySet<string> {
    const { tokens } = this;
    return (this.cachedShingles ??= new Set(tokens.map((token, index) => `${token} ${tokens[index + 1]}`)));
  }

  /** Says so little, like `id: string`, that an equal declaration need not be the same one. */
  get isTrivial(): boolean {
    return this.tokens.length < 8 && this.members.size === 0;
  }

  /** 1 for the same declaration but for its name, 0 for nothing worth counting. */
  likeness(other: Specimen): number {
    const members = this.members.size + other.members.size > 0 ? overlap(this.members, other.members) : undefined;
    const isEqual = this.print.signature === other.print.signature && this.print.body === other.print.body;
    if (isEqual && (members ?? 1) === 1) return 1;
    const [a, b] = [this.tokens, other.tokens];
    if (a.length === b.length && a.every((token, index) => token === b[index])) return 1;
    const text = Math.min(a.length, b.length) < MIN_TOKENS ? 0 : overlap(this.shingles, other.shingles);
    return 0.99 * Math.max(text, members ?? 0);
  }
}

/** Returns `facts.readText`, decoding each file once. */
export function textReader(): (file: SourceFile) => string {
  const texts = new Map<SourceFile, string>();
  return (file) => texts.get(file) ?? texts.set(file, file.facts.readText()).get(file)!;
}

/** The fields of a type whose values may be made by position, in their order. */
function positionalFields(type: Decl): string[] {
  const members = type.file.childrenOf(type);
  const fields = members.filter(({ kind }) => kind === 'field');
  // Its constructor is generated from them, or declares them.
  const isOfFields = ({ key, params, start, end }: Decl) =>
    params.length > 0 && (key === '' || fields.some((field) => start <= field.start && field.end <= end));
  const hasMaker = members.some((member) => member.kind === 'constructor' && isOfFields(member));
  const isPositional = isTypeKind(type.kind) && (hasMaker || type.file.exposure.isMadeOfFields?.(type));
  return isPositional ? fields.map(({ name }) => name) : [];
}

/** Each field has a fingerprint of its own, so their order is in none. */
export function reordersFields(before: GraphSymbol, after: GraphSymbol): boolean {
  const [was, is] = [new Set(positionalFields(before.decl!)), new Set(positionalFields(after.decl!))];
  return !sameItems(
    [...was].filter((name) => is.has(name)),
    [...is].filter((name) => was.has(name)),
  );
}
