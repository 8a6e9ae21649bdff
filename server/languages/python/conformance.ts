// A class need not name a `Protocol` to satisfy it. Having the same member names is no proof, so the two
// are related only where an instance of the class is passed as the protocol.
import type { Decl, SourceFile } from '../../graph/source-file.ts';
import { PyFlag } from '../../../workers/languages/python/terms.ts';
import { relationsOfEach } from '../../resolve/abandoned.ts';
import { chooseOverload } from '../../resolve/evaluator/calls.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { findMember, memberNames } from '../../resolve/kit/members.ts';
import type { Relation } from '../../resolve/rules.ts';
import { parameterType } from '../../resolve/evaluator/signatures.ts';
import type { Type } from '../../resolve/evaluator/types.ts';
import type { ExprOf } from '../../model/expr.ts';
import type { Site } from '../../model/facts.ts';
import { NONE } from '../../model/collections.ts';
import { casesOf, isSubclass } from './classes.ts';
import { isDependency } from './installed.ts';

const isProtocol = (type: Type): boolean => type.kind === 'named' && (type.decl.flags & PyFlag.Protocol) !== 0;

function conform(ev: Evaluator, at: Decl, value: Type, protocol: Type): Relation[] {
  if (value.kind !== 'named' || protocol.kind !== 'named' || !value.decl.file.isOurs) return [];
  if (isSubclass(ev, value, protocol)) return [];
  const relations: Relation[] = [{ at, from: value.decl, kind: 'implements', to: protocol.decl }];
  for (const name of memberNames(ev, protocol)) {
    const [from, to] = [value, protocol].map((type) => findMember(ev, type, name).targets[0]?.decl);
    if (!from || !to) return [];
    relations.push({ at, from, kind: 'overrides', to });
  }
  return relations;
}

function* inCall(ev: Evaluator, file: SourceFile, { expr, owner }: Site): Iterable<Relation> {
  const { targets } = ev.bind(file, (file.facts.expr(expr) as ExprOf<'call'>).callee);
  if (targets.length > 0 && targets.every(({ decl }) => isDependency(decl))) return;
  for (const { signature, args } of chooseOverload(ev, file, expr).pairings) {
    if (!signature.decl?.file.isOurs) continue;
    for (const { id, parameter, isSpread } of args) {
      if (!parameter?.type || isSpread) continue;
      for (const protocol of casesOf(ev, parameterType(ev, signature, parameter)).filter(isProtocol)) {
        for (const value of casesOf(ev, ev.type(file, id))) yield* conform(ev, file.decls[owner]!, value, protocol);
      }
    }
  }
}

export const conformances = (ev: Evaluator, file: SourceFile): Iterable<Relation> =>
  relationsOfEach(ev, file, Array(file.facts.siteCount).keys(), (index) => {
    const site = file.facts.site(index);
    return file.facts.op(site.expr) === 'call' ? inCall(ev, file, site) : NONE;
  });
