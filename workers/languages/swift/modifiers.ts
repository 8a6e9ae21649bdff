// Modifiers, attributes and access levels.
import { NONE } from '../../../server/model/collections.ts';
import type { Annotation } from '../../../server/model/declaration.ts';
import { NO_EXPR } from '../../../server/model/expr.ts';
import { DeclFlag } from '../../../server/model/kinds.ts';
import type { Draft } from '../../facts/builder.ts';
import type { Node } from '../../syntax/tree.ts';
import { finishCall, type Written } from './calls.ts';
import type { Context } from './context.ts';
import { Meaning, SwiftCall, SwiftFlag } from './terms.ts';
import { typeOf } from './types.ts';

const FLAGS = new Map<string, number>([
  ['private', SwiftFlag.Private],
  ['fileprivate', SwiftFlag.Private],
  ['private(set)', SwiftFlag.PrivateSetter],
  ['fileprivate(set)', SwiftFlag.PrivateSetter],
  ['internal', DeclFlag.Exported],
  ['package', SwiftFlag.Public],
  ['public', SwiftFlag.Public],
  ['open', SwiftFlag.Public | SwiftFlag.Open],
  ['static', DeclFlag.Static | SwiftFlag.Final],
  ['class', DeclFlag.Static],
  ['final', SwiftFlag.Final],
  ['override', SwiftFlag.Override],
  ['optional', DeclFlag.Optional],
]);

const ACCESS = SwiftFlag.Private | SwiftFlag.Public | DeclFlag.Exported;

/** The attributes of the language itself start with a small letter. Any other is a type or a macro. */
const isCustom = (name: string): boolean =>
  /^_*[A-Z]/.test(name) && !/^(IB|NS|UIApplicationMain$|Sendable$)/.test(name);

export const UNAVAILABLE = 'unavailable';

export function attribute(x: Context, node: Node): Annotation {
  const { b, tree } = x;
  const type = tree.child(node, 'user_type');
  const name = tree.text(type);
  const written: Written[] = [];
  let label = 0;
  for (let each = tree.nextNamed(type); each; each = tree.nextNamed(each)) {
    const isLabel = tree.type(tree.next(each)) === ':';
    if (!isLabel) written.push({ label, value: each, isTrailing: false });
    label = isLabel ? each : 0;
  }
  if (!isCustom(name)) b.inert.push(b.rangeOf(node));
  else if (written.length === 0) typeOf(x, type);
  else {
    // A wrapper's initializer is also given the property's value.
    const call = b.reserve();
    const callee = tree.next(tree.first(type)) ? x.meta(typeOf(x, type)) : x.name(name, Meaning.Value | Meaning.Called);
    if (!tree.next(tree.first(type))) x.site(type, callee, 'uses-type');
    finishCall(x, call, callee, written, NO_EXPR, SwiftCall.Wraps);
  }
  const text = written.map(({ value }) => tree.text(value));
  if (name === 'available' && /\(\*, *unavailable/.test(tree.text(node))) return { name, argument: UNAVAILABLE };
  return {
    name,
    argument: /^"(.*)"$/.exec(text[0] ?? '')?.[1] ?? '',
    // A trait such as `.disabled()` is an option with no value.
    options: written.flatMap((each, at) => {
      const trait = /^\.(\w+)/.exec(text[at]!)?.[1];
      return each.label ? [[x.text(each.label), text[at]!] as const] : trait ? [[trait, 'true'] as const] : [];
    }),
  };
}

/** The flags that a declaration's modifiers and its place give it. */
export function flagsOf(x: Context, node: Node): number {
  const { tree } = x;
  let flags = 0;
  const read = (each: Node) => (flags |= FLAGS.get(tree.text(each)) ?? 0);
  let first = tree.first(node);
  if (tree.type(first) === 'modifiers') {
    for (let each = tree.first(first); each; each = tree.next(each)) if (tree.type(each) !== 'attribute') read(each);
    first = tree.next(first);
  }
  if (tree.type(first) === 'class' && tree.type(node) !== 'class_declaration') read(first);
  const owner = x.b.decls[x.place.owner]!;
  const isPassedOn = owner.kind === 'block' || owner.kind === 'interface' || tree.type(node) === 'enum_entry';
  if (isPassedOn && !(flags & ACCESS)) flags |= owner.flags & (SwiftFlag.Private | SwiftFlag.Public);
  return flags & SwiftFlag.Private ? flags : flags | DeclFlag.Exported;
}

export function attributesOf(x: Context, node: Node): readonly Annotation[] {
  const { tree } = x;
  const first = tree.first(node);
  let found: readonly Annotation[] = NONE;
  // Those of a local declaration stand in no list.
  for (let each = tree.type(first) === 'modifiers' ? tree.first(first) : first; each; each = tree.next(each)) {
    if (tree.type(each) === 'attribute') found = [...found, attribute(x, each)];
    else if (tree.parent(each) === node) break;
  }
  return found;
}

export const hasAttribute = ({ annotations }: Draft, pattern: RegExp): boolean =>
  annotations.some(({ name }) => pattern.test(name));

export const hasCustomAttribute = ({ annotations }: Draft): boolean =>
  annotations.some(({ name }) => isCustom(name) && !name.endsWith('Actor'));
