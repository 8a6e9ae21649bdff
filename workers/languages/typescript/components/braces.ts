// Svelte and Astro markup as statements. Both put expressions in braces; Svelte adds blocks and directives.
import type { Range } from '../../../facts/builder.ts';
import { groupsOf, isName, parenthesized, writeComponent, writeExpression, type Prop } from './elements.ts';
import type { Tag, Token } from '../../../templates/markup.ts';
import type { Translation } from './translation.ts';

/** Each form of a Svelte block, with the code for it. A digit stands for that group of the pattern. */
const BLOCKS: [RegExp, string][] = [
  [/^#if\b([^]+)/d, 'if(1\n){'],
  [/^:else\s+if\b([^]+)/d, '}if(1\n){'],
  [/^#each\b([^]{1,400})\sas\s+(\w+|[[{][^]*[\]}])\s*,\s*(\w+)\s*(\([^]+)?/d, 'for(const 2 of(1)){let 3;4;'],
  [/^#each\b([^]{1,400})\sas\s+(\w+|[[{][^]*[\]}])\s*(\([^]+)?/d, 'for(const 2 of(1)){3;'],
  [/^#await\b([^]+)\sthen\s([^]+)/d, '{const 2=await(1);'],
  [/^#await\b([^]+?)(?:\s(?:then|catch)(?:\s[^]+)?)?$/d, '{const $$awaited=await(1);'],
  [/^:then\s+(\S[^]*)/d, 'const 1=$$awaited;'],
  [/^:catch\s+(\S[^]*)/d, '}{let 1;'],
  [/^#snippet\b([^]+)/d, 'function 1{'],
  [/^#(?:key|each)\b([^]+)/d, '{(1\n);'],
  [/^@(const\b[^]+)/d, '1\n;'],
  [/^@\w+\s([^]+)/d, '(1\n);'],
  [/^:else/d, '}{'],
  [/^\/\w+\s*$/d, '}'],
  [/^[:@]/d, ''],
];

const NAMES_A_FUNCTION = /^(?:use|transition|in|out|animate):([\w$.]+)/d;
const NAMES_A_VARIABLE = /^(?:bind|class|style):([\w$]+)$/d;

const isComponent = (name: string): boolean => /^[A-Z]|\./.test(name) && isName(name) && name !== 'Fragment';

/** Returns the code that it wrote, without the pieces of source. */
function writeBlock(out: Translation, range: Range): string {
  for (const [pattern, code] of BLOCKS) {
    const groups = groupsOf(out, range, pattern);
    if (!groups) continue;
    out.write(...code.split(/(\d)/).map((part) => (/\d/.test(part) ? (groups[Number(part) - 1] ?? '') : part)));
    return code;
  }
  writeExpression(out, range);
  return '';
}

function writeElement(out: Translation, tag: Tag): void {
  const props: Prop[] = [];
  for (const { name, value, expressions } of tag.attributes) {
    const spelled = out.slice(name);
    const [only] = expressions[0] === value ? expressions : [];
    const [named] =
      groupsOf(out, name, NAMES_A_FUNCTION) ?? (value ? [] : (groupsOf(out, name, NAMES_A_VARIABLE) ?? []));
    const [bound] = groupsOf(out, name, /^bind:(?!this$)(.+)/d) ?? [];
    const [lent] = groupsOf(out, name, /^let:([\w$]+)$/d) ?? [];
    const [spread] = (only && groupsOf(out, only, /^\s*\.\.\.([^]+)/d)) ?? [];
    if (lent) out.write('var ', only ?? lent, ';');
    else if (spread) props.push({ value: parenthesized(spread) });
    else if (bound && (only ?? named)) props.push({ name: bound, value: parenthesized((only ?? named)!) });
    else if (only && !named && !out.slice(only).startsWith('@'))
      props.push({ name: spelled ? name : only, value: parenthesized(only) });
    else {
      if (named) out.write(named, ';');
      else if (spelled) props.push({ name, value: ['""'] });
      for (const expression of expressions) writeBlock(out, expression);
    }
  }
  const spelled = out.slice(tag.name);
  if (isComponent(spelled)) writeComponent(out, tag.name, spelled, props);
  else for (const { value } of props) if (value.length > 1) out.write(...value, ';');
}

export function writeBraces(out: Translation, tokens: readonly Token[]): void {
  const count = (code: string, brace: string) => code.split(brace).length - 1;
  const exported = new Set(out.text.match(/\bexport\s*\{[^{}]*\}/g)?.flatMap((list) => list.split(/[^\w$]+/)));
  let depth = 0;
  let isOutside = false;
  for (const token of tokens) {
    if (token.kind === 'open') writeElement(out, token);
    else if (token.kind === 'close') out.write(isComponent(out.slice(token.name)) ? token.name : '', ';');
    // A stray end of a block must not close the template itself.
    else if (depth > 0 || !/^(\/\w+\s*$|:)/.test(out.slice(token.range))) {
      // A snippet that is exported is written between two parts of the template.
      const snippet = depth === 0 ? /^#snippet\s+([\w$]+)/.exec(out.slice(token.range))?.[1] : undefined;
      if (snippet && (isOutside = exported.has(snippet))) out.write('}');
      const code = writeBlock(out, token.range);
      depth += count(code, '{') - count(code, '}');
      if (isOutside && depth === 0) out.write('{');
      isOutside &&= depth > 0;
    }
  }
  out.write('}'.repeat(depth), isOutside ? '{' : '');
}
