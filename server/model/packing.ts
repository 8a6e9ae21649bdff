// One buffer of several sections. It moves between threads and into the cache without being
// copied or decoded, and each section is read only when someone needs it.

const align = (size: number): number => (size + 3) & ~3;
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

export function pack(sections: readonly (ArrayBufferView | string)[]): Uint8Array {
  const sizes = sections.map((each) => (typeof each === 'string' ? Buffer.byteLength(each) : each.byteLength));
  let offset = sections.length * 8;
  const bytes = new Uint8Array(sizes.reduce((sum, size) => sum + align(size), offset));
  const header = new Int32Array(bytes.buffer, 0, sections.length * 2);
  const writer = Buffer.from(bytes.buffer);
  sections.forEach((section, index) => {
    header[index * 2] = offset;
    header[index * 2 + 1] = sizes[index]!;
    if (typeof section === 'string') writer.write(section, offset);
    else bytes.set(new Uint8Array(section.buffer, section.byteOffset, section.byteLength), offset);
    offset += align(sizes[index]!);
  });
  return bytes;
}

export class Packed {
  readonly bytes: Uint8Array;
  /** The offset and the length of each section. It runs on into them. */
  private readonly header: Int32Array;

  constructor(bytes: Uint8Array) {
    this.bytes = bytes.byteOffset % 4 === 0 ? bytes : new Uint8Array(bytes);
    this.header = new Int32Array(this.bytes.buffer, this.bytes.byteOffset, this.bytes.length >> 2);
  }

  protected section(index: number): Uint8Array {
    const { bytes, header } = this;
    return new Uint8Array(bytes.buffer, bytes.byteOffset + header[index * 2]!, header[index * 2 + 1]);
  }

  protected ints(index: number): Int32Array {
    const { bytes, header } = this;
    return new Int32Array(bytes.buffer, bytes.byteOffset + header[index * 2]!, header[index * 2 + 1]! / 4);
  }

  /** `start` and `end` count bytes. */
  protected string(index: number, start?: number, end?: number): string {
    return decoder.decode(this.section(index).subarray(start, end));
  }

  protected json<T extends object>(index: number): T {
    const bytes = this.section(index);
    // Most lists are empty.
    return (bytes.length === 2 ? [] : JSON.parse(decoder.decode(bytes))) as T;
  }
}

/** Numbers each distinct string. The empty string is 0. */
export class StringTable {
  readonly list: string[] = [''];
  private readonly indexes = new Map<string, number>([['', 0]]);

  add(text: string): number {
    let index = this.indexes.get(text);
    if (index === undefined) this.indexes.set(text, (index = this.list.push(text) - 1));
    return index;
  }
}
