// Everything that one file says, as a pure function of its dialect and content.
// Facts hold no path, so the content hash keys them across renames, branches and worktrees.
// Offsets are UTF-16 code units into the decoded text.
import { type Demand } from './demand.ts';
import { distinctInts } from './collections.ts';
import { decodeDecls, encodeDecl, type DeclFacts, type StoredDecl } from './declaration.ts';
import { decodeExpr, decodeOp, encodeExpr } from './expr-codec.ts';
import type { DeclId, Expr, ExprId, ExprOf } from './expr.ts';
import { hashText } from './hash.ts';
import { EDGE_KINDS, type EdgeKind } from './kinds.ts';
import { pack, Packed, StringTable } from './packing.ts';
import { isActive, type Sketch } from './sketch.ts';
import { decodeSpelling, encodeSpellings, SPELLING_SIZE, type Spelling } from './spelling.ts';

/** A place that mentions something. */
export interface Site {
  start: number;
  end: number;
  /** As spelled here. */
  name: string;
  expr: ExprId;
  kind: EdgeKind;
  /** `EdgeFlag` bits. */
  flags: number;
  /** The nearest enclosing symbol. */
  owner: DeclId;
}

/** A range that the parser could not make sense of. */
export interface Damage {
  start: number;
  end: number;
}

/** 1-based, with columns in UTF-16 code units. */
export interface Position {
  line: number;
  column: number;
}

export interface FactsContent {
  text: string;
  decls: readonly DeclFacts[];
  exprs: readonly Expr[];
  /** In order of position. */
  sites: readonly Site[];
  damage: readonly Damage[];
  spellings: readonly Spelling[];
  demands?: readonly Demand[];
  sketch?: Sketch | undefined;
}

enum Section {
  Strings = 0,
  Decls = 1,
  Offsets = 2,
  Exprs = 3,
  Sites = 4,
  Lines = 5,
  Text = 6,
  Damage = 7,
  Published = 8,
  Names = 9,
  /** Where each line starts in the encoded text; empty if that is where it starts in the source. */
  LineBytes = 10,
  Spellings = 11,
  Spelled = 12,
  Demands = 13,
  /** JSON, or empty if there is none. The first is for a sketch that `isActive`. */
  ActiveSketch = 14,
  PassiveSketch = 15,
}
const SITE_SIZE = 6;
const DEMAND_SIZE = 5;
const EDGE_CODES = new Map(EDGE_KINDS.map((kind, code) => [kind, code]));

function lineStarts(text: string): Int32Array {
  const starts = [0];
  if (text.includes('\r')) for (const breaks = /\r\n?|\n/g; breaks.test(text);) starts.push(breaks.lastIndex);
  else for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) starts.push(at + 1);
  return new Int32Array(starts);
}

function lineBytes(text: string, starts: Int32Array): Int32Array {
  const bytes = new Int32Array(Buffer.byteLength(text) === text.length ? 0 : starts.length);
  for (let line = 1; line < bytes.length; line++) {
    bytes[line] = bytes[line - 1]! + Buffer.byteLength(text.slice(starts[line - 1], starts[line]));
  }
  return bytes;
}

export function encodeFacts(content: FactsContent): Uint8Array {
  const { text, decls, exprs, sites, damage, spellings, demands = [], sketch } = content;
  const strings = new StringTable();
  const declData: number[] = [];
  const published = new Set<number>();
  const names = new Set<number>();
  for (const decl of decls) {
    if (decl.key) names.add(hashText(decl.name));
    encodeDecl(decl, strings, declData);
    for (const key of decl.published) published.add(hashText(key));
  }
  const exprData: number[] = [];
  const offsets = new Int32Array(exprs.length);
  exprs.forEach((expr, id) => {
    offsets[id] = exprData.length;
    encodeExpr(expr, strings, exprData);
  });
  const siteData = new Int32Array(sites.length * SITE_SIZE);
  let at = 0;
  for (const site of sites) {
    siteData[at++] = site.start;
    siteData[at++] = site.end;
    siteData[at++] = strings.add(site.name);
    siteData[at++] = site.expr;
    siteData[at++] = EDGE_CODES.get(site.kind)! | (site.flags << 8);
    siteData[at++] = site.owner;
  }
  const demandData = new Int32Array(demands.length * DEMAND_SIZE);
  at = 0;
  for (const demand of demands) {
    demandData[at++] = demand.start;
    demandData[at++] = demand.end;
    demandData[at++] = strings.add(demand.rule);
    demandData[at++] = demand.value;
    demandData[at++] = demand.other;
  }
  const lines = lineStarts(text);
  return pack([
    JSON.stringify(strings.list),
    new Int32Array(declData),
    offsets,
    new Int32Array(exprData),
    siteData,
    lines,
    text,
    JSON.stringify(damage),
    new Int32Array(published),
    new Int32Array(names),
    lineBytes(text, lines),
    encodeSpellings(spellings),
    distinctInts(spellings.map(({ hash }) => hash)),
    demandData,
    sketch && isActive(sketch) ? JSON.stringify(sketch) : '',
    sketch && !isActive(sketch) ? JSON.stringify(sketch) : '',
  ]);
}

let lastTexts: [Facts, string][] = [];

export class Facts extends Packed {
  private cachedStrings?: string[];
  private readonly exprOffsets = this.ints(Section.Offsets);
  private readonly exprData = this.ints(Section.Exprs);
  private readonly siteData = this.ints(Section.Sites);
  private readonly lines = this.ints(Section.Lines);

  private get strings(): string[] {
    return (this.cachedStrings ??= this.json<string[]>(Section.Strings));
  }

  /** Fresh objects on each call. */
  readDecls<File>(file: File): StoredDecl<File>[] {
    return decodeDecls(this.ints(Section.Decls), this.strings, file);
  }

  get exprCount(): number {
    return this.exprOffsets.length;
  }

  expr(id: ExprId): Expr {
    return decodeExpr(this.exprData, this.exprOffsets[id]!, this.strings);
  }

  /** Cheaper than `expr(id).op`. */
  op(id: ExprId): Expr['op'] {
    return decodeOp(this.exprData, this.exprOffsets[id]!);
  }

  get siteCount(): number {
    return this.siteData.length / SITE_SIZE;
  }

  site(index: number): Site {
    const data = this.siteData;
    const at = index * SITE_SIZE;
    return {
      start: data[at]!,
      end: data[at + 1]!,
      name: this.strings[data[at + 2]!]!,
      expr: data[at + 3]!,
      kind: EDGE_KINDS[data[at + 4]! & 0xff]!,
      flags: data[at + 4]! >> 8,
      owner: data[at + 5]!,
    };
  }

  /** What a site names, without the call or the type arguments around it. */
  callee(site: number): ExprId {
    for (let id = this.siteData[site * SITE_SIZE + 3]!; ;) {
      const op = this.op(id);
      if (op !== 'call' && op !== 'apply') return id;
      const expr = this.expr(id) as ExprOf<'call' | 'apply'>;
      id = expr.op === 'call' ? expr.callee : expr.of;
    }
  }

  /** The sites that start at an offset. */
  sitesAt(offset: number): number[] {
    return this.sitesIn(offset, offset + 1);
  }

  /** The sites that start in a range. */
  sitesIn(start: number, end: number): number[] {
    let [low, high] = [0, this.siteCount];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.siteData[middle * SITE_SIZE]! < start) low = middle + 1;
      else high = middle;
    }
    const found: number[] = [];
    while (low < this.siteCount && this.siteData[low * SITE_SIZE]! < end) found.push(low++);
    return found;
  }

  /** The sites that spell one of some names. */
  sitesNamed(names: Iterable<string>): number[] {
    const codes = Array.from(names, (name) => this.strings.indexOf(name)).filter((code) => code >= 0);
    const found: number[] = [];
    for (let site = 0; codes.length > 0 && site < this.siteCount; site++)
      if (codes.includes(this.siteData[site * SITE_SIZE + 2]!)) found.push(site);
    return found;
  }

  /** Whether a site holds an offset or ends at it. */
  siteTouches(index: number, offset: number): boolean {
    return this.siteData[index * SITE_SIZE]! <= offset && offset <= this.siteData[index * SITE_SIZE + 1]!;
  }

  readDemands(): Demand[] {
    const data = this.ints(Section.Demands);
    return Array.from({ length: data.length / DEMAND_SIZE }, (_, index) => {
      const [start = 0, end = 0, rule = 0, value = 0, other = 0] = data.subarray(index * DEMAND_SIZE);
      return { start, end, rule: this.strings[rule]!, value, other };
    });
  }

  get hasActiveSketch(): boolean {
    return this.section(Section.ActiveSketch).length > 0;
  }

  /** Decoded on each call. */
  readSketch(): Sketch | undefined {
    const section = this.hasActiveSketch ? Section.ActiveSketch : Section.PassiveSketch;
    return this.section(section).length > 0 ? this.json(section) : undefined;
  }

  get damage(): Damage[] {
    return this.json(Section.Damage);
  }

  /** Hashes of the keys that its declarations publish. */
  get publishedHashes(): Int32Array {
    return this.ints(Section.Published);
  }

  /** Hashes of the names of its symbols. */
  get nameHashes(): Int32Array {
    return this.ints(Section.Names);
  }

  /** Hashes of the words of its spellings. */
  get spelledHashes(): Int32Array {
    return this.ints(Section.Spelled);
  }

  /** The spellings of the word with a hash. */
  spellingsOf(hash: number): Spelling[] {
    const data = this.ints(Section.Spellings);
    const found: Spelling[] = [];
    for (let at = 0; at < data.length; at += SPELLING_SIZE) if (data[at] === hash) found.push(decodeSpelling(data, at));
    return found;
  }

  /** The source. Only the last two that were read stay decoded, which are often the two sides of one file. */
  readText(): string {
    const known = lastTexts.find(([facts]) => facts === this);
    if (!known) lastTexts = [[this, this.string(Section.Text)], ...lastTexts.slice(0, 1)];
    return (known ?? lastTexts[0]!)[1];
  }

  /** A 1-based line with its line break, without decoding the rest. */
  readLine(line: number): string {
    const bytes = this.ints(Section.LineBytes);
    const starts = bytes.length > 0 ? bytes : this.lines;
    return this.string(Section.Text, starts[line - 1], starts[line]);
  }

  /** The text between two offsets, as far as it is on one line. */
  readRange(start: number, end: number): string {
    const { line, column } = this.position(start);
    return this.readLine(line).slice(column - 1, column - 1 + end - start);
  }

  /** The text that ends at an offset, over as many lines as it takes. */
  readBefore(offset: number, length: number): string {
    const { line, column } = this.position(offset);
    let text = this.readLine(line).slice(Math.max(0, column - 1 - length), column - 1);
    for (let at = line - 1; text.length < length && at > 0; at--) text = `${this.readLine(at).trimEnd()}\n${text}`;
    return text.slice(-length);
  }

  get lineCount(): number {
    return this.lines.length;
  }

  /** The offset at which a 1-based line starts; undefined past the last line. */
  lineStart(line: number): number | undefined {
    return this.lines[line - 1];
  }

  position(offset: number): Position {
    let low = 0;
    let high = this.lines.length - 1;
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (this.lines[middle]! <= offset) low = middle;
      else high = middle - 1;
    }
    return { line: low + 1, column: offset - this.lines[low]! + 1 };
  }
}
