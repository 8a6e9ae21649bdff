// Access to the models of the standard library and of a few packages.
import type { Decl } from '../../graph/source-file.ts';
import type { Outcome } from '../../model/kinds.ts';
import { BUILTIN_DIR } from '../../model/paths.ts';
import { NAME_NOT_FOUND, typed, type Binding } from '../../resolve/evaluator/binding.ts';
import { bindDecls } from '../../resolve/evaluator/declarations.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { shared } from '../../resolve/database/memo.ts';
import type { Type } from '../../resolve/evaluator/types.ts';
import { instanceWith } from '../../resolve/evaluator/generics.ts';

export const standardDecl = shared(undefined, (ev: Evaluator, name: string): Decl | undefined => {
  const file = ev.view.file(`${BUILTIN_DIR}/typescript/lib.d.ts`);
  return file && ev.view.child(file.module, name)[0];
});

export const standard = (ev: Evaluator, name: string, ...args: Type[]): Type =>
  instanceWith(ev, standardDecl(ev, name), args);

/** Something of the platform that is not modelled. What it holds and returns is the platform's too. */
export const host = (ev: Evaluator, name = ''): Type => standard(ev, 'Host', ev.types.primitive('string', name));

export const hostBinding = (ev: Evaluator, outcome: Outcome, name?: string): Binding => typed(host(ev, name), outcome);

export function modelledMember(ev: Evaluator, owner: string, name: string, space: number): Binding | undefined {
  const file = ev.view.file(`${BUILTIN_DIR}/typescript/packages/${owner}.d.ts`);
  const found = file && bindDecls(ev, ev.view.child(file.module, name), space);
  return found === NAME_NOT_FOUND ? undefined : found;
}
