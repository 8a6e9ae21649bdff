// Copies a parser's tree into a `Tree` in one cursor pass. Calls into the binding are most of its cost,
// so it reads the range of a token or an identifier off the text wherever that leaves no doubt.
// addon/flatten.h makes the same copy natively.
import { Slot, Tree, type Vocabulary } from './tree.ts';

/** What the cursors of both back ends have in common. */
export interface Cursor {
  readonly nodeTypeId: number;
  readonly nodeType: string;
  readonly nodeIsNamed: boolean;
  readonly currentFieldId: number | undefined;
  readonly currentFieldName: string | null | undefined;
  readonly startIndex: number;
  readonly endIndex: number;
  gotoFirstChild(): boolean;
  gotoNextSibling(): boolean;
  gotoParent(): boolean;
}

export interface Root {
  descendantCount: number;
  hasError: boolean;
}

const Shape = { Branch: 0, Comment: 1, Identifier: 2, Token: 3, Punctuation: 4, Path: 5 } as const;

export function shapeOf(type: string, isNamed: boolean): number {
  // A keyword of several words may have children. Punctuation is a token whose field nobody asks for.
  if (type.includes(' ')) return Shape.Branch;
  if (!isNamed) return /^[,;:(){}[\]"']$/.test(type) ? Shape.Punctuation : Shape.Token;
  if (/^((line_|block_|html_|multiline_)?comment|line_continuation)$/.test(type)) return Shape.Comment;
  return /^(field_|property_|package_)?identifier$/.test(type) ? Shape.Identifier : Shape.Branch;
}

const isSpace = (code: number): boolean => code === 32 || code === 10 || code === 9 || code === 13;

const isWord = (code: number): boolean =>
  (code >= 97 && code <= 122) || (code >= 65 && code <= 90) || (code >= 48 && code <= 57) || code === 95;

/** Characters that continue an identifier in some language: `!`, `#`, `$`, `-`, `?`, `\` and all beyond ASCII. */
const mayContinue = (code: number): boolean =>
  code === 33 || code === 35 || code === 36 || code === 45 || code === 63 || code === 92 || code > 127;

/** Where the leaf that starts at `start` ends, or `start` if the text does not tell. */
function endOfLeaf(source: string, start: number, shape: number, type: string): number {
  if (shape === Shape.Path) return start;
  if (shape !== Shape.Identifier) return source.startsWith(type, start) ? start + type.length : start;
  let end = start;
  while (isWord(source.charCodeAt(end))) end++;
  return mayContinue(source.charCodeAt(end)) ? start : end;
}

const ERROR_ID = 0xffff;

/** Learns a grammar's names as its nodes are met. Type 0 is "no node". */
export class Lexicon implements Vocabulary {
  readonly types = [''];
  readonly named = [false];
  readonly fields = [''];
  readonly shapes: number[] = [Shape.Token];
  // Indexed by the grammar's id.
  private readonly codes = new Uint16Array(ERROR_ID + 1);

  constructor(private readonly hasDottedNames = false) {}

  typeOf(cursor: Cursor): number {
    const id = cursor.nodeTypeId;
    if (this.codes[id] === 0) {
      // The wasm binding says ERROR for a token whose name is empty, as Go's NUL is.
      const type = cursor.nodeType === 'ERROR' && id !== ERROR_ID ? '' : internalize(cursor.nodeType);
      this.codes[id] = this.types.push(type) - 1;
      const isNamed = cursor.nodeIsNamed;
      this.named.push(isNamed);
      const shape = shapeOf(type, isNamed);
      this.shapes.push(shape === Shape.Identifier && this.hasDottedNames ? Shape.Path : shape);
    }
    return this.codes[id]!;
  }

  fieldOf(cursor: Cursor): number {
    const id = cursor.currentFieldId ?? 0;
    while (this.fields.length <= id) this.fields.push('');
    if (id !== 0 && this.fields[id] === '') this.fields[id] = internalize(cursor.currentFieldName ?? '');
    return id;
  }
}

/** A property key is interned, which makes comparing it with a literal a pointer comparison. */
export const internalize = (text: string): string => Object.keys({ [text]: 0 })[0]!;

/** Undefined if the tree is deeper than `maxDepth`. */
export function flatten(
  cursor: Cursor,
  { descendantCount, hasError }: Root,
  source: string,
  lexicon: Lexicon,
  maxDepth: number,
): Tree | undefined {
  // One extra node at each end: "no node", and a sentinel for `first` on the last one.
  const data = new Int32Array((descendantCount + 2) * Slot.Size);
  const comments: number[] = [];
  let count = 1;
  let depth = 0;
  let parent = 0;
  let previous = 0;
  let offset = 0;

  for (;;) {
    const type = lexicon.typeOf(cursor);
    const shape = lexicon.shapes[type]!;
    if (shape === Shape.Comment) comments.push(cursor.startIndex, (offset = cursor.endIndex));
    else {
      const node = count++;
      const at = node * Slot.Size;
      data[at + Slot.Type] = type;
      if (shape !== Shape.Punctuation) data[at + Slot.Field] = lexicon.fieldOf(cursor);
      data[at + Slot.Parent] = parent;
      if (previous !== 0) data[previous * Slot.Size + Slot.Next] = node;
      if (shape === Shape.Branch && cursor.gotoFirstChild()) {
        if (++depth > maxDepth) return undefined;
        parent = node;
        previous = 0;
        continue;
      }
      while (isSpace(source.charCodeAt(offset))) offset++;
      // After an error the parser may have skipped text or invented a token.
      const end = hasError || shape === Shape.Branch ? offset : endOfLeaf(source, offset, shape, lexicon.types[type]!);
      data[at + Slot.Start] = end > offset ? offset : cursor.startIndex;
      data[at + Slot.End] = offset = end > offset ? end : cursor.endIndex;
      previous = node;
    }

    while (depth === 0 || !cursor.gotoNextSibling()) {
      if (depth-- === 0) return new Tree(source, data.subarray(0, count * Slot.Size), lexicon, comments, hasError);
      cursor.gotoParent();
      // A branch spans its children, so only one that held nothing but comments is asked for its range.
      const at = parent * Slot.Size;
      data[at + Slot.Start] = previous ? data[at + Slot.Size + Slot.Start]! : cursor.startIndex;
      data[at + Slot.End] = previous ? data[previous * Slot.Size + Slot.End]! : cursor.endIndex;
      previous = parent;
      parent = data[at + Slot.Parent]!;
    }
  }
}
