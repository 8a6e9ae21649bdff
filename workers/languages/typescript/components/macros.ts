// What a Vue component offers to its parent besides props: the events of `defineEmits`, and the members of `defineExpose`.
import { NO_EXPR, type DeclId, type ExprId } from '../../../../server/model/expr.ts';
import { DeclFlag, EdgeFlag, Space } from '../../../../server/model/kinds.ts';
import { MODULE } from '../../../facts/builder.ts';
import { ROOT, type Node } from '../../../syntax/tree.ts';
import type { Context } from '../context.ts';
import { nameMembers } from '../literals.ts';
import { camelCase } from '../terms.ts';
import { callOf, topLevel } from './bindings.ts';

/** What the translation puts between a component and the name of an event that is listened to. */
export const LISTENER = '$$on';

const REFS = /^(ref|shallowRef|useTemplateRef)$/;

export class Macros {
  /** The calls of plain names in the scripts and the template. */
  private readonly calls: { name: string; node: Node; first: Node }[] = [];

  /** Made before the scripts are read. */
  constructor(private readonly x: Context) {
    const { tree } = x;
    for (let node = ROOT; node < tree.size; node++) {
      const callee = tree.type(node) === 'call_expression' ? tree.field(node, 'function') : 0;
      if (tree.type(callee) !== 'identifier') continue;
      this.calls.push({ name: tree.text(callee), node, first: tree.firstNamed(tree.field(node, 'arguments')) });
    }
    const exposed = this.call('defineExpose')?.first;
    if (exposed) nameMembers(x, exposed, 'all');
  }

  private call(wanted: string) {
    return this.calls.find(({ name }) => name === wanted);
  }

  private emitter() {
    const { tree } = this.x;
    const start = tree.start(this.call('defineEmits')?.node ?? 0);
    return topLevel(this.x).find((decl) => decl.kind !== 'import' && decl.start < start && start < decl.end);
  }

  /** The strings of `['close']`, and of `(event: 'close'): void` in a type that is written in this file. */
  private namesOfEvents({ node, first }: { node: Node; first: Node }): Node[] {
    const { x } = this;
    const { tree } = x;
    if (tree.type(first) === 'array') return tree.children(first).filter((each) => x.isString(each));
    const written = tree.firstNamed(tree.field(node, 'type_arguments'));
    const declared = tree
      .children(ROOT)
      .map((each) => tree.field(each, 'declaration') || each)
      .find((each) => written && tree.text(tree.field(each, 'name')) === tree.text(written));
    const type = declared ? tree.field(declared, 'body') || tree.field(declared, 'value') : written;
    const pending = (tree.type(type) === 'function_type' ? [type] : tree.children(type)).map((signature) =>
      tree.field(tree.firstNamed(tree.field(signature, 'parameters')), 'type'),
    );
    for (const each of pending)
      if (/^(type_annotation|(union|literal)_type)$/.test(tree.type(each))) pending.push(...tree.children(each));
    return pending.filter((each) => x.isString(each)).toSorted((a, b) => a - b);
  }

  /** The type that has a member for each event. */
  events(): ExprId {
    const { x } = this;
    const [call, expr] = [this.call('defineEmits'), callOf(x, 'defineEmits')];
    if (!call || !expr) return NO_EXPR;
    const names = this.namesOfEvents(call);
    if (names.length === 0) return expr.typeArgs[0] ?? expr.args[0] ?? NO_EXPR;
    const parent = this.emitter()?.index ?? MODULE;
    const shape = x.declare('shape', call.node, 0, { parent, flags: DeclFlag.Local, space: Space.Any });
    shape.bases = expr.typeArgs;
    for (const name of names) x.declare('field', name, name, { parent: shape.index, flags: DeclFlag.Local });
    return x.b.declaration(shape.index, Space.Type);
  }

  /** A parent sees exposed refs unwrapped. */
  exposed(): ExprId {
    const { b } = this.x;
    const value = callOf(this.x, 'defineExpose')?.args[0] ?? NO_EXPR;
    const literal = b.exprs[value]!;
    if (literal.op !== 'declaration') return value;
    for (const decl of b.decls)
      if (decl.kind === 'field' && decl.parentIndex === literal.decl)
        decl.type = b.operator('unwrap', [b.add({ op: 'same', of: decl.type })]);
    return value;
  }

  /** Once all is read: the events that it emits, and those of its children that it listens to. */
  bindEvents(events: ExprId): void {
    const { x } = this;
    const { b } = x;
    for (const site of b.sites) {
      const expr = b.exprs[site.expr]!;
      const holder = expr.op === 'member' && b.exprs[expr.of]!;
      if (!holder || holder.op !== 'member' || holder.name !== LISTENER) continue;
      site.expr = b.operator('listener', [holder.of], expr.name);
      site.flags |= EdgeFlag.Passed;
    }
    const emitter = events && this.emitter()?.name;
    for (const { name, first } of events ? this.calls : [])
      if ((name === emitter || name === '$emit') && x.isString(first))
        x.site(first, b.operator('event', [events], x.nameOf(first)), 'accesses-property', EdgeFlag.Passed);
  }

  /** `resolveComponent('UserCard')` looks where a tag does. */
  bindResolved(template: DeclId): void {
    const { x } = this;
    for (const { name, first } of this.calls)
      if (name === 'resolveComponent' && x.isString(first))
        x.site(first, x.b.name(camelCase(`-${x.nameOf(first)}`), template, Space.Value), 'references', EdgeFlag.Passed);
  }

  /** A template ref with no type of its own holds the component that has its name. `refs` has those, by that name. */
  typeRefs(refs: ReadonlyMap<string, string>, template: DeclId): void {
    const { b } = this.x;
    for (const decl of refs.size > 0 ? topLevel(this.x) : []) {
      const widened = b.exprs[decl.type]!;
      const call = widened.op === 'operator' && widened.name === 'widen' ? b.exprs[widened.args[0]!]! : widened;
      const callee = call.op === 'call' && call.typeArgs.length === 0 && b.exprs[call.callee]!;
      if (!callee || callee.op !== 'name' || !REFS.test(callee.name)) continue;
      const key = b.exprs[call.args[0] ?? NO_EXPR]!;
      const component = refs.get(key.op === 'primitive' && key.name === 'string' ? key.value : decl.name);
      if (component) call.typeArgs = [b.operator('instance', [b.name(component, template, Space.Value)])];
    }
  }
}
