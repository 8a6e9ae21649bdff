// What Rust's compiler requires of values, calls, literals, matches and impls.
import type { ExprOf } from '../../../model/expr.ts';
import { IMPLEMENTS, RustFlag, SLICE, STD } from '../../../../workers/languages/rust/terms.ts';
import type { Holds } from '../../../graph/rulings.ts';
import type { Decl } from '../../../graph/source-file.ts';
import { Rule, type Demand } from '../../../model/demand.ts';
import type { Site } from '../../../model/facts.ts';
import { DeclFlag, EdgeFlag } from '../../../model/kinds.ts';
import { checkCall, keywordOf } from '../../../resolve/checks/calls.ts';
import { checkBuiltinMember, CHECKS } from '../../../resolve/checks/defaults.ts';
import { isSame, noteOffers, sameParameters, spellMember } from '../../../resolve/checks/inheritance.ts';
import { all, nameRange, qualified, unless, type Checks, type Inspection } from '../../../resolve/checks/inspection.ts';
import { NO_ENV } from '../../../resolve/evaluator/binding.ts';
import { declaredType } from '../../../resolve/evaluator/declarations.ts';
import { isModelled, isPrimitive, type Type } from '../../../resolve/evaluator/types.ts';
import { fieldsOf } from '../../../resolve/kit/members.ts';
import { isTrait, plain } from '../forms.ts';
import { traitOfImpl } from '../impls.ts';
import { crateRoot, isModule, moduleAround, modulesAround } from '../modules.ts';
import { coercible, identify, isScalar, typeOf } from './coercible.ts';

/** What strings, collections and options have, and a number, a `char` or a `bool` never. */
const OF_CONTAINERS = /^(len|is_empty|iter|push|push_str|as_str|as_bytes|chars|unwrap|is_some|is_none|is_ok|is_err)$/;

const isAlwaysThere = ({ annotations }: Decl): boolean => !annotations.some(({ name }) => name === 'cfg');

/** The struct or variant that a path names, if the repository has just one. An attribute macro may rewrite it. */
function holderOf({ ev, file }: Inspection, path: number): Decl | undefined {
  const { targets } = ev.bind(file, path);
  const type = plain(ev, ev.type(file, path));
  const decl =
    targets[0]?.decl.kind === 'enum-member' ? targets[0].decl : type.kind === 'named' ? type.decl : undefined;
  const isPlain = decl?.file.isOurs && /^(struct|enum-member)$/.test(decl.kind) && !(decl.flags & RustFlag.Union);
  return isPlain && targets.length <= 1 ? decl : undefined;
}

function checkFields(x: Inspection, demand: Demand): void {
  const holder = holderOf(x, demand.value);
  if (!holder) return;
  const fields = fieldsOf(x.ev, holder);
  const given = x.parts(demand.other);
  if (demand.rule === Rule.Count) return x.count(demand, 'fields', fields.length, given.length, [holder]);
  x.cover(
    demand,
    'literal or pattern',
    fields.filter(isAlwaysThere),
    given.map((id) => keywordOf(x, id)!),
  );
}

function checkCases(x: Inspection, demand: Demand): void {
  const named = x.parts(demand.other).map((id) => x.ev.bind(x.file, id).targets[0]?.decl);
  const owner = named[0]?.parent;
  if (!owner?.file.isOurs || !named.every((each) => each?.kind === 'enum-member' && each.parent === owner)) return;
  const variants = x.ev.view.children(owner).filter((each) => each.kind === 'enum-member' && isAlwaysThere(each));
  x.cover(
    demand,
    'match',
    variants,
    named.map((each) => each!.name),
  );
}

function checkImpl(x: Inspection, block: Decl): void {
  const { ev } = x;
  const trait = traitOfImpl(ev, block);
  const own = ev.view.children(block);
  if (!isTrait(trait) || !trait.decl.file.isOurs || block.annotations.some(({ name }) => name.includes('::')))
    return noteOffers(
      x,
      nameRange(block),
      own.filter(({ kind }) => kind === 'method'),
    );
  const wanted = ev.view.children(trait.decl).filter(({ key }) => key !== '');
  const required = wanted.filter((each) => each.flags & DeclFlag.Bodiless && isAlwaysThere(each));
  x.cover(
    nameRange(block),
    'impl',
    required,
    own.map(({ name }) => name),
  );
  for (const decl of own.filter((each) => each.kind === 'method' && isAlwaysThere(each))) {
    const [inherited, other] = wanted.filter(({ name }) => name === decl.name);
    if (other || !inherited) continue;
    const [ours, theirs] = [decl, inherited].map((each) => ({ decl: each, env: NO_ENV }));
    const result = isSame(ev, identify, declaredType(ev, decl), declaredType(ev, inherited));
    const [found, expected] = [spellMember(x, ours!), spellMember(x, theirs!)];
    x.note(nameRange(decl), {
      rule: 'overrides',
      holds: all([sameParameters(ev, identify, ours!, theirs!), result]),
      cause: 'type',
      message: `${qualified(decl)} does not match ${qualified(inherited)}: expected ${expected}, found ${found}`,
      expected,
      found,
      about: [decl, inherited],
    });
  }
}

function operandsFit(x: Inspection, sign: string, left: Type, right: Type): Holds {
  const bool = x.ev.types.primitive('bool');
  if (sign === '&&' || sign === '||') return all([x.fits(left, bool), x.fits(right, bool)]);
  // The repository's types may have operators for any operand, and a shift takes any two integers.
  const isStandard = (type: Type) => type.kind !== 'named' || type.decl.file.isModel;
  if (!isStandard(left) || !isStandard(right) || /^(<<|>>)/.test(sign)) return 'maybe';
  return unless((isScalar(left) || isScalar(right)) && x.fits(left, right) === 'no');
}

function checkDemand(x: Inspection, demand: Demand): void {
  const { ev, file } = x;
  const { rule, value, other } = demand;
  if (rule === Rule.Value) return x.expect(demand, rule, value, ev.type(file, other));
  if (rule === Rule.Condition) return x.expect(demand, rule, value, ev.types.primitive('bool'));
  if (rule === Rule.Fields || rule === Rule.Count) return checkFields(x, demand);
  if (rule === Rule.Cases) return checkCases(x, demand);
  if (rule === IMPLEMENTS) return checkImpl(x, file.decls[(file.facts.expr(value) as ExprOf<'declaration'>).decl]!);
  const [left, right] = [x.typeOf(value), x.typeOf(other)];
  if (rule !== Rule.Index) return x.operands(demand, operandsFit(x, rule, left, right), left, right);
  if (identify(left) === SLICE && isScalar(right)) x.expect(demand, rule, other, ev.types.primitive('usize'));
}

function checkVisible(x: Inspection, site: Site): void {
  const { ev, file } = x;
  const { targets } = ev.bind(file, site.expr);
  // What comes through a `use` is judged there.
  const [target] = targets.length === 1 && !targets[0]!.route?.length ? targets : [];
  if (!target?.decl.file.isOurs || site.flags & (EdgeFlag.Tentative | EdgeFlag.Implicit)) return;
  const { decl } = target;
  if (decl.key === '' || decl.kind === 'macro' || isModule(decl) || decl.parent!.kind === 'interface') return;
  const here = file.decls.findLast((each) => isModule(each) && each.start <= site.start && site.start < each.end)!;
  if (decl.flags & RustFlag.Restricted && decl.file !== file && crateRoot(ev, decl.file) !== crateRoot(ev, file))
    return x.note(site, {
      rule: 'visibility',
      holds: 'no',
      cause: 'visibility',
      message: `${qualified(decl)} is private to its crate`,
      about: [decl],
      needsPrecedent: true,
    });
  const isSeen = decl.flags & DeclFlag.Exported || modulesAround(ev, here).includes(moduleAround(decl.parent!));
  if (decl.file !== file || !isSeen) x.hidden(site, decl, isSeen ? 'yes' : 'no', 'private');
}

function checkSite(x: Inspection, site: Site): void {
  if (!(site.flags & EdgeFlag.Tentative)) checkCall(x, site);
  checkVisible(x, site);
  checkBuiltinMember(x, site, (type, name) => isScalar(type) && OF_CONTAINERS.test(name));
}

function spell(type: Type, inner: readonly string[]): string | undefined {
  if (type.kind === 'primitive')
    return type.name === STD ? type.value || '?' : isPrimitive(type, 'string') ? 'str' : undefined;
  return identify(type) === SLICE && !isModelled(type, 'Vec') ? `[${inner[0]}]` : undefined;
}

export const checks: Checks = {
  ...CHECKS,
  typeOf,
  fits: coercible,
  spell,
  demand: checkDemand,
  site: checkSite,
  declaration: () => {},
};
