// What a framework adds to the meaning of names: props, refs that a template unwraps, and stores.
import { NO_EXPR, type DeclId, type ExprId, type ExprOf } from '../../../../server/model/expr.ts';
import { Space } from '../../../../server/model/kinds.ts';
import { MODULE, type Draft } from '../../../facts/builder.ts';
import type { Context } from '../context.ts';

export type Framework = 'vue' | 'svelte' | 'astro';

const OPTION_GROUPS = new Set(['props', 'data', 'computed', 'methods', 'setup']);
const TEMPLATE_GLOBAL = /^([A-Z]|\$\$|(console|undefined|parse(Int|Float)|is(NaN|Finite)|(en|de)codeURI(Component)?)$)/;

export const topLevel = (x: Context): Draft[] =>
  x.b.decls.filter(({ parentIndex, kind }) => parentIndex === MODULE && kind !== 'export');

const resultOf = (x: Context, name: string): ExprId =>
  Math.max(
    NO_EXPR,
    x.b.exprs.findIndex((expr) => {
      const callee = expr.op === 'call' && x.b.exprs[expr.callee];
      return callee && callee.op === 'name' && callee.name === name;
    }),
  );

export function callOf(x: Context, name: string): ExprOf<'call'> | undefined {
  const expr = x.b.exprs[resultOf(x, name)]!;
  return expr.op === 'call' ? expr : undefined;
}

/** The type of what a parent passes in. Call it once the scripts have been read. */
export function propsOf(x: Context, framework: Framework): ExprId {
  if (framework === 'vue') return resultOf(x, 'defineProps');
  const declared = topLevel(x).some(({ name }) => name === 'Props');
  const runes = callOf(x, '$props');
  if (runes) return runes.expected;
  // Before runes, the props of a Svelte component were the variables that it exports.
  return declared || framework === 'astro' ? x.b.name('Props', MODULE, Space.Type) : x.b.declaration(MODULE);
}

/** Puts in scope what a Vue template sees: the script's names with refs unwrapped, and the component's options. */
export function enterVueTemplate(x: Context): void {
  const { b } = x;
  const show = (name: string, expr: ExprId, holder = '') =>
    x.values.set(name, { expr: b.operator('unwrap', [expr], holder), isSymbol: true });
  for (const { name, space } of topLevel(x)) if (space & Space.Value) show(name, b.name(name, MODULE, Space.Value));
  for (const decl of b.decls) {
    const shape = b.decls[decl.parentIndex];
    if (shape?.kind !== 'shape') continue;
    // A group is a function that returns a literal, or a field whose value is one.
    const outer = b.decls[shape.parentIndex]!;
    const before = b.decls[shape.index - 1]!;
    const group = outer.kind === 'shape' ? before : outer;
    if (OPTION_GROUPS.has(group.name) && b.decls[b.decls[group.parentIndex]!.parentIndex]?.name === 'default') {
      show(decl.name, b.declaration(decl.index), group.name === 'computed' ? 'getter' : '');
    }
  }
}

/** Gives a meaning to the names that the file does not declare. `template` is the scope of a Vue template's names. */
export function bindImplicitNames(x: Context, framework: Framework, props: ExprId, template: DeclId): void {
  const { b } = x;
  const declared = new Set(topLevel(x).map(({ name }) => name));
  // An options object may get more names from its mixins.
  const isSetup = topLevel(x).some(({ name, kind }) => name === 'default' && kind === 'function');
  for (let id = 0, end = b.exprs.length; id < end; id++) {
    const expr = b.exprs[id]!;
    if (expr.op === 'member' && expr.name === 'props' && framework === 'astro') {
      const owner = b.exprs[expr.of]!;
      if (owner.op === 'name' && owner.name === 'Astro') b.define(id, { op: 'same', of: props });
    }
    if (expr.op !== 'name' || declared.has(expr.name)) continue;
    const store = expr.name.slice(1);
    // `$props` is a rune even where the file has a variable `props`.
    if (framework === 'svelte' && /^\$(?!(props|state|derived|effect)$)/.test(expr.name) && declared.has(store)) {
      b.define(id, { op: 'operator', name: 'unwrap', args: [b.name(store, MODULE, Space.Value)], text: 'store' });
    } else if (framework === 'vue' && expr.space === Space.Value && expr.scope === template) {
      // It is a prop, or something that a bundler imports.
      const other = b.operator('unwrap', [b.add(expr)]);
      const args =
        TEMPLATE_GLOBAL.test(expr.name) || (props === NO_EXPR && isSetup)
          ? [other, other]
          : [b.member(props, expr.name), other];
      b.define(id, { op: 'operator', name: 'otherwise', args, text: '' });
    }
  }
}
