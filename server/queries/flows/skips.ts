// What keeps a test from running, or from failing.
import { knownInTests, type Matcher } from '../../frameworks/kit/known.ts';
import type { TestRole } from '../../frameworks/kit/framework.ts';
import type { Graph } from '../../graph/graph.ts';
import type { Decl, SourceFile } from '../../graph/source-file.ts';
import { append, cached } from '../../model/collections.ts';
import { lastSegment } from './patterns.ts';
import { remembered } from './suites.ts';

const FOCUS = 'only';
const CALLEE = /(?:\w+(?:\(\))?\.)*\w+$/;
const MAX_CALLEE = 60;
const MAX_HEAD = 400;

const matchers = new Map<string, Matcher>();
const has = ({ family }: SourceFile, role: TestRole, text: string): boolean =>
  cached(matchers, `${family} ${role}`, () => knownInTests(family, role))(text);

const isFocused = ({ annotations }: Decl): boolean => annotations.some(({ name }) => name === FOCUS);
const hasFocus = remembered((file: SourceFile) => file.decls.some((decl) => decl.kind === 'test' && isFocused(decl)));

/** By the declaration whose tests they skip. A variable such as `pytestmark` speaks for what it is in. */
const callsIn = remembered((file: SourceFile): Map<Decl, string[]> => {
  const calls = new Map<Decl, string[]>();
  const text = file.facts.readText();
  for (let index = 0; index < file.facts.siteCount; index++) {
    const { start, end, owner, kind } = file.facts.site(index);
    const callee = CALLEE.exec(text.slice(Math.max(0, start - MAX_CALLEE), end))?.[0] ?? '';
    if ((kind !== 'calls' && kind !== 'instantiates' && !callee.includes('.')) || !has(file, 'skipCalls', callee))
      continue;
    const decl = file.decls[owner]!;
    // An import, and the head of a case that is declared by a call, skip nothing else.
    const isHead = decl.parent
      ? start < decl.nameStart
      : /^(?!\()|^\(\s*['"`].*,\s*(async|function|\()/.test(text.slice(end, end + MAX_HEAD));
    if (isHead) continue;
    const isShared = decl.parent && decl.kind !== 'test' && /mark$|^(set_?up|before)/i.test(decl.name);
    append(calls, isShared ? decl.parent! : decl, lastSegment(callee));
  }
  return calls;
});

function marksOn({ file, annotations }: Decl): string[] {
  return annotations.flatMap(({ name, options = [] }) => [
    ...(has(file, 'skips', lastSegment(name)) ? [lastSegment(name)] : []),
    ...options.flatMap(([key, value]) => (has(file, 'skipOptions', `${key}=${value}`) ? key : [])),
  ]);
}

/** The words that do so, on the test or on what it is written in. One that has a condition counts too. */
export function skipsOf(graph: Graph, id: string): string[] {
  const { decl, qualifiedName } = graph.symbol(id)!;
  const { file } = decl!;
  const skips = has(file, 'skipNames', qualifiedName) ? ['its name'] : [];
  if (decl!.kind === 'test' && hasFocus(file) && !isFocused(decl!)) skips.push(`another test's ${FOCUS}`);
  for (let each = decl; each; each = each.parent) skips.push(...marksOn(each), ...(callsIn(file).get(each) ?? []));
  return skips;
}
