// Reads what a class file declares (chapter 4 of the Java Virtual Machine Specification). Damage makes it throw.

export const Access = {
  Public: 0x1,
  Private: 0x2,
  Protected: 0x4,
  Static: 0x8,
  Final: 0x10,
  Varargs: 0x80,
  Interface: 0x200,
  Abstract: 0x400,
  Synthetic: 0x1000,
  Annotation: 0x2000,
  Enum: 0x4000,
} as const;

export interface Member {
  access: number;
  name: string;
  descriptor: string;
  /** The descriptor with its generic types, if it has any. */
  signature: string | undefined;
  /** Of an annotation's element. */
  hasDefault: boolean;
}

export interface Nesting {
  outer: string;
  simpleName: string;
  access: number;
}

export interface ClassFile {
  access: number;
  name: string;
  /** Its type parameters, superclass and interfaces, in the notation of a generic signature. */
  signature: string;
  fields: Member[];
  methods: Member[];
  /** Of a record. */
  components: Member[] | undefined;
  /** The member classes that it is, has or mentions, by binary name. */
  nestings: Map<string, Nesting>;
}

const MAGIC = 0xcafebabe;
const UTF8 = 1;
/** The bytes after the tag of each other kind of constant. */
// prettier-ignore
const CONSTANT_BYTES: Record<number, number | undefined> = {
  3: 4, 4: 4, 5: 8, 6: 8, 7: 2, 8: 2, 9: 4, 10: 4, 11: 4, 12: 4, 15: 3, 16: 2, 17: 4, 18: 4, 19: 2, 20: 2,
};

class Reader {
  private readonly bytes: Buffer;
  /** Where each constant starts, after its tag. */
  private readonly constants = [-1];
  at = 8;

  constructor(bytes: Buffer) {
    this.bytes = bytes;
    if (bytes.readUInt32BE(0) !== MAGIC) throw new Error('not a class file');
    for (const count = this.short(); this.constants.length < count;) {
      const tag = bytes.readUInt8(this.at++);
      const size = tag === UTF8 ? 2 + bytes.readUInt16BE(this.at) : CONSTANT_BYTES[tag];
      if (size === undefined) throw new Error('an unknown kind of constant');
      this.constants.push(this.at);
      // A long or a double takes two numbers.
      if (tag === 5 || tag === 6) this.constants.push(-1);
      this.at += size;
    }
  }

  short(): number {
    return this.bytes.readUInt16BE((this.at += 2) - 2);
  }

  /** The constant 0 stands for none, and gives ''. */
  text(index = this.short()): string {
    if (index === 0) return '';
    const start = this.constants[index] ?? -1;
    return this.bytes.toString('utf8', start + 2, start + 2 + this.bytes.readUInt16BE(start));
  }

  className(index = this.short()): string {
    return index === 0 ? '' : this.text(this.bytes.readUInt16BE(this.constants[index] ?? -1));
  }

  list<T>(item: () => T): T[] {
    return Array.from({ length: this.short() }, item);
  }

  /** Passes over a table of attributes. The result reads one of them by name, if it is there. */
  attributes(): <T>(name: string, read: () => T) => T | undefined {
    const starts = new Map(
      this.list(() => {
        const name = this.text();
        const start = this.at + 4;
        this.at = start + this.bytes.readUInt32BE(this.at);
        return [name, start] as const;
      }),
    );
    return (name, read) => {
      const end = this.at;
      if (!starts.has(name)) return undefined;
      this.at = starts.get(name)!;
      const value = read();
      this.at = end;
      return value;
    };
  }

  member(access: number): Member {
    const [name, descriptor, attribute] = [this.text(), this.text(), this.attributes()];
    const signature = attribute('Signature', () => this.text());
    return { access, name, descriptor, signature, hasDefault: attribute('AnnotationDefault', () => true) ?? false };
  }

  nesting(): [string, Nesting] {
    return [this.className(), { outer: this.className(), simpleName: this.text(), access: this.short() }];
  }
}

export function readClass(bytes: Buffer): ClassFile {
  const reader = new Reader(bytes);
  const [access, name] = [reader.short(), reader.className()];
  const bases = [reader.className() || 'java/lang/Object', ...reader.list(() => reader.className())];
  const fields = reader.list(() => reader.member(reader.short()));
  const methods = reader.list(() => reader.member(reader.short()));
  const attribute = reader.attributes();
  const nestings = attribute('InnerClasses', () => reader.list(() => reader.nesting())) ?? [];
  return {
    access,
    name,
    signature: attribute('Signature', () => reader.text()) ?? bases.map((base) => `L${base};`).join(''),
    fields,
    methods,
    components: attribute('Record', () => reader.list(() => reader.member(0))),
    nestings: new Map(nestings.filter(([, { outer, simpleName }]) => outer !== '' && simpleName !== '')),
  };
}
