// What a parent can ask of a single-file component, whose function has its props, events and exposed members as parameters.
import type { Decl } from '../../graph/source-file.ts';
import { NO_EXPR } from '../../model/expr.ts';
import { DeclFlag } from '../../model/kinds.ts';
import { camelCase, ComponentPart } from '../../../workers/languages/typescript/terms.ts';
import { ABSENT, LOCAL, type Binding } from '../../resolve/evaluator/binding.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import type { Type } from '../../resolve/evaluator/types.ts';
import { findMember } from '../../resolve/kit/members.ts';
import { standard } from './standard.ts';

export const isComponent = ({ kind, flags }: Decl): boolean => kind === 'function' && !!(flags & DeclFlag.NamedByFile);

function partOf(ev: Evaluator, component: Decl, part: ComponentPart): Type | undefined {
  const id = component.file.parametersOf(component)[part]?.type ?? NO_EXPR;
  return id === NO_EXPR ? undefined : ev.type(component.file, id);
}

/** What a template ref holds. */
export function instanceOfComponent(ev: Evaluator, component: Decl): Type {
  const parts = [ComponentPart.Exposed, ComponentPart.Props].flatMap((part) => partOf(ev, component, part) ?? []);
  return ev.types.compound('intersection', [...parts, standard(ev, '$$Component')]);
}

/** An event may be declared and listened to in either case. */
export function eventOf(ev: Evaluator, events: Type, name: string): Binding {
  const kebab = name.replaceAll(/\B[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
  const all = [name, camelCase(name), kebab].map((each) => findMember(ev, events, each));
  return all.find(({ targets }) => targets.length > 0) ?? (all[0]!.outcome === 'member not found' ? ABSENT : LOCAL);
}

export function listenedEvent(ev: Evaluator, component: Type, name: string): Binding {
  if (component.kind !== 'function' || !isComponent(component.decl)) return LOCAL;
  const events = partOf(ev, component.decl, ComponentPart.Events);
  return events ? eventOf(ev, events, name) : ABSENT;
}
