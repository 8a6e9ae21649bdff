// The usual answers for a language's checks.
import { EdgeFlag } from '../../model/kinds.ts';
import type { Site } from '../../model/facts.ts';
import type { Type } from '../evaluator/types.ts';
import { declsIn, type Checks, type Inspection } from './inspection.ts';

export const CHECKS: Pick<Checks, 'typeOf' | 'spell' | 'exempt'> = {
  typeOf: (ev, file, value) => ev.type(file, value),
  spell: () => undefined,
  exempt: () => new Set(),
};

/** For the members of built-in types, which no model lists in full. `lacks` says that a type is sure not to have one. */
export function checkBuiltinMember(x: Inspection, site: Site, lacks: (type: Type, name: string) => boolean): void {
  const whole = x.file.facts.expr(site.expr);
  const expr = whole.op === 'call' ? x.file.facts.expr(whole.callee) : whole;
  if (expr.op !== 'member' || site.flags & EdgeFlag.Key || x.file.facts.op(expr.of) === 'applied') return;
  if (x.ev.bind(x.file, site.expr).targets.length > 0) return;
  const type = x.typeOf(expr.of);
  const found = x.spell(type);
  const message = `${found} has no member ${expr.name}`;
  const holds = lacks(type, expr.name) ? 'no' : 'maybe';
  x.note(site, { rule: 'member', holds, cause: 'type', message, found, about: declsIn(type) });
}

/** The lines under an `#if`, which a build may leave out. An include guard leaves out nothing. */
export function conditionalLines(lines: readonly string[]): Set<number> {
  const found = new Set<number>();
  const open: boolean[] = [];
  for (const [index, line] of lines.entries()) {
    const [, word, rest = ''] = /^\s*#\s*(if|endif)(.*)/.exec(line) ?? [];
    const [, guard] = /^(?:ndef\s+|\s*!\s*defined\W+)(\w+)/.exec(rest) ?? [];
    const isGuard =
      guard && lines.slice(index + 1, index + 4).some((next) => /^\s*#\s*define\s+(\w+)/.exec(next)?.[1] === guard);
    if (word === 'if') open.push(!isGuard);
    else if (word) open.pop();
    else if (open.includes(true)) found.add(index);
  }
  return found;
}
