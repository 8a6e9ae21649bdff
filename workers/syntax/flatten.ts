// Copies a parser's tree into a `Tree` in one cursor pass, with as few calls into the binding as it can.
import { LimitError, MAX_NESTING } from '../../server/model/limits.ts';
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

const Shape = { Branch: 0, Leaf: 1, Comment: 2 } as const;
const COMMENT = /^(line_|block_|html_)?comment$/;
const ALWAYS_LEAF = /^(field_|property_)?identifier$/;

/** Learns a grammar's names as its nodes are met. Type 0 is "no node". */
export class Lexicon implements Vocabulary {
  readonly types = [''];
  readonly named = [false];
  readonly fields = [''];
  readonly shapes: number[] = [Shape.Leaf];
  // Indexed by the grammar's id, which is 65535 for an error node.
  private readonly codes = new Uint16Array(0x10000);

  typeOf(cursor: Cursor): number {
    const id = cursor.nodeTypeId;
    if (this.codes[id] === 0) {
      const type = internalize(cursor.nodeType);
      this.codes[id] = this.types.push(type) - 1;
      this.named.push(cursor.nodeIsNamed);
      this.shapes.push(COMMENT.test(type) ? Shape.Comment : ALWAYS_LEAF.test(type) ? Shape.Leaf : Shape.Branch);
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
const internalize = (text: string): string => Object.keys({ [text]: 0 })[0]!;

export function flatten(cursor: Cursor, nodeCount: number, source: string, lexicon: Lexicon, hasError: boolean): Tree {
  // One extra node at each end: "no node", and a sentinel for `first` on the last one.
  const data = new Int32Array((nodeCount + 2) * Slot.Size);
  const comments: number[] = [];
  let count = 1;
  let depth = 0;
  let parent = 0;
  let previous = 0;

  for (;;) {
    const type = lexicon.typeOf(cursor);
    const shape = lexicon.shapes[type];
    if (shape === Shape.Comment) comments.push(cursor.startIndex, cursor.endIndex);
    else {
      const node = count++;
      const at = node * Slot.Size;
      data[at + Slot.Type] = type;
      data[at + Slot.Field] = lexicon.fieldOf(cursor);
      data[at + Slot.Parent] = parent;
      if (previous !== 0) data[previous * Slot.Size + Slot.Next] = node;
      if (shape === Shape.Branch && cursor.gotoFirstChild()) {
        if (++depth > MAX_NESTING) throw new LimitError(`nested more than ${MAX_NESTING} levels deep`);
        parent = node;
        previous = 0;
        continue;
      }
      data[at + Slot.Start] = cursor.startIndex;
      data[at + Slot.End] = cursor.endIndex;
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
