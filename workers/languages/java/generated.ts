// Members that nobody wrote: those of enums and records, and those that Lombok adds. None is a
// symbol. One that reads or sets a field names it, and the field gets its uses.
import { optionOf } from '../../../server/model/declaration.ts';
import { NO_EXPR, type DeclId, type ExprId } from '../../../server/model/expr.ts';
import { DeclFlag, type DeclKind } from '../../../server/model/kinds.ts';
import { ARRAY, JavaField, JavaFlag, Meaning, PACKAGE } from './terms.ts';
import type { Draft } from '../../facts/builder.ts';
import type { ClassScope, Context } from './context.ts';
import { discriminatorOf, parameter } from './members.ts';
import { hasAnnotation } from './modifiers.ts';

const SPACES: Partial<Record<DeclKind, number>> = {
  class: Meaning.Type | Meaning.Qualifier,
  constructor: Meaning.Constructor,
  field: Meaning.Variable,
  method: Meaning.Method,
};

function generate(x: Context, parent: DeclId, kind: DeclKind, name: string, type = NO_EXPR, params: ExprId[] = []) {
  const { start } = x.b.decls[parent]!;
  const flags = DeclFlag.Local | DeclFlag.Exported;
  const decl = x.b.declare({ kind, parent, node: { start, end: start }, name, space: SPACES[kind], flags, type });
  decl.params = params;
  return decl;
}

function accessor(x: Context, parent: DeclId, field: Draft, name: string, result: ExprId, takes?: ExprId): Draft {
  const decl = generate(x, parent, 'method', name, result, takes === undefined ? [] : [parameter(x, 'value', takes)]);
  decl.flags |= JavaFlag.Accessor | (field.flags & DeclFlag.Static);
  JavaField.field.set(decl, x.b.declaration(field.index, Meaning.Variable));
  return decl;
}

/** Returns whether a method of some name and number of parameters is written. */
function writtenAmong(members: readonly Draft[]): (name: string, arity: number) => boolean {
  const written = new Set(members.map(({ kind, name, params }) => kind === 'method' && `${name} ${params.length}`));
  return (name, arity) => written.has(`${name} ${arity}`);
}

export function enumMembers(x: Context, { decl, self }: ClassScope): void {
  generate(x, decl.index, 'method', 'values', x.b.applied(ARRAY, self)).flags |= DeclFlag.Static;
  generate(x, decl.index, 'method', 'valueOf', self, [parameter(x, 'name', x.lang('String'))]).flags |= DeclFlag.Static;
}

export function recordMembers(x: Context, { decl }: ClassScope, components: Draft[], members: readonly Draft[]): void {
  const isWritten = writtenAmong(members);
  for (const each of components) if (!isWritten(each.name, 0)) accessor(x, decl.index, each, each.name, each.type);
  const canonical = discriminatorOf(components.map(JavaField.spelling.of));
  if (members.some(({ kind, discriminator }) => kind === 'constructor' && discriminator === canonical)) return;
  const params = components.map((each) => parameter(x, each.name, each.type, JavaField.spelling.of(each)));
  generate(x, decl.index, 'constructor', decl.name, NO_EXPR, params);
}

const capitalise = (name: string): string => name.charAt(0).toUpperCase() + name.slice(1);

/** The `AccessLevel` that the nearest annotation of a name gives. */
function accessLevel(name: string, ...holders: Draft[]): string {
  const nearest = holders
    .flatMap(({ annotations }) => annotations)
    .find((each) => each.name.split('.').at(-1) === name);
  return optionOf({ annotations: nearest ? [nearest] : [] }, 'value')
    .split('.')
    .at(-1)!;
}

function lombokAccessors(x: Context, { decl, self }: ClassScope, members: readonly Draft[]): void {
  const isWritten = writtenAmong(members);
  const isOn = (option: string) => hasAnnotation(decl, /^Accessors$/) && optionOf(decl, option) === 'true';
  const isFluent = isOn('fluent');
  const setterResult = isFluent || isOn('chain') ? self : x.b.primitive('void');
  for (const field of members) {
    if (field.kind !== 'field') continue;
    const wants = (names: RegExp) =>
      hasAnnotation(field, names) || (!(field.flags & DeclFlag.Static) && hasAnnotation(decl, names));
    const isBoolean = field.type === x.b.primitive('boolean');
    const property = capitalise(isBoolean ? field.name.replace(/^is(?=\p{Lu})/u, '') : field.name);
    const add = (annotation: string, name: string, result: ExprId, takes?: ExprId) => {
      const level = accessLevel(annotation, field, decl);
      if (level === 'NONE' || isWritten(name, takes === undefined ? 0 : 1)) return;
      const made = accessor(x, decl.index, field, name, result, takes);
      if (level === 'PRIVATE' || level === 'PACKAGE') made.flags &= ~DeclFlag.Exported;
      made.flags |= level === 'PRIVATE' ? JavaFlag.Private : level === 'PROTECTED' ? DeclFlag.Protected : 0;
    };
    // On a field, `@Value` is Spring's.
    if (wants(/^(Getter|Data)$/) || hasAnnotation(decl, /^Value$/))
      add('Getter', isFluent ? field.name : (isBoolean ? 'is' : 'get') + property, field.type);
    if (wants(/^(Setter|Data)$/) && !(field.flags & JavaFlag.Final))
      add('Setter', isFluent ? field.name : `set${property}`, setterResult, field.type);
    if (wants(/^With$/)) add('With', `with${property}`, self, field.type);
  }
}

function lombokBuilder(x: Context, { decl, self, superclass, superName }: ClassScope, members: readonly Draft[]): void {
  const builder = generate(x, decl.index, 'class', `${decl.name}Builder`);
  const type = x.b.declaration(builder.index, Meaning.Type);
  if (superName && hasAnnotation(decl, /^SuperBuilder$/)) builder.bases = [x.b.call(x.b.member(superclass, 'builder'))];
  for (const field of members) {
    if (field.kind !== 'field' || field.flags & DeclFlag.Static) continue;
    accessor(x, builder.index, field, field.name, type, field.type);
    if (hasAnnotation(field, /^Singular$/))
      accessor(x, builder.index, field, field.name.replace(/ies$/, 'y').replace(/s$/, ''), type, NO_EXPR);
  }
  generate(x, builder.index, 'method', 'build', self);
  generate(x, decl.index, 'method', 'builder', type).flags |= DeclFlag.Static;
  generate(x, decl.index, 'method', 'toBuilder', type);
}

function lombokConstructors(x: Context, { decl, self }: ClassScope, members: readonly Draft[]): void {
  const allFinal = hasAnnotation(decl, /^Value$/) || optionOf(decl, 'makeFinal') === 'true';
  const isFinal = (field: Draft) => (allFinal || field.flags & JavaFlag.Final) && !hasAnnotation(field, /^Default$/);
  const isSet = (field: Draft) => field.bodyStart < field.end;
  const all = members.filter(
    (each) => each.kind === 'field' && !(each.flags & DeclFlag.Static) && !(isFinal(each) && isSet(each)),
  );
  const required = all.filter((field) => !isSet(field) && (isFinal(field) || hasAnnotation(field, /^NonNull$/)));

  const lists: Draft[][] = [];
  if (hasAnnotation(decl, /^NoArgsConstructor$/)) lists.push([]);
  if (hasAnnotation(decl, /^RequiredArgsConstructor$/)) lists.push(required);
  if (hasAnnotation(decl, /^AllArgsConstructor$/)) lists.push(all);
  if (lists.length === 0 && !members.some(({ kind }) => kind === 'constructor')) {
    if (hasAnnotation(decl, /^(Value|Builder)$/)) lists.push(all);
    else if (hasAnnotation(decl, /^Data$/)) lists.push(required);
  }
  const factory = /^"(\w+)"/.exec(optionOf(decl, 'staticName', 'staticConstructor'))?.[1];
  for (const fields of lists) {
    const params = fields.map(({ name, type }) => parameter(x, name, type));
    generate(x, decl.index, 'constructor', decl.name, NO_EXPR, params);
    if (factory) generate(x, decl.index, 'method', factory, self, params).flags |= DeclFlag.Static;
  }
}

export function lombokMembers(x: Context, scope: ClassScope, members: readonly Draft[]): void {
  const { b } = x;
  const { decl } = scope;
  lombokAccessors(x, scope, members);
  const hasBuilder = (each: Draft) => hasAnnotation(each, /^(Super)?Builder$/);
  if (hasBuilder(decl) || members.some((each) => each.kind === 'constructor' && hasBuilder(each)))
    lombokBuilder(x, scope, members);
  lombokConstructors(x, scope, members);
  if (hasAnnotation(decl, /^(X?Slf4j|Log|Log4j2?|CommonsLog|JBossLog|Flogger)$/))
    generate(x, decl.index, 'field', 'log', b.member(b.primitive(PACKAGE, 'lombok'), 'Logger', Meaning.Type));
}
