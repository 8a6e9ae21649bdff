// Spells a class file's descriptors and generic signatures as Java, with every class by its full name.
import { words } from '../../model/collections.ts';
import type { ClassFile } from './class-file.ts';

const PRIMITIVES: Record<string, string | undefined> = {
  B: 'byte',
  C: 'char',
  D: 'double',
  F: 'float',
  I: 'int',
  J: 'long',
  S: 'short',
  Z: 'boolean',
  V: 'void',
};

const KEYWORDS = words(`
  abstract assert boolean break byte case catch char class const continue default do double else enum extends false final
  finally float for goto if implements import instanceof int interface long native new null package private protected public
  return short static strictfp super switch synchronized this throw throws transient true try void volatile while _`);

/** Other languages give names that Java cannot write. */
export const isName = (name: string): boolean => /^[\p{L}_$][\p{L}\p{N}_$]*$/u.test(name) && !KEYWORDS.has(name);

/** Stands for a type that has such a name. It names nothing. */
const UNNAMED = '$Unnamed';
const MAX_DEPTH = 64;

export const OBJECT = 'java.lang.Object';

export class Signature {
  private readonly text: string;
  private readonly nestings: ClassFile['nestings'];
  private readonly mentioned: Set<string>;
  private at = 0;

  /** The binary names of the classes that it meets are added to `mentioned`. */
  constructor(text: string, { nestings }: ClassFile, mentioned: Set<string>) {
    this.text = text;
    this.nestings = nestings;
    this.mentioned = mentioned;
  }

  private take(mark: string): boolean {
    return this.text[this.at] === mark && ++this.at > 0;
  }

  private word(): string {
    const start = this.at;
    while (this.at < this.text.length && !'<>;:.'.includes(this.text[this.at]!)) this.at++;
    if (this.at === start) throw new Error('a damaged signature');
    return this.text.slice(start, this.at);
  }

  private until(end: string, item: () => string): string[] {
    const items: string[] = [];
    while (!this.take(end)) items.push(item());
    return items;
  }

  private segmentsOf(binaryName: string): string[] {
    const inner: string[] = [];
    let name = binaryName;
    for (let nesting; inner.length < MAX_DEPTH && (nesting = this.nestings.get(name)); name = nesting.outer) {
      this.mentioned.add(name);
      inner.unshift(nesting.simpleName);
    }
    return [...name.split('/'), ...inner];
  }

  private argument(depth: number): string {
    if (this.take('*')) return '?';
    return (this.take('+') ? '? extends ' : this.take('-') ? '? super ' : '') + this.type(depth);
  }

  private classType(depth: number): string {
    let binaryName = '';
    let spelled = '';
    do {
      const word = this.word();
      const segments = binaryName ? [word] : this.segmentsOf(word);
      this.mentioned.add((binaryName = binaryName ? `${binaryName}$${word}` : word));
      const args = this.take('<') ? `<${this.until('>', () => this.argument(depth + 1)).join(', ')}>` : '';
      spelled += `.${segments.every(isName) ? segments.join('.') : UNNAMED}${args}`;
    } while (this.take('.'));
    this.take(';');
    return spelled.slice(1);
  }

  type(depth = 0): string {
    if (depth > MAX_DEPTH) throw new Error('a signature is nested too deeply');
    if (this.take('[')) return `${this.type(depth + 1)}[]`;
    if (this.take('L')) return this.classType(depth);
    if (this.take('T')) {
      const name = this.word();
      return this.take(';') && isName(name) ? name : UNNAMED;
    }
    const primitive = PRIMITIVES[this.text[this.at++] ?? ''];
    if (!primitive) throw new Error('a damaged signature');
    return primitive;
  }

  private typeParameter(): string {
    const name = this.word();
    const bounds: string[] = [];
    while (this.take(':')) if (this.text[this.at] !== ':') bounds.push(this.type());
    const isBounded = bounds.some((bound) => bound !== OBJECT);
    return (isName(name) ? name : `${UNNAMED}${this.at}`) + (isBounded ? ` extends ${bounds.join(' & ')}` : '');
  }

  /** With their brackets; '' if there are none. */
  typeParameters(): string {
    return this.take('<') ? `<${this.until('>', () => this.typeParameter()).join(', ')}>` : '';
  }

  parameters(): string[] {
    this.take('(');
    return this.until(')', () => this.type());
  }

  /** A class's superclass, and then its interfaces. */
  bases(): string[] {
    const bases: string[] = [];
    while (this.at < this.text.length) bases.push(this.type());
    return bases;
  }
}
