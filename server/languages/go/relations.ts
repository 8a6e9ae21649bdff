// Interface satisfaction. Nothing in Go declares it, so it is found in two ways.
//
// An interface of two or more methods is implemented by every type that has them. The type's file
// asks an index for the interfaces that want one of its methods.
//
// Any type with a `Close` satisfies a one-method interface, mostly by accident. So that relation
// holds only where a value of the type is used as the interface, and the file that does so reports it.
import { enclosingSymbol, type Decl, type SourceFile } from '../../graph/source-file.ts';
import { flatMap, NONE } from '../../model/collections.ts';
import type { ExprId, ExprOf } from '../../model/expr.ts';
import { CONVERSIONS } from '../../../workers/languages/go/terms.ts';
import { isTypeKind } from '../../model/kinds.ts';
import { relationsOfEach } from '../../resolve/abandoned.ts';
import { expectedArgument } from '../../resolve/evaluator/calls.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { apparent, expand } from '../../resolve/evaluator/generics.ts';
import { ancestorsOf } from '../../resolve/kit/members.ts';
import { shared, sharedPair } from '../../resolve/database/memo.ts';
import type { Relation } from '../../resolve/rules.ts';
import { isServerType, rpcsThrough } from '../../resolve/schemas/links.ts';
import { alternatives, declaresAlias, type DeclaredType, type Type } from '../../resolve/evaluator/types.ts';
import { buildTogether, headerOf } from './builds.ts';
import { conversionTarget } from './builtins.ts';
import { depthsOf } from './embedding.ts';
import { pointee } from './forms.ts';
import { interfacesFor, isAbstract, typeOf } from './interface-index.ts';
import { methodSetOf, satisfies, type Match } from './method-sets.ts';
import { elementOf } from './operators.ts';
import { receiversOf } from './selectors.ts';

const implementedBy = shared(new Map(), (ev: Evaluator, decl: Decl): ReadonlyMap<Decl, readonly Match[]> => {
  const found = new Map<Decl, Match[]>();
  const type = typeOf(ev, decl);
  if (isAbstract(ev, type)) return found;
  const offered = methodSetOf(ev, type);
  if (offered.methods.size < 2) return found;
  for (const first of interfacesFor(ev, offered)) {
    for (const { decl: candidate, methods } of [first, ...(first.twins?.get(headerOf(decl.file).dir) ?? NONE)]) {
      const matches = found.has(candidate) ? undefined : satisfies(ev, offered, methods, false);
      if (matches && buildTogether(decl.file, candidate.file)) found.set(candidate, matches);
    }
  }
  return found;
});

/** The interface that stands for an identical one implements it, which leads a call of either to every implementation. */
function* twinRelations(ev: Evaluator, at: Decl): Iterable<Relation> {
  const type = typeOf(ev, at);
  const own = isAbstract(ev, type) ? methodSetOf(ev, type) : undefined;
  if (!own || own.methods.size < 2) return;
  for (const { decl: from, methods, twins } of interfacesFor(ev, own)) {
    if (from === at || !twins?.get(headerOf(at.file).dir)?.some(({ decl }) => decl === at)) continue;
    yield { at, from, kind: 'implements', to: at };
    for (const [method, to] of satisfies(ev, methods, own, false) ?? NONE)
      yield { at, from: method, kind: 'overrides', to };
  }
}

/** A server embeds the generated `UnimplementedXServer`, and has methods for only some rpcs. */
const embeddedServers = shared([], (ev: Evaluator, decl: Decl): readonly Type[] => {
  const embedded =
    ev.view.hasSchemas() && decl.file.generatedFrom === '' ? [...depthsOf(ev, typeOf(ev, decl))].slice(1).flat() : [];
  return flatMap(embedded, ({ sources }) => flatMap(sources, ({ type }) => (isServerType(ev, type) ? type : [])));
});

/** A method's own file reports what it overrides; the type's file reports it for a promoted one. */
function* declaredRelations(ev: Evaluator, decl: Decl): Iterable<Relation> {
  if (decl.qualifier !== '') {
    for (const receiver of receiversOf(ev, decl)) {
      for (const to of overriddenBy(ev, receiver).get(decl) ?? []) yield { at: decl, kind: 'overrides', to };
      for (const to of rpcsThrough(ev, decl, embeddedServers(ev, receiver))) yield { at: decl, kind: 'implements', to };
    }
  } else if (isTypeKind(decl.kind) && !declaresAlias(decl)) {
    yield* twinRelations(ev, decl);
    for (const to of implementedBy(ev, decl).keys()) yield { at: decl, kind: 'implements', to };
    for (const [from, wanted] of overriddenBy(ev, decl)) {
      if (from.qualifier !== '' && receiversOf(ev, from).includes(decl)) continue;
      for (const to of wanted) if (!isReported(ev, from, to)) yield { at: decl, from, kind: 'overrides', to };
    }
  }
}

const overriddenBy = shared(new Map(), (ev: Evaluator, type: Decl): ReadonlyMap<Decl, ReadonlySet<Decl>> => {
  const found = new Map<Decl, Set<Decl>>();
  for (const [method, wanted] of flatMap([...implementedBy(ev, type).values()], (each) => each)) {
    found.set(method, (found.get(method) ?? new Set<Decl>()).add(wanted));
  }
  return found;
});

/** Whether a method's own file reports that it overrides another. */
const isReported = (ev: Evaluator, method: Decl, wanted: Decl): boolean =>
  method.qualifier !== '' && receiversOf(ev, method).some((type) => overriddenBy(ev, type).get(method)?.has(wanted));

/** The type that an entry of a list of conversions gives one of its values. */
function givenType(ev: Evaluator, file: SourceFile, id: ExprId, index: number): Type {
  const expr = file.facts.expr(id) as ExprOf<'tuple' | 'call'>;
  if (expr.op === 'tuple') return ev.type(file, expr.parts[1]!);
  const callee = ev.type(file, expr.callee);
  if (callee.kind === 'primitive' && callee.value === 'append') return elementOf(ev, ev.type(file, id));
  return conversionTarget(ev, file, expr) ?? expectedArgument(ev, file, id, index);
}

const namedTypes = (types: readonly Type[]): DeclaredType[] =>
  types.filter((each): each is DeclaredType => each.kind === 'named');

/** The named types that a value of a type can be or point to; none if they are all the standard library's. */
const ownTypesIn = shared([], (ev: Evaluator, type: Type): readonly DeclaredType[] => {
  const types = namedTypes(alternatives(pointee(ev, type)).map((each) => pointee(ev, each)));
  return types.every(({ decl }) => !decl.file.isOurs) ? [] : types;
});

const interfacesIn = shared([], (ev: Evaluator, type: Type): readonly DeclaredType[] =>
  namedTypes(alternatives(apparent(ev, type)).map((each) => expand(ev, each))).filter((each) => isAbstract(ev, each)),
);

type Finding = Omit<Relation, 'at'>;

/** What follows from using a value of a type as an interface. */
const findingsOn = sharedPair([], (ev: Evaluator, target: DeclaredType, type: DeclaredType): readonly Finding[] => {
  if (implementedBy(ev, type.decl).has(target.decl) || ancestorsOf(ev, type).includes(target)) return [];
  const found: Finding[] = [];
  const offered = methodSetOf(ev, type);
  const wanted = methodSetOf(ev, target);
  for (const [name, [method]] of offered.isOpen ? [] : wanted.methods) {
    if (!offered.methods.has(name)) found.push({ from: type.decl, kind: 'lacks', to: method!.decl });
  }
  const matches = !target.decl.file.isModel && satisfies(ev, offered, wanted, true);
  if (!matches || (wanted.methods.size === 0 && !target.decl.file.isOurs)) return found;
  found.push({ from: type.decl, kind: 'implements', to: target.decl });
  for (const [from, to] of matches) if (!isReported(ev, from, to)) found.push({ from, kind: 'overrides', to });
  return found;
});

/** `seen` has the findings that the file has reported. Those on one pair of types are one list. */
function* usedRelations(ev: Evaluator, block: Decl, seen: Set<readonly Finding[]>): Iterable<Relation> {
  const { file } = block;
  const at = enclosingSymbol(block)!;
  for (const id of (file.facts.expr(block.type) as ExprOf<'tuple'>).parts) {
    const expr = file.facts.expr(id) as ExprOf<'tuple' | 'call'>;
    const values = expr.op === 'tuple' ? [expr.parts[0]!] : expr.args;
    for (let index = 0; index < values.length; index++) {
      const value = ev.type(file, values[index]!);
      const types = value.kind === 'primitive' || value.kind === 'external' ? NONE : ownTypesIn(ev, value);
      if (types.length === 0) continue;
      for (const target of interfacesIn(ev, givenType(ev, file, id, index))) {
        for (const type of types) {
          const findings = type.decl === target.decl ? NONE : findingsOn(ev, target, type);
          if (seen.has(findings)) continue;
          seen.add(findings);
          for (const { from, kind, to } of findings) yield { at, from, kind, to };
        }
      }
    }
  }
}

export function relations(ev: Evaluator, file: SourceFile): Iterable<Relation> {
  const seen = new Set<readonly Finding[]>();
  return relationsOfEach(ev, file, file.decls, (decl) => {
    if (decl.key !== '') return declaredRelations(ev, decl);
    return decl.kind === 'block' && decl.name === CONVERSIONS ? usedRelations(ev, decl, seen) : NONE;
  });
}
