// Interface satisfaction. Nothing in Go declares it, so it is found in two ways.
//
// An interface of two or more methods is implemented by every type that has them. The type's file
// asks an index for the interfaces that want one of its methods.
//
// Any type with a `Close` satisfies a one-method interface, mostly by accident. So that relation
// holds only where a value of the type is used as the interface, and the file that does so reports it.
import { enclosingSymbol, type Decl, type SourceFile } from '../../../graph/source-file.ts';
import type { ExprId, ExprOf } from '../../../model/expr.ts';
import { CONVERSIONS } from '../../../model/languages/go.ts';
import { isTypeKind } from '../../../model/kinds.ts';
import { expectedArgument } from '../../calls.ts';
import type { Evaluator } from '../../evaluator.ts';
import { apparent, expand } from '../../generics.ts';
import { ancestorsOf } from '../../members.ts';
import { shared, TOO_COMPLEX } from '../../memo.ts';
import type { Relation } from '../../rules.ts';
import { alternatives, declaresAlias, type DeclaredType, type Type } from '../../types.ts';
import { buildTogether } from './builds.ts';
import { conversionTarget } from './builtins.ts';
import { pointee } from './forms.ts';
import { interfacesWith, isAbstract, typeOf } from './interface-index.ts';
import { methodSetOf, satisfies, type Match } from './method-sets.ts';
import { elementOf } from './operators.ts';
import { receiversOf } from './selectors.ts';

const implementedBy = shared(new Map(), (ev: Evaluator, decl: Decl): ReadonlyMap<Decl, readonly Match[]> => {
  const found = new Map<Decl, Match[]>();
  const type = typeOf(ev, decl);
  if (isAbstract(ev, type)) return found;
  const offered = methodSetOf(ev, type);
  if (offered.methods.size < 2) return found;
  for (const method of [...offered.methods.values()].flat()) {
    for (const [candidate, wanted] of interfacesWith(ev, method)) {
      const matches = found.has(candidate) ? undefined : satisfies(ev, offered, wanted, false);
      if (matches && buildTogether(ev, decl.file, candidate.file)) found.set(candidate, matches);
    }
  }
  return found;
});

/** A method's own file reports what it overrides; the type's file reports it for a promoted one. */
function* declaredRelations(ev: Evaluator, decl: Decl): Generator<Relation> {
  if (decl.qualifier !== '') {
    for (const receiver of receiversOf(ev, decl)) {
      for (const to of overriddenBy(ev, receiver).get(decl) ?? []) yield { at: decl, kind: 'overrides', to };
    }
  } else if (isTypeKind(decl.kind) && !declaresAlias(decl)) {
    for (const to of implementedBy(ev, decl).keys()) yield { at: decl, kind: 'implements', to };
    for (const [from, wanted] of overriddenBy(ev, decl)) {
      if (from.qualifier !== '' && receiversOf(ev, from).includes(decl)) continue;
      for (const to of wanted) if (!isReported(ev, from, to)) yield { at: decl, from, kind: 'overrides', to };
    }
  }
}

const overriddenBy = shared(new Map(), (ev: Evaluator, type: Decl): ReadonlyMap<Decl, ReadonlySet<Decl>> => {
  const found = new Map<Decl, Set<Decl>>();
  for (const [method, wanted] of [...implementedBy(ev, type).values()].flat()) {
    found.set(method, (found.get(method) ?? new Set<Decl>()).add(wanted));
  }
  return found;
});

/** Whether a method's own file reports that it overrides another. */
const isReported = (ev: Evaluator, method: Decl, wanted: Decl): boolean =>
  method.qualifier !== '' && receiversOf(ev, method).some((type) => overriddenBy(ev, type).get(method)?.has(wanted));

/** The values that one entry of a list of conversions gives a type, each with a way to get that type. */
function conversionsIn(ev: Evaluator, file: SourceFile, id: ExprId): [value: ExprId, type: () => Type][] {
  const expr = file.facts.expr(id);
  if (expr.op === 'tuple') return [[expr.parts[0]!, () => ev.type(file, expr.parts[1]!)]];
  const call = expr as ExprOf<'call'>;
  return call.args.map((arg, index) => [
    arg,
    () => {
      const callee = ev.type(file, call.callee);
      if (callee.kind === 'primitive' && callee.value === 'append') return elementOf(ev, ev.type(file, id));
      return conversionTarget(ev, file, call) ?? expectedArgument(ev, file, id, index);
    },
  ]);
}

const namedTypes = (types: readonly Type[]): DeclaredType[] =>
  types.filter((each): each is DeclaredType => each.kind === 'named');

function* usedAs(ev: Evaluator, at: Decl, type: DeclaredType, target: DeclaredType): Generator<Relation> {
  if (implementedBy(ev, type.decl).has(target.decl) || ancestorsOf(ev, type).includes(target)) return;
  const [offered, wanted] = [methodSetOf(ev, type), methodSetOf(ev, target)];
  for (const [name, [method]] of offered.isOpen ? [] : wanted.methods) {
    if (!offered.methods.has(name)) yield { at, from: type.decl, kind: 'lacks', to: method!.decl };
  }
  const matches = !target.decl.file.isBuiltin && satisfies(ev, offered, wanted, true);
  if (!matches) return;
  yield { at, from: type.decl, kind: 'implements', to: target.decl };
  for (const [from, to] of matches) if (!isReported(ev, from, to)) yield { at, from, kind: 'overrides', to };
}

function* usedRelations(ev: Evaluator, block: Decl, seen: Set<string>): Generator<Relation> {
  const { file } = block;
  for (const id of (file.facts.expr(block.type) as ExprOf<'tuple'>).parts) {
    for (const [value, expected] of conversionsIn(ev, file, id)) {
      const types = namedTypes(alternatives(pointee(ev, ev.type(file, value))).map((each) => pointee(ev, each)));
      if (types.every(({ decl }) => decl.file.isBuiltin)) continue;
      for (const target of namedTypes(alternatives(apparent(ev, expected())).map((each) => expand(ev, each)))) {
        if (!isAbstract(ev, target)) continue;
        for (const type of types) {
          const pair = `${type.id} ${target.id}`;
          if (seen.has(pair) || type.decl === target.decl) continue;
          seen.add(pair);
          yield* usedAs(ev, enclosingSymbol(block)!, type, target);
        }
      }
    }
  }
}

export function* relations(ev: Evaluator, file: SourceFile): Generator<Relation> {
  const seen = new Set<string>();
  for (const decl of file.decls) {
    try {
      if (decl.key !== '') yield* declaredRelations(ev, decl);
      else if (decl.kind === 'block' && decl.name === CONVERSIONS) yield* usedRelations(ev, decl, seen);
    } catch (error) {
      // The sites of this declaration say so too. The others keep their relations.
      if (error !== TOO_COMPLEX) throw error;
    }
  }
}
