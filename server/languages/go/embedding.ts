// Walks the types that a type embeds, one depth at a time.
import type { Decl, SourceFile } from '../../graph/source-file.ts';
import { flatMap } from '../../model/collections.ts';
import { GoFlag } from '../../../workers/languages/go/terms.ts';
import type { Target } from '../../resolve/evaluator/binding.ts';
import { declaredType } from '../../resolve/evaluator/declarations.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { apparent, envOf, substitute } from '../../resolve/evaluator/generics.ts';
import { isObject } from '../../resolve/kit/fit.ts';
import { ancestorsOf, fieldsOf } from '../../resolve/kit/members.ts';
import { shared } from '../../resolve/database/memo.ts';
import { alternatives, type Type } from '../../resolve/evaluator/types.ts';
import { buildTogether } from './builds.ts';
import { isDistinct, isInterface, pointee, underlying } from './forms.ts';

const embeddedIn = shared([], (ev: Evaluator, struct: Decl): readonly Type[] =>
  flatMap(fieldsOf(ev, struct), (field) => (field.flags & GoFlag.Embedded ? declaredType(ev, field) : [])),
);

/** A type whose members a selector can reach. A type declared as `type A B` gets B's fields, but not its methods. */
export interface Source {
  readonly type: Type;
  readonly fieldsOnly: boolean;
}

/** A type with its variants, its underlying type and, for an interface, those that it embeds. */
export const sourcesOf = shared([], (ev: Evaluator, start: Type): readonly Source[] => {
  return flatMap(alternatives(apparent(ev, pointee(ev, start))), (variant) => {
    const type = pointee(ev, variant);
    const core = isDistinct(type) ? alternatives(underlying(ev, type)).map((each) => pointee(ev, each)) : [];
    const sources = [
      { type, fieldsOnly: false },
      ...core.map((each) => ({ type: each, fieldsOnly: !isInterface(each) })),
    ];
    return flatMap(sources, (source) =>
      isInterface(source.type)
        ? ancestorsOf(ev, source.type).map((each) => ({ type: each, fieldsOnly: false }))
        : source,
    );
  });
});

/** The receiver, or one embedded field. */
export interface Candidate {
  readonly sources: readonly Source[];
  /** The files of the structs passed on the way, whose build constraints apply to it. */
  readonly route: readonly SourceFile[];
}

/** A type that is reached twice at one depth is there twice. */
export function* depthsOf(ev: Evaluator, receiver: Type): Generator<Candidate[]> {
  let candidates: Candidate[] = [{ sources: sourcesOf(ev, receiver), route: [] }];
  yield candidates;
  const visits = new Map<Decl, number>();
  for (;;) {
    candidates = flatMap(candidates, ({ sources, route }) =>
      flatMap(sources, ({ type }) => {
        if (!isObject(type) || isInterface(type)) return [];
        // Twice is enough to make what lies below ambiguous, and keeps the walk from doubling at each depth.
        const count = visits.get(type.decl) ?? 0;
        visits.set(type.decl, count + 1);
        return (count > 1 ? [] : embeddedIn(ev, type.decl)).map((each) => ({
          sources: sourcesOf(ev, substitute(ev, each, envOf(type))),
          route: [...route, type.decl.file],
        }));
      }),
    );
    if (candidates.length === 0) return;
    yield candidates;
  }
}

/** What one candidate has under a name. */
export interface Offer {
  readonly targets: readonly Target[];
  readonly route: readonly SourceFile[];
}

/** Of two offers at one depth Go takes neither, unless they belong to variants that are never built together. */
export function isAmbiguous([first, ...others]: readonly Offer[]): boolean {
  const filesOf = ({ targets, route }: Offer) => [...route, targets[0]!.decl.file];
  return others.some((other) => filesOf(first!).every((a) => filesOf(other).every((b) => buildTogether(a, b))));
}
