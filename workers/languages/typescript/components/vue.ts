// A Vue template as statements. Each element is a block, which scopes its `v-for`, `v-if` and slot.
import type { Range } from '../../../facts/builder.ts';
import { camelCase } from '../terms.ts';
import { LISTENER } from './macros.ts';
import { groupsOf, isName, parenthesized, writeComponent, writeExpression, type Prop } from './elements.ts';
import type { Tag, Token } from '../../../templates/markup.ts';
import type { Translation } from './translation.ts';

const BUILT_IN = /^(Component|Transition(Group)?|KeepAlive|Teleport|Suspense)$/;
const LOOP = /^\s*(?:\(([^]{1,400}?)\)|(\S[^]{0,400}?))\s+(?:in|of)\s+([^]+)$/d;
const BINDING = /^(?::|v-bind:|v-model:)([\w-]+)/d;
const EVENT = /^(?:@|v-on:)([\w:-]+)/d;
const DYNAMIC_ARGUMENT = /^(?:[:@#]|v-[\w-]+:)\[(.+)\]/d;
const STYLE_BINDING =
  /\/\*[^]*?(?:\*\/|$)|v-bind\s*\(\s*(?:'([^'\n]+)'|"([^"\n]+)"|((?:[^()\n]|\([^()\n]{0,200}\)){1,400}))\s*\)/dg;
const OWN_DIRECTIVE = /^v-(?!(?:if|else|for|show|model|bind|on|slot|text|html|pre|once|memo|cloak)\b)[\w-]+/d;

function componentName(out: Translation, range: Range): string | undefined {
  const spelled = out.slice(range);
  const name = camelCase(spelled.includes('-') ? `-${spelled}` : spelled);
  return /^[A-Z]|\./.test(name) && isName(name) && !BUILT_IN.test(name) ? name : undefined;
}

/** Returns how many blocks it left open. */
function writeElement(out: Translation, tag: Tag, refs: Map<string, string>, asked: ReadonlySet<string>): number {
  const valueOf = (pattern: RegExp) => tag.attributes.find(({ name }) => pattern.test(out.slice(name)))?.value;
  const condition = valueOf(/^v-(else-)?if$/);
  const loop = valueOf(/^v-for$/);
  const [several, one, list] = (loop && groupsOf(out, loop, LOOP)) ?? [];
  const slot = valueOf(/^(#|v-slot|slot-scope$)/);
  if (condition) out.write('if', ...parenthesized(condition), '{');
  if (list) out.write('for(const[', (several ?? one)!, ']of $$entries', ...parenthesized(list), '){');

  const props: Prop[] = [];
  const component = componentName(out, tag.name);
  for (const { name, value } of tag.attributes) {
    const spelled = out.slice(name);
    const [bound] = groupsOf(out, name, BINDING) ?? [];
    const directive = OWN_DIRECTIVE.exec(spelled)?.[0];
    if (directive) {
      out.respell({ start: name.start, end: name.start + directive.length }, camelCase(directive));
      out.write(';');
    }
    const [argument] = groupsOf(out, name, DYNAMIC_ARGUMENT) ?? [];
    if (argument) writeExpression(out, argument);
    const [event] = groupsOf(out, name, EVENT) ?? [];
    if (event && component) out.write(`${component}.${LISTENER}["`, event, '"];');
    if (spelled === 'ref' && value && component && !list) refs.set(out.slice(value), component);
    if (bound && out.slice(bound) !== 'key') props.push({ name: bound, value: parenthesized(value ?? bound) });
    else if (!value || value === condition || value === loop || value === slot) continue;
    else if (spelled === 'v-bind') props.push({ value: parenthesized(value) });
    else if (/^(@|v-on:)/.test(spelled) && !out.slice(value).startsWith('function'))
      out.write('($event=>{', value, '\n});');
    else if (/^(:|@|v-)/.test(spelled)) writeExpression(out, value);
    // A template ref names the script's variable, unless the script asks for it by that string.
    else if (spelled === 'ref' && isName(out.slice(value))) {
      if (!asked.has(out.slice(value))) out.write(value, ';');
    } else props.push({ name, value: ['""'] });
  }
  if (component) writeComponent(out, tag.name, component, props);
  else for (const { value } of props) if (value.length > 1) out.write(...value, ';');

  if (slot && out.slice(slot).trim()) out.write('{(', slot, ')=>{');
  return Number(!!condition) + Number(!!list) + (slot && out.slice(slot).trim() ? 2 : 0);
}

function writeStyle(out: Translation, style: Range): void {
  for (const { indices } of out.slice(style).matchAll(STYLE_BINDING)) {
    const [start, end] = indices![1] ?? indices![2] ?? indices![3] ?? [0, 0];
    writeExpression(out, { start: style.start + start, end: style.start + end });
  }
}

/** Returns the components that have a `ref`, by its value. */
export function writeVue(out: Translation, tokens: readonly Token[]): Map<string, string> {
  const refs = new Map<string, string>();
  const asked = new Set(
    Array.from(out.source.matchAll(/useTemplateRef(?:<.{0,200}>)?\(\s*['"](\w+)/g), ([, name]) => name!),
  );
  const open: { name: string; blocks: number }[] = [];
  const counts = new Map<string, number>();
  const close = (): string => {
    const { name, blocks } = open.pop()!;
    counts.set(name, counts.get(name)! - 1);
    out.write('}'.repeat(blocks));
    return name;
  };
  for (const token of tokens) {
    if (token.kind === 'expression') {
      writeExpression(out, token.range);
      continue;
    }
    const name = out.slice(token.name);
    if (token.kind === 'open') {
      if (token.raw && name === 'style') writeStyle(out, token.raw);
      if (token.raw) continue;
      open.push({ name, blocks: writeElement(out, token, refs, asked) });
      counts.set(name, (counts.get(name) ?? 0) + 1);
      if (token.isWhole) close();
    } else if (counts.get(name)) {
      // HTML lets some closing tags be left out.
      while (close() !== name);
      const component = componentName(out, token.name);
      if (component) out.respell(token.name, component);
      out.write(';');
    }
  }
  while (open.length > 0) close();
  return refs;
}
