// What Swift's compiler requires of values, calls, switches and conformances. Optionality and effects are not judged.
import type { Holds } from '../../graph/rulings.ts';
import type { Decl } from '../../graph/source-file.ts';
import { Rule, type Demand } from '../../model/demand.ts';
import type { ExprId } from '../../model/expr.ts';
import type { Site } from '../../model/facts.ts';
import { DeclFlag, EdgeFlag } from '../../model/kinds.ts';
import { INIT, Operator, Shape, SwiftFlag, TRAILING } from '../../../workers/languages/swift/terms.ts';
import { CHECKS, conditionalLines } from '../../resolve/checks/defaults.ts';
import {
  declsIn,
  nameRange,
  qualified,
  unless,
  type Checks,
  type Inspection,
} from '../../resolve/checks/inspection.ts';
import { isModelled, UNKNOWN, type Type } from '../../resolve/evaluator/types.ts';
import { mayBeForeign } from './calls.ts';
import { argumentAt, fit, fitArgument, Rank } from './fit.ts';
import {
  headOf,
  isFunction,
  isLibrary,
  isMeta,
  isOptional,
  isProjection,
  isProtocol,
  isTuple,
  unwrapped,
} from './forms.ts';
import { parameterTypes } from './generics.ts';
import { labelsOf, pair } from './labels.ts';
import { allMembers, extendedBy, isExtension, lineageOf, ownerOf, selfIn } from './lineage.ts';
import { declaresType, resultOf } from './members.ts';
import { Sight, sightOf } from './modules.ts';
import { choiceOf, wantedBy, type Call } from './overloads.ts';
import { isRequirement, overridden, promisedBy, witnessesOf } from './witnesses.ts';

/** The model only approximates most of its types, and a library's name may be an alias, a constant or a function. */
function isExact(type: Type): boolean {
  const bare = unwrapped(type);
  if (bare.kind !== 'named') return false;
  if (bare.decl.file.isOurs) return !bare.generic && bare.args.every(isExact);
  return (
    /^(U?Int\d*|Double|Float|Bool|String|URL|Data|Array|Dictionary|Set)$/.test(bare.decl.name) &&
    bare.args.every(isExact)
  );
}

function verdict(rank: Rank, from: Type, to: Type): Holds {
  // A value of a protocol's type may be opaque, and so have more conformances than are written.
  if (rank === Rank.None) return unless(isExact(from) && isExact(to) && !isProtocol(unwrapped(from)));
  const isVague =
    rank === Rank.Unknown || to.generic || isFunction(unwrapped(to)) || (isOptional(from) && !isOptional(to));
  return isVague ? 'maybe' : 'yes';
}

function rate(x: Inspection, id: ExprId, to: Type): { holds: Holds; found: Type; to: Type } {
  const isLeaning = argumentAt(x.file, id).form === Operator.Leaning;
  const found = isLeaning ? UNKNOWN : x.typeOf(id);
  const holds = verdict(fitArgument(x.ev, x.file, id, to), found, to);
  return { holds, found, to };
}

const spellLabels = (labels: readonly string[]): string =>
  labels.map((each) => `${each === TRAILING ? '{}' : each || '_'}:`).join('');

function checkCall(x: Inspection, site: Site, call: Call): void {
  const { ev, file } = x;
  const choice = choiceOf(ev, file, site.expr);
  const about = choice.named.map(({ decl }) => decl).filter((decl) => decl.file.isOurs);
  if (about.length === 0) return;
  const isForeign = mayBeForeign(ev, file, choice);
  const name = qualified(about[0]!);
  if (choice.chosen.length === 0) {
    const found = spellLabels(labelsOf(file, call));
    const expected = spellLabels(about[0]!.file.parametersOf(about[0]!).map((each) => each.name));
    const isWrong =
      (isForeign && about[0]!.key !== '') ||
      ev.bind(file, site.expr).targets.some(({ flags = 0 }) => flags & EdgeFlag.WrongArity);
    const cause = call.args.length === about[0]!.params.length ? 'argument' : 'arity';
    const message = `${name} takes (${expected}), not (${found})`;
    if (isWrong)
      x.note(site, {
        rule: 'arguments',
        holds: 'no',
        needsPrecedent: isForeign,
        cause,
        message,
        expected,
        found,
        about,
      });
    return;
  }
  const [overload] = choice.chosen;
  const pairs = call.args.map((id, at) => rate(x, id, wantedBy(ev, overload!, at)));
  const wrong = pairs.findIndex(({ holds }) => holds === 'no');
  const shown = wrong < 0 ? pairs : [pairs[wrong]!];
  const [expected, found] = [
    shown.map(({ to }) => x.spell(to)).join(', '),
    shown.map((each) => x.spell(each.found)).join(', '),
  ];
  const isSure = choice.chosen.length === 1 && pairs.every(({ holds }) => holds === 'yes');
  x.note(site, {
    rule: choice.isMisfit && isForeign ? 'overload' : 'arguments',
    holds: isSure ? 'yes' : unless(wrong >= 0 && (choice.isMisfit || choice.chosen.length === 1) && !isForeign),
    cause: 'type',
    message: `${wrong < 0 ? 'the arguments' : `argument ${wrong + 1}`} of ${name}: expected ${expected}, found ${found}`,
    expected,
    found,
    parameters: parameterTypes(ev, overload!.target.decl)
      .map((each) => x.spell(each))
      .join(', '),
    result: x.spell(resultOf(ev, overload!.target)),
    about: [...about, ...shown.flatMap((each) => [...declsIn(each.to), ...declsIn(each.found)])],
  });
}

function checkSite(x: Inspection, site: Site): void {
  const expr = x.file.facts.expr(site.expr);
  if (expr.op === 'call') checkCall(x, site, expr);
  if (expr.op === 'operator') return;
  for (const { decl } of x.ev.bind(x.file, site.expr).targets) {
    const level = decl.flags & SwiftFlag.Private ? 'private' : 'internal';
    if (!decl.file.isOurs || decl.file === x.file || decl.key === '') continue;
    if (sightOf(x.ev, x.file, decl) === Sight.None) x.hidden(site, decl, 'no', level);
    else if (site.flags & EdgeFlag.Write && decl.flags & SwiftFlag.PrivateSetter)
      x.hidden(site, decl, 'no', 'set privately');
  }
}

function checkDemand(x: Inspection, demand: Demand): void {
  const { ev, file } = x;
  if (demand.rule === Rule.Value) {
    const { holds, found, to } = rate(x, demand.value, ev.type(file, demand.other));
    return x.compare(demand, demand.rule, holds, found, to);
  }
  const subject = unwrapped(ev.type(file, demand.value));
  if (subject.kind !== 'named' || subject.decl.kind !== 'enum' || !subject.decl.file.isOurs) return;
  const named = x.parts(demand.other).map((id) => ev.bind(file, id).targets[0]?.decl);
  if (!named.every((decl) => decl?.parent === subject.decl)) return;
  const cases = ev.view.children(subject.decl).filter(({ kind }) => kind === 'enum-member');
  x.cover(
    demand,
    'switch',
    cases,
    named.map((decl) => decl!.name),
  );
}

/** The compiler or a library may supply these, whatever protocol asks for them. */
const SYNTHESIZED = /^(init|rawValue|allCases|hash|hashValue|encode|description|id|==|<)$/;

/** Whether the compiler writes an initializer that satisfies a requirement. */
function isGivenInitializer({ ev }: Inspection, self: Type, wanted: Decl): boolean {
  if (wanted.kind !== 'constructor' || wanted.params.length > 0) return false;
  const own = allMembers(ev, headOf(self)!, INIT).filter((each) => !isProtocol(ownerOf(ev, each)));
  return own.length === 0 || own.some((each) => each.flags & SwiftFlag.Memberwise && pair(ev, each, [], 0));
}

function checkConformance(x: Inspection, part: Decl): void {
  const { ev } = x;
  const self = isExtension(part) ? extendedBy(ev, part) : selfIn(ev, part);
  const head = headOf(self);
  if (head === undefined) return;
  const isClosed = self.kind === 'named' && !(self.decl.flags & SwiftFlag.Dynamic) && !lineageOf(ev, head).isOpen;
  for (const wanted of promisedBy(ev, part).flatMap((protocol) => ev.view.children(protocol))) {
    if (!isRequirement(wanted) || declaresType(wanted) || wanted.flags & DeclFlag.Optional) continue;
    const isMet = witnessesOf(ev, self, wanted).length > 0 || isGivenInitializer(x, self, wanted);
    x.note(nameRange(part), {
      rule: `implements ${qualified(wanted)} ${wanted.address}`,
      holds: isMet ? 'yes' : unless(self.kind === 'named' && self.decl.file.isOurs),
      isExempt: !isMet && (!isClosed || SYNTHESIZED.test(wanted.name)),
      cause: 'missing',
      message: `${part.name || part.qualifier} does not implement ${qualified(wanted)}`,
      about: [wanted, ...allMembers(ev, head, wanted.name)],
    });
  }
}

function checkOverride(x: Inspection, decl: Decl): void {
  const { ev } = x;
  const head = headOf(ownerOf(ev, decl));
  if (head === undefined || (decl.kind === 'constructor' && decl.params.length === 0)) return;
  const isMet = overridden(ev, decl).some((each) => !isRequirement(each));
  x.note(nameRange(decl), {
    rule: 'overrides',
    holds: isMet ? 'yes' : 'no',
    isExempt: !isMet && lineageOf(ev, head).isOpen,
    needsPrecedent: lineageOf(ev, head).isOpen,
    cause: 'unimplemented',
    message: `${qualified(decl)} overrides nothing`,
    about: allMembers(ev, head, decl.name),
  });
}

function checkDeclaration(x: Inspection, decl: Decl): void {
  if (decl.flags & SwiftFlag.Override && decl.parent!.kind !== 'interface') checkOverride(x, decl);
  if (decl.bases.length > 0 && decl.kind !== 'interface' && decl.kind !== 'type') checkConformance(x, decl);
}

function spell(type: Type, inner: readonly string[]): string | undefined {
  if (isOptional(type)) return `${inner[0]}?`;
  if (isModelled(type, 'Array') || isModelled(type, 'Dictionary')) return `[${inner.join(': ')}]`;
  if (isFunction(type)) return `(${inner.slice(1).join(', ')}) -> ${inner[0]}`;
  if (isTuple(type)) return `(${inner.join(', ')})`;
  if (isMeta(type)) return `${inner[0]}.${Shape.Meta}`;
  if (isProjection(type)) return inner[0] + type.name;
  return isLibrary(type) ? type.name.slice(1) + (inner.length > 0 ? `<${inner.join(', ')}>` : '') : undefined;
}

export const checks: Checks = {
  ...CHECKS,
  fits: (ev, from, to) => verdict(fit(ev, from, to), from, to),
  spell,
  exempt: conditionalLines,
  demand: checkDemand,
  site: checkSite,
  declaration: checkDeclaration,
};
