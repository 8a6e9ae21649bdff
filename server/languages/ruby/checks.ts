// What fails at run time though its method is found: a keyword that is unknown or missing, and a private method.
import { Op } from '../../../workers/languages/ruby/terms.ts';
import type { Site } from '../../model/facts.ts';
import { DeclFlag, EdgeFlag, isCallableKind } from '../../model/kinds.ts';
import { CHECKS } from '../../resolve/checks/defaults.ts';
import { qualified, type Checks, type Inspection } from '../../resolve/checks/inspection.ts';
import { keywordFaults, operatorOf } from './calls.ts';

function checkCall(x: Inspection, site: Site): void {
  const { ev, file } = x;
  const call = file.facts.expr(site.expr);
  const targets = call.op === 'call' ? ev.bind(file, site.expr).targets : [];
  const [target, other] = targets;
  if (call.op !== 'call' || !target || other || (target.flags ?? 0) & EdgeFlag.Implicit) return;
  const { decl } = target;
  const callee = file.facts.expr(call.callee);
  const isOnSelf =
    callee.op !== 'member' || [Op.Self, Op.BlockSelf, Op.Sent].includes(operatorOf(file, callee.of) as Op);
  const isPrivate = decl.flags & DeclFlag.Virtual && !(decl.flags & (DeclFlag.Exported | DeclFlag.Protected));
  if (isPrivate && !isOnSelf && decl.kind !== 'constructor') return x.hidden(site, decl, 'no', 'private');
  if (!isCallableKind(decl.kind)) return;
  const { missing, unknown } = keywordFaults(file, call, decl);
  const fault = unknown[0] ? `has no keyword ${unknown[0]}` : missing[0] && `needs the keyword ${missing[0]}`;
  const cause = unknown[0] ? 'argument' : 'missing';
  if (fault)
    x.note(site, { rule: 'keywords', holds: 'no', cause, message: `${qualified(decl)} ${fault}`, about: [decl] });
}

export const checks: Checks = {
  ...CHECKS,
  fits: () => 'maybe',
  demand: () => {},
  site: checkCall,
  declaration: () => {},
};
