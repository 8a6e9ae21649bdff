// Members that nobody wrote: those of data classes and enums, and those by which Java reaches Kotlin's declarations.
// None is a symbol. One that stands for a declaration names it, and that gets its uses.
import { NO_EXPR, type DeclId, type ExprId } from '../../../server/model/expr.ts';
import { DeclFlag, ParameterFlag, type DeclKind } from '../../../server/model/kinds.ts';
import { hasAnnotation } from '../java/modifiers.ts';
import { JavaField, JavaFlag, Meaning } from '../java/terms.ts';
import { MODULE, type Draft } from '../../facts/builder.ts';
import type { Context } from './context.ts';
import { KotlinFlag, MODEL_PREFIX } from './terms.ts';

const SPACES: Partial<Record<DeclKind, number>> = {
  constructor: Meaning.Constructor,
  field: Meaning.Variable,
  method: Meaning.Method,
};

function generate(x: Context, parent: DeclId, kind: DeclKind, name: string, type: ExprId, flags = 0): Draft {
  const { start } = x.b.decls[parent]!;
  const own = flags | DeclFlag.Local | (flags & JavaFlag.Private ? 0 : DeclFlag.Exported);
  return x.b.declare({ kind, parent, node: { start, end: start }, name, space: SPACES[kind], flags: own, type });
}

const KEPT = DeclFlag.Static | DeclFlag.Virtual | DeclFlag.Protected | JavaFlag.Private;

function standIn(x: Context, of: Draft, name: string, type: ExprId, flags: number, parent = of.parentIndex): Draft {
  const decl = generate(x, parent, 'method', name, type, flags | JavaFlag.Accessor | (of.flags & KEPT));
  JavaField.field.set(decl, x.b.declaration(of.index, of.space));
  return decl;
}

export function dataMembers(x: Context, decl: Draft, self: ExprId, properties: readonly Draft[]): void {
  properties.forEach((each, index) => standIn(x, each, `component${index + 1}`, each.type, 0));
  const copy = generate(x, decl.index, 'method', 'copy', self, KotlinFlag.OfProperties);
  copy.params = properties.map(({ name, type }) => x.b.parameter(name, type, ParameterFlag.Optional));
}

export function enumMembers(x: Context, decl: Draft, self: ExprId): void {
  generate(x, decl.index, 'method', 'values', x.builtin('Array', self), DeclFlag.Static);
  generate(x, decl.index, 'method', 'getEntries', x.builtin('List', self), DeclFlag.Static | KotlinFlag.ForJava);
  const valueOf = generate(x, decl.index, 'method', 'valueOf', self, DeclFlag.Static);
  valueOf.params = [x.b.parameter('value', x.builtin('String'))];
}

/** The class in which Java finds a member of a companion too, if there is one. */
function hostOf(x: Context, member: Draft, isStatic: boolean): DeclId | undefined {
  const { flags, parentIndex } = x.b.decls[member.parentIndex]!;
  return isStatic && flags & KotlinFlag.Singleton && flags & DeclFlag.Static ? parentIndex : undefined;
}

const isHidden = (x: Context, { flags }: Draft): boolean =>
  (flags & (JavaFlag.Private | DeclFlag.Local)) !== 0 || x.packageName.startsWith(MODEL_PREFIX);

const jvmNames = ({ annotations }: Draft): string[] =>
  annotations.flatMap(({ name, argument }) => (name.endsWith('JvmName') ? argument : []));

/** Its parameters with the receiver as an ordinary one. */
const flatParameters = ({ b }: Context, { params }: Draft): ExprId[] =>
  params.map((id) => {
    const each = b.exprs[id]!;
    return each.op === 'parameter' && each.flags & ParameterFlag.Receiver ? b.parameter('receiver', each.type) : id;
  });

function forJava(x: Context, of: Draft, name: string, type: ExprId, params: ExprId[], isTwin: boolean): void {
  const host = hostOf(x, of, hasAnnotation(of, /^JvmStatic$/));
  const isAbstract = of.kind === 'field' && of.flags & DeclFlag.Bodiless ? DeclFlag.Abstract : 0;
  const made = [
    ...(isTwin ? [standIn(x, of, name, type, KotlinFlag.ForJava | isAbstract)] : []),
    ...(host === undefined ? [] : [standIn(x, of, name, type, KotlinFlag.ForJava | DeclFlag.Static, host)]),
  ];
  for (const each of made) Object.assign(each, { params, typeParams: of.typeParams });
}

export function functionForJava(x: Context, decl: Draft, isExtension: boolean): void {
  if (isHidden(x, decl)) return;
  const [name = decl.name] = jvmNames(decl);
  forJava(x, decl, name, decl.type, flatParameters(x, decl), isExtension || name !== decl.name);
}

export function propertyForJava(x: Context, decl: Draft, words: readonly string[]): void {
  if (isHidden(x, decl)) return;
  const isField = words.includes('const') || hasAnnotation(decl, /^JvmField$/);
  const host = hostOf(x, decl, isField || words.includes('lateinit'));
  if (host !== undefined)
    Object.assign(standIn(x, decl, decl.name, decl.type, KotlinFlag.ForJava | DeclFlag.Static, host), {
      kind: 'field',
      space: Meaning.Variable,
    });
  if (isField) return;
  // The element of an annotation goes by its own name.
  if (decl.flags & KotlinFlag.OfProperties && x.b.decls[decl.parentIndex]!.kind === 'interface')
    return forJava(x, decl, decl.name, decl.type, [], true);
  const isQuestion = /^is\P{Ll}/u.test(decl.name);
  const stem = isQuestion ? decl.name.slice(2) : decl.name.charAt(0).toUpperCase() + decl.name.slice(1);
  const named = jvmNames(decl);
  const isSetter = (name: string) => name.startsWith('set');
  const receiver = flatParameters(x, decl);
  forJava(
    x,
    decl,
    named.find((each) => !isSetter(each)) ?? (isQuestion ? decl.name : `get${stem}`),
    decl.type,
    receiver,
    true,
  );
  if (decl.flags & (JavaFlag.Final | KotlinFlag.PrivateSetter)) return;
  const params = [...receiver, x.b.parameter('value', decl.type)];
  forJava(x, decl, named.find(isSetter) ?? `set${stem}`, x.b.primitive('void'), params, true);
}

/** `Name.INSTANCE`, or `Outer.Companion`. */
export function singletonForJava(x: Context, decl: Draft, self: ExprId): void {
  const isCompanion = decl.flags & DeclFlag.Static && decl.parentIndex !== MODULE;
  const [parent, name] = isCompanion ? [decl.parentIndex, decl.name] : [decl.index, 'INSTANCE'];
  const field = generate(x, parent, 'field', name, self, DeclFlag.Static | KotlinFlag.ForJava);
  if (!isCompanion || decl.flags & DeclFlag.Local) return;
  field.flags |= JavaFlag.Accessor;
  JavaField.field.set(field, x.b.declaration(decl.index, Meaning.Type));
}

/** The constructor of a class that writes none. */
export const defaultConstructor = (x: Context, decl: Draft): Draft =>
  generate(x, decl.index, 'constructor', decl.name, NO_EXPR);
