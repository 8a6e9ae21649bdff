// Writes a compiled class as Java source with empty bodies, so that it is read like any other file.
// It has what code in another package can use: public and protected members, and the member classes that they mention.
import { MAX_INSTALLED_BYTES } from '../../model/limits.ts';
import { baseOf, dirOf } from '../../model/paths.ts';
import { Access, readClass, type ClassFile, type Member } from './class-file.ts';
import { isName, OBJECT, Signature } from './signatures.ts';

const MAX_MEMBER_CLASSES = 5000;
const MAX_NESTING = 32;

const MODIFIERS = [
  [Access.Public, 'public '],
  [Access.Protected, 'protected '],
  [Access.Static, 'static '],
  [Access.Final, 'final '],
  [Access.Abstract, 'abstract '],
] as const;

const modifiers = (access: number): string => MODIFIERS.map(([flag, word]) => (access & flag ? word : '')).join('');

const isVisible = ({ access }: { access: number }): boolean =>
  (access & (Access.Public | Access.Protected)) !== 0 && !(access & Access.Synthetic);

function keywordOf({ access, components }: ClassFile): string {
  if (access & Access.Interface) return access & Access.Annotation ? '@interface' : 'interface';
  return access & Access.Enum ? 'enum' : components ? 'record' : 'class';
}

/** Writes one class, less its member classes. */
class Writer {
  private readonly file: ClassFile;
  private readonly mentioned: Set<string>;
  private readonly keyword: string;
  private readonly name: string;
  private readonly access: number;

  constructor(file: ClassFile, mentioned: Set<string>) {
    this.file = file;
    this.mentioned = mentioned;
    this.keyword = keywordOf(file);
    const nesting = file.nestings.get(file.name);
    this.name = nesting?.simpleName ?? baseOf(file.name);
    this.access = nesting?.access ?? file.access;
    if (!isName(this.name)) throw new Error('not a name of a class');
  }

  private typeOf({ signature, descriptor }: Member): string {
    return new Signature(signature ?? descriptor, this.file, this.mentioned).type();
  }

  private header(): string {
    const { file, keyword } = this;
    const signature = new Signature(file.signature, file, this.mentioned);
    const head = `${modifiers(this.access & (keyword === 'class' ? ~0 : ~(Access.Abstract | Access.Final)))}${keyword}`;
    const generics = signature.typeParameters();
    const [superclass = OBJECT, ...interfaces] = signature.bases();
    const components = file.components?.map(
      (each, at) => `${this.typeOf(each)} ${isName(each.name) ? each.name : `$${at}`}`,
    );
    const clauses = [
      components && `(${components.join(', ')})`,
      keyword === 'class' && superclass !== OBJECT && ` extends ${superclass}`,
      keyword !== '@interface' &&
        interfaces.length > 0 &&
        ` ${keyword === 'interface' ? 'extends' : 'implements'} ${interfaces.join(', ')}`,
    ];
    return `${head} ${this.name}${generics}${clauses.filter(Boolean).join('')} {`;
  }

  private method(method: Member): string {
    const { file, keyword } = this;
    const { access, name } = method;
    const signature = new Signature(method.signature ?? method.descriptor, file, this.mentioned);
    const [generics, types, result] = [signature.typeParameters(), signature.parameters(), signature.type()];
    const isConstructor = name === '<init>';
    // The descriptor has the enclosing instance of an inner class first. A generic signature leaves it out.
    if (isConstructor && !method.signature && file.nestings.has(file.name) && !(this.access & Access.Static))
      types.shift();
    if (access & Access.Varargs && types.length > 0) types.push(types.pop()!.replace(/\[\]$/, '...'));
    const parameters = types.map((type, at) => `${type} arg${at}`).join(', ');
    const isDefault = keyword === 'interface' && !(access & (Access.Abstract | Access.Static));
    const body = method.hasDefault ? ' default {};' : access & Access.Abstract ? ';' : ' {}';
    const named = isConstructor ? this.name : `${result} ${name}`;
    return `${modifiers(access)}${isDefault ? 'default ' : ''}${generics && `${generics} `}${named}(${parameters})${body}`;
  }

  /** The extractor makes an enum's `values` and `valueOf` itself. */
  private isWritten({ name, descriptor }: Member): boolean {
    if (this.keyword === 'enum' && /^(values\(\)|valueOf\(Ljava\/lang\/String;\))/.test(name + descriptor))
      return false;
    return isName(name) || name === '<init>';
  }

  /** Up to the closing brace. */
  lines(): string[] {
    const fields = this.file.fields.filter((field) => isVisible(field) && isName(field.name));
    const constants = fields.filter(({ access }) => access & Access.Enum).map(({ name }) => name);
    const methods = this.file.methods.filter((method) => isVisible(method) && this.isWritten(method));
    return [
      this.header(),
      ...(this.keyword === 'enum' ? [`${constants.join(', ')};`] : []),
      ...fields.flatMap((each) =>
        each.access & Access.Enum ? [] : `${modifiers(each.access)}${this.typeOf(each)} ${each.name};`,
      ),
      ...methods.map((method) => this.method(method)),
    ];
  }
}

/** `read` gives the class file of a binary name. It throws if the class or one of its member classes is damaged. */
export async function sourceOf(top: string, read: (name: string) => Promise<Buffer | undefined>): Promise<string> {
  const mentioned = new Set([top]);
  /** The class that each known member class is in. */
  const outers = new Map([[top, '']]);
  const written = new Map<string, string>();
  let size = 0;
  for (;;) {
    const name = [...outers.keys()].find((each) => mentioned.has(each) && !written.has(each));
    if (name === undefined) break;
    const bytes = await read(name);
    const file = bytes && readClass(bytes);
    if (file?.name !== name) throw new Error('a class is missing');
    written.set(name, new Writer(file, mentioned).lines().join('\n'));
    for (const [inner, nesting] of file.nestings) {
      if (nesting.outer !== name || outers.has(inner) || !isName(nesting.simpleName)) continue;
      outers.set(inner, name);
      if (isVisible(nesting)) mentioned.add(inner);
    }
    size += bytes!.length + written.get(name)!.length;
    if (size > MAX_INSTALLED_BYTES || outers.size > MAX_MEMBER_CLASSES) throw new Error('the class is too large');
  }
  const whole = (name: string, depth: number): string => {
    if (depth > MAX_NESTING) throw new Error('classes are nested too deeply');
    const inner = [...written.keys()].filter((each) => outers.get(each) === name);
    return `${written.get(name)}\n${inner.map((each) => whole(each, depth + 1)).join('')}}\n`;
  };
  return `package ${dirOf(top).replaceAll('/', '.')};\n${whole(top, 0)}`;
}
