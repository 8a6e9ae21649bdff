// What `x.f` selects: the field or method at the shallowest depth of embedding, if there is just one.
import type { Decl, SourceFile } from '../../../graph/source-file.ts';
import { unique } from '../../../model/collections.ts';
import type { ExprId } from '../../../model/expr.ts';
import { GoFlag, GoKey, isExportedName, Operator } from '../../../model/languages/go.ts';
import { Space } from '../../../model/kinds.ts';
import { dirOf } from '../../../model/paths.ts';
import { MEMBER_NOT_FOUND, RECEIVER_UNKNOWN, type Binding, type Target } from '../../binding.ts';
import { declaredType, typeOfTarget } from '../../declarations.ts';
import type { Evaluator } from '../../evaluator.ts';
import { apparent, envOf, substitute } from '../../generics.ts';
import { ancestorsOf, declaredMember } from '../../members.ts';
import { shared } from '../../memo.ts';
import { alternatives, declaresAlias, UNKNOWN, type DeclaredType, type Type } from '../../types.ts';
import { buildTogether, visibleFrom } from './builds.ts';
import { denoted, fieldsOf, FOREIGN, isComposite, isDistinct, isInterface, pointee, underlying } from './forms.ts';
import { isPackage, outside, packageMember, packageNameOf, publishedIn } from './packages.ts';

/** The names that a type's methods may be declared on: its own and its aliases'. */
const receiverNames = shared([], (ev: Evaluator, type: Decl): readonly string[] => {
  if (type.parent?.kind !== 'module' || type.kind === 'interface') return [];
  const aliases = publishedIn(ev, dirOf(type.file.path), GoKey.aliases(packageNameOf(type.file), type.name));
  const isSame = (alias: Decl) =>
    alternatives(declaredType(ev, alias)).some((each) => isComposite(each) && each.decl === type);
  return unique([type, ...aliases.filter(isSame)].map(({ name }) => name));
});

/** The methods that have a type as their receiver; with `name`, only those of that name. */
export function methodsOf(ev: Evaluator, type: Decl, name?: string): Decl[] {
  const pkg = packageNameOf(type.file);
  const keyOf = (receiver: string) => (name ? GoKey.method(pkg, receiver, name) : GoKey.methods(pkg, receiver));
  const methods = receiverNames(ev, type).flatMap((each) => publishedIn(ev, dirOf(type.file.path), keyOf(each)));
  return methods.filter(({ file }) => buildTogether(ev, type.file, file));
}

export function ownMembers(ev: Evaluator, owner: Decl, name: string): readonly Decl[] {
  const written = ev.view.child(owner, name).filter(({ kind }) => kind === 'field' || kind === 'method');
  return written.length > 0 ? written : methodsOf(ev, owner, name);
}

/** The types that a method's receiver names. */
export function receiversOf(ev: Evaluator, method: Decl): Decl[] {
  return alternatives(apparent(ev, ev.type(method.file, method.extra))).flatMap((each) =>
    each.kind === 'named' && !declaresAlias(each.decl) ? each.decl : [],
  );
}

const embeddedIn = shared([], (ev: Evaluator, struct: Decl): readonly Type[] =>
  fieldsOf(ev, struct).flatMap((field) => (field.flags & GoFlag.Embedded ? declaredType(ev, field) : [])),
);

/** A type whose members a selector can reach. A type declared as `type A B` gets B's fields, but not its methods. */
export interface Source {
  readonly type: Type;
  readonly fieldsOnly: boolean;
}

/** The types that contribute members at one depth, and together count as one candidate. */
function sourcesOf(ev: Evaluator, start: Type): Source[] {
  return alternatives(apparent(ev, pointee(ev, start))).flatMap((variant) => {
    const type = pointee(ev, variant);
    const core = isDistinct(type) ? alternatives(underlying(ev, type)).map((each) => pointee(ev, each)) : [];
    const sources = [
      { type, fieldsOnly: false },
      ...core.map((each) => ({ type: each, fieldsOnly: !isInterface(each) })),
    ];
    return sources.flatMap((source) =>
      isInterface(source.type)
        ? ancestorsOf(ev, source.type).map((each) => ({ type: each, fieldsOnly: false }))
        : source,
    );
  });
}

/** Each depth of embedding in turn, as its candidates. A type that is reached twice at one depth is there twice. */
export function* depthsOf(ev: Evaluator, receiver: Type): Generator<Source[][]> {
  const seen = new Map<Decl, number>();
  for (let types = [receiver]; types.length > 0;) {
    const candidates = types.map((type) => sourcesOf(ev, type));
    yield candidates;
    types = candidates.flat().flatMap(({ type }) => {
      if (!isComposite(type) || isInterface(type)) return [];
      // Twice is enough to make what lies below ambiguous, and keeps the walk from doubling at each depth.
      const visits = seen.get(type.decl) ?? 0;
      seen.set(type.decl, visits + 1);
      return visits > 1 ? [] : embeddedIn(ev, type.decl).map((each) => substitute(ev, each, envOf(type)));
    });
  }
}

/** An embedded field has no symbol of its own: its name is that of its type, and changes with it. */
function embeddedTargets(ev: Evaluator, field: Decl): readonly Target[] {
  let id: ExprId = field.type;
  for (;;) {
    const expr = field.file.facts.expr(id);
    if (expr.op !== 'applied' && (expr.op !== 'operator' || expr.name !== Operator.Instantiate)) break;
    id = expr.args[0]!;
  }
  return ev.bind(field.file, id).targets;
}

/** The members of a name that one type declares, as far as a file can see them. */
export function declaredIn(
  ev: Evaluator,
  from: SourceFile | undefined,
  type: DeclaredType,
  name: string,
): readonly Target[] {
  if (from && !isExportedName(name) && dirOf(from.path) !== dirOf(type.decl.file.path)) return [];
  const { targets } = declaredMember(ev, type, name, Space.Value, type);
  if (targets[0]?.decl.qualifier === '') return targets;
  const visible = visibleFrom(
    ev,
    from,
    targets.map(({ decl }) => decl),
  );
  return targets.filter(({ decl }) => visible.includes(decl));
}

export function bindMembers(ev: Evaluator, from: SourceFile | undefined, all: readonly Target[]): Binding {
  const built = from && all.length > 1 ? all.filter(({ decl }) => buildTogether(ev, from, decl.file)) : all;
  const found = built.length > 0 ? built : all;
  if (found.length === 1 && !(found[0]!.decl.flags & GoFlag.Embedded)) return { targets: found };
  return {
    targets: found.flatMap((each) => (each.decl.flags & GoFlag.Embedded ? embeddedTargets(ev, each.decl) : each)),
    type: () => ev.types.union(found.map((each) => typeOfTarget(ev, each))),
  };
}

/** The answer for a type whose members cannot be listed; undefined for any other. */
function unlisted(ev: Evaluator, type: Type, name: string): Binding | undefined {
  if (type === UNKNOWN) return RECEIVER_UNKNOWN;
  if (type.kind === 'applied' && type.name === FOREIGN) {
    const binding = unlisted(ev, type.args[0]!, name);
    return binding && { ...binding, type: () => UNKNOWN };
  }
  if (type.kind !== 'external' || !(isExportedName(name) || type.package === 'C')) return undefined;
  return outside(ev.types.external(type.package, name));
}

const isVariant = (a: Decl, b: Decl): boolean =>
  a.name === b.name && a.file !== b.file && dirOf(a.file.path) === dirOf(b.file.path);

/** An interface may repeat a method of one that it embeds; the first that declares it counts. */
export function select(
  ev: Evaluator,
  from: SourceFile | undefined,
  receiver: Type,
  name: string,
  space: number,
): Binding {
  if (isPackage(receiver)) return packageMember(ev, from, receiver.value, name, space);
  let otherwise: Binding | undefined;
  for (const candidates of depthsOf(ev, denoted(ev, receiver))) {
    const found: Target[][] = [];
    for (const sources of candidates) {
      const targets: Target[] = [];
      for (const { type, fieldsOnly } of sources) {
        if (!isComposite(type)) {
          if (otherwise !== RECEIVER_UNKNOWN) otherwise = unlisted(ev, type, name) ?? otherwise;
        } else if (!isInterface(type) || !targets.some(({ decl }) => !isVariant(decl.parent!, type.decl))) {
          targets.push(...declaredIn(ev, from, type, name).filter(({ decl }) => !fieldsOnly || decl.kind === 'field'));
        }
      }
      if (targets.length > 0) found.push(targets);
    }
    if (found.length === 0) continue;
    // Of two at one depth Go takes neither, unless they belong to variants that are never built together.
    const [first, ...others] = found;
    if (others.some(([other]) => buildTogether(ev, first![0]!.decl.file, other!.decl.file))) return MEMBER_NOT_FOUND;
    return bindMembers(ev, from, found.flat());
  }
  return otherwise ?? MEMBER_NOT_FOUND;
}
