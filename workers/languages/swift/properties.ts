// Variables, properties with their accessors, and the initializer that a struct is given for them.
import { NO_EXPR, type ExprId } from '../../../server/model/expr.ts';
import { DeclFlag, ParameterFlag } from '../../../server/model/kinds.ts';
import { MODULE, type Draft } from '../../facts/builder.ts';
import type { Node } from '../../syntax/tree.ts';
import type { Context } from './context.ts';
import { place, sideOf } from './declarations.ts';
import { given } from './expressions.ts';
import { attributesOf, flagsOf, hasAttribute, hasCustomAttribute } from './modifiers.ts';
import { match } from './patterns.ts';
import { body } from './statements.ts';
import { INIT, SwiftFlag } from './terms.ts';
import { annotated } from './types.ts';

/** One of the variables that a declaration lists. */
interface Entry {
  pattern: Node;
  annotation: Node;
  value: Node;
  accessors: Node;
  last: Node;
}

function entriesOf({ tree }: Context, node: Node): Entry[] {
  const entries: Entry[] = [];
  let entry: Entry | undefined;
  for (let each = tree.first(node); each; each = tree.next(each)) {
    const type = tree.type(each);
    if (type === 'pattern')
      entries.push((entry = { pattern: each, annotation: 0, value: 0, accessors: 0, last: each }));
    else if (!entry || type === ',') continue;
    else if (type === 'type_annotation') entry.annotation = each;
    else if (type === 'computed_property' || type === 'willset_didset_block') entry.accessors = each;
    else if (tree.fieldName(each) === 'value') entry.value ||= each;
    entry.last = each;
  }
  return entries;
}

/** The getter, the setter and the observers of a property or a subscript. */
export function accessors(x: Context, node: Node, type: ExprId): void {
  const { tree } = x;
  const read = (part: Node, expected: ExprId, implied?: string) => {
    const returns = { expected, values: [] };
    x.within(
      () => {
        if (implied) x.declareLocal(tree.child(part, 'simple_identifier') || implied, type);
        body(x, part, returns);
      },
      { returns },
    );
  };
  if (tree.child(node, 'statements')) return read(node, type);
  for (const each of tree.children(node)) {
    const kind = tree.type(each);
    if (kind === 'computed_getter') read(each, type);
    else read(each, NO_EXPR, kind === 'didset_clause' ? 'oldValue' : 'newValue');
  }
}

export function localVariables(x: Context, node: Node): void {
  attributesOf(x, node);
  for (const entry of entriesOf(x, node)) {
    const written = annotated(x, entry.annotation);
    const value = given(x, entry.value, written);
    const name = x.tree.first(entry.pattern);
    // The branches of an `#if` may each declare it.
    const twin = x.isConditional(x.tree.start(node)) ? x.locals.getOwn(x.text(name)) : undefined;
    if (twin) x.declareLocal(name, x.b.add({ op: 'union', parts: [twin, written || value] }));
    else if (x.tree.type(name) === 'simple_identifier') x.declareLocal(name, written || value);
    else match(x, [entry.pattern], written || value, (each, type) => x.declareLocal(each, type));
    if (entry.accessors) accessors(x, entry.accessors, written || value);
  }
}

/** The parameters of the memberwise initializer, by the struct that is being read. */
const stored = new WeakMap<Draft, ExprId[]>();

function noteStored(x: Context, decl: Draft, entry: Entry, isConstant: boolean): void {
  const { b, tree } = x;
  const owner = b.decls[decl.parentIndex]!;
  const isComputed = tree.type(entry.accessors) === 'computed_property';
  if (owner.kind !== 'struct' || decl.flags & DeclFlag.Static || isComputed || (isConstant && entry.value)) return;
  // A wrapper may give the value, or be what the parameter takes.
  const isWrapped = hasCustomAttribute(decl) && !hasAttribute(decl, /Builder$/);
  const hasDefault =
    entry.value || isWrapped || (!isConstant && /[?!]$|^: *Optional</.test(tree.text(entry.annotation)));
  const type = hasCustomAttribute(decl) ? b.add({ op: 'union', parts: [decl.type, x.builtin('Any')] }) : decl.type;
  if (!stored.has(owner)) stored.set(owner, []);
  stored.get(owner)!.push(b.parameter(decl.name, type, hasDefault ? ParameterFlag.Optional : 0));
}

/** A property of a type, or a variable at the top of a file. */
export function property(x: Context, node: Node): void {
  const { tree } = x;
  const flags = flagsOf(x, node);
  const isConstant = tree.text(tree.child(node, 'value_binding_pattern')) === 'let';
  const kind = x.place.owner !== MODULE ? 'field' : isConstant ? 'constant' : 'variable';
  const entries = entriesOf(x, node);
  const annotations = x.within(() => attributesOf(x, node), { side: sideOf(flags) });
  // In `var a, b: Int` both have the type.
  const types = entries.map(({ annotation }) => annotated(x, annotation));
  for (let at = entries.length - 2; at >= 0; at--) if (!entries[at]!.value) types[at] ||= types[at + 1]!;
  entries.forEach((entry, at) => {
    const range = { start: tree.start(at === 0 ? node : entry.pattern), end: tree.end(entry.last) };
    const value = x.b.reserve();
    let last: Draft | undefined;
    const declare = (name: Node, type: ExprId) => {
      const own = flags | (types[at] ? 0 : DeclFlag.Inferred);
      last = place(x, x.declare({ kind, node: range, body: entry.value || entry.accessors, flags: own, type }, name));
      last.annotations = annotations;
      noteStored(x, last, entry, isConstant);
    };
    const name = tree.child(entry.pattern, 'simple_identifier');
    if (!name) match(x, [entry.pattern], types[at] || value, declare);
    else if (tree.text(name) !== '_') declare(name, types[at] || value);
    x.within(
      () => {
        x.b.define(value, { op: 'same', of: given(x, entry.value, types[at]!) });
        if (entry.accessors) accessors(x, entry.accessors, types[at] || value);
      },
      { owner: last?.index ?? x.place.owner, side: sideOf(flags) },
    );
  });
}

/** `_name` is the wrapper of the property `name`, and is private to its file. A site of it spells that name. */
export function trimStorageNames({ b }: Context): void {
  const storage = new Set(
    b.decls.flatMap((decl) => (decl.kind === 'field' && hasCustomAttribute(decl) ? `_${decl.name}` : [])),
  );
  for (const site of storage.size > 0 ? b.sites : []) {
    if (storage.has(site.name)) [site.start, site.name] = [site.start + 1, site.name.slice(1)];
  }
}

/** For a struct that declares no initializer in its own body. It is no symbol. */
export function memberwiseInitializer(x: Context, owner: Draft): void {
  const flags = DeclFlag.Local | DeclFlag.Exported | SwiftFlag.Memberwise;
  const decl = x.declare({ kind: 'constructor', name: INIT, node: { start: owner.start, end: owner.start }, flags });
  decl.params = stored.get(owner) ?? [];
}
