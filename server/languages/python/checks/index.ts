// What fails in Python when it runs, and what contradicts an annotation.
import { isDunder, PyFlag, PyParameter } from '../../../../workers/languages/python/terms.ts';
import type { Holds } from '../../../graph/rulings.ts';
import type { Decl, Parameter } from '../../../graph/source-file.ts';
import { words } from '../../../model/collections.ts';
import { Rule, type Demand } from '../../../model/demand.ts';
import type { Site } from '../../../model/facts.ts';
import { DeclFlag, EdgeFlag, ParameterFlag } from '../../../model/kinds.ts';
import { checkCall, keywordOf, type CallRules } from '../../../resolve/checks/calls.ts';
import { checkBuiltinMember, CHECKS } from '../../../resolve/checks/defaults.ts';
import { membersIn, spellMember } from '../../../resolve/checks/inheritance.ts';
import { nameRange, qualified, unless, type Checks, type Inspection } from '../../../resolve/checks/inspection.ts';
import { NO_ENV } from '../../../resolve/evaluator/binding.ts';
import { declaredType } from '../../../resolve/evaluator/declarations.ts';
import { selfType } from '../../../resolve/evaluator/generics.ts';
import { parametersOf } from '../../../resolve/evaluator/signatures.ts';
import { isModelled, NEVER, type Type } from '../../../resolve/evaluator/types.ts';
import { checksArity } from '../calls.ts';
import { casesOf, classMember, instanceOf, resolutionOrder } from '../classes.ts';
import { assignable, builtinOf, isNominal, typeOf } from './assignable.ts';

const OF_NUMBERS = words(`
  as_integer_ratio bit_count bit_length conjugate denominator from_bytes from_number fromhex hex imag is_integer numerator
  real to_bytes`);
const NUMBERS = /^(int|float|bool)$/;

const isPositional = ({ flags }: Parameter): boolean => !(flags & (ParameterFlag.Rest | PyParameter.KeywordOnly));

const CALLS: CallRules = {
  isWhole(x, callee, call) {
    // A keyword that names no field has a site of its own, and an implementation is not among its overloads.
    return callee.file.isOurs && callee.name !== '' && checksArity(x.ev, x.file, callee, call);
  },
  misnamed(x, callee, { signature, args }) {
    const parameters = parametersOf(signature);
    if (callee.flags & DeclFlag.Local || args.some(({ isSpread }) => isSpread)) return undefined;
    const keywords = args.flatMap(({ id }) => keywordOf(x, id) ?? []);
    const isNamed = (name: string) =>
      parameters.some(
        ({ flags, ...each }) =>
          flags & PyParameter.Keywords ||
          (each.name === name && !(flags & (ParameterFlag.Rest | PyParameter.PositionalOnly))),
      );
    const stray = keywords.find((name) => !isNamed(name));
    if (stray) return `${qualified(callee)} takes no keyword ${stray}`;
    const filled = parameters.slice(0, args.length - keywords.length);
    const rest = filled.findIndex(({ flags }) => flags & ParameterFlag.Rest && !(flags & PyParameter.Keywords));
    const fixed = rest < 0 ? filled : filled.slice(0, rest);
    const named = fixed.find(({ flags }) => flags & PyParameter.KeywordOnly);
    if (named) return `${qualified(callee)} takes ${named.name} only as a keyword`;
    const twice = fixed.find(
      ({ name, flags }) => keywords.includes(name) && !(flags & (PyParameter.PositionalOnly | ParameterFlag.Rest)),
    );
    return twice && `${qualified(callee)} gets ${twice.name} twice`;
  },
};

/** The built-in class that all cases of a type are, with all numbers as one; '' if there is none. */
function classOf(x: Inspection, type: Type): string {
  const [first = '', ...rest] = casesOf(x.ev, type).map((each) => builtinOf(x.ev, each).replace(NUMBERS, 'number'));
  return rest.every((each) => each === first) ? first : '';
}

function operandsFit(x: Inspection, sign: string, left: Type, right: Type): Holds {
  const [a, b] = [classOf(x, left), classOf(x, right)];
  if (!a || !b) return 'maybe';
  if (/^(\+|[<>]=?)$/.test(sign)) return unless(a !== b);
  if (sign === '+=') return unless(a !== b && a !== 'list');
  return unless(/^(-|\/\/?)=?$/.test(sign) && (a !== b || a === 'str' || a === 'bytes'));
}

function checkDemand(x: Inspection, demand: Demand): void {
  const { ev, file } = x;
  const { rule, value, other } = demand;
  if (rule === Rule.Value) {
    // A variable with no annotation takes whatever it is given, and a setter or a descriptor may take more than is read.
    const isLoose = ({ decl }: { decl: Decl }) =>
      decl.flags & DeclFlag.Inferred || decl.params.length > 0 || !decl.file.isOurs;
    if (!ev.bind(file, other).targets.some(isLoose)) x.expect(demand, rule, value, ev.type(file, other));
    return;
  }
  const type = x.typeOf(value);
  if (rule === Rule.Count) {
    if (type.kind === 'tuple' && file.facts.op(value) !== 'operator')
      x.count(demand, 'values', x.parts(other).length, type.parts.length);
    return;
  }
  if (rule === Rule.Index && builtinOf(ev, type) === 'dict' && type.kind === 'named') {
    const isAnnotated = ev.bind(file, value).targets.some(({ decl }) => !(decl.flags & DeclFlag.Inferred));
    return isAnnotated && other ? x.expect(demand, rule, other, type.args[0]!) : undefined;
  }
  if (rule === Rule.Items || rule === Rule.Index)
    return x.compare(demand, rule, unless(classOf(x, type) === 'number'), type, 'a collection');
  x.operands(demand, operandsFit(x, rule, type, x.typeOf(other)), type, x.typeOf(other));
}

function checkInstance(x: Inspection, site: Site): void {
  const { ev, file } = x;
  const call = file.facts.expr(site.expr);
  // `cls()` makes whichever subclass it is called on.
  const callee = call.op === 'call' && !(site.flags & EdgeFlag.Implicit) ? ev.type(file, call.callee) : undefined;
  const type = callee?.kind === 'static' ? instanceOf(ev, callee) : undefined;
  if (type?.kind !== 'named' || !isNominal(ev, type) || type.decl.name !== site.name) return;
  const order = resolutionOrder(ev, type);
  if (
    !order.some((each) => isModelled(each, 'ABC') || (each.kind === 'named' && each.decl.flags & PyFlag.AbstractBase))
  )
    return;
  const isOpen = (decl: Decl) => decl.flags & DeclFlag.Abstract && membersIn(ev, order, decl.name)[0]!.decl === decl;
  x.cover(
    site,
    'instance',
    membersIn(ev, order)
      .map(({ decl }) => decl)
      .filter(isOpen),
    [],
  );
}

function checkSite(x: Inspection, site: Site): void {
  if (site.flags & EdgeFlag.Tentative) return;
  checkCall(x, site, CALLS);
  checkInstance(x, site);
  checkBuiltinMember(x, site, (type, name) => {
    const own = classOf(x, type);
    return (
      (own === 'number' && !OF_NUMBERS.has(name) && !isDunder(name)) ||
      `${own}.${name}` === 'str.decode' ||
      `${own}.${name}` === 'bytes.encode'
    );
  });
}

/** An annotated method has to take the calls, and give the result, that the one it overrides promises. */
function checkOverride(x: Inspection, decl: Decl): void {
  const { ev } = x;
  const isPlain = ({ kind, flags, file, parent, name }: Decl) =>
    kind === 'method' &&
    file.isOurs &&
    !(flags & (PyFlag.Decorated | DeclFlag.Inferred)) &&
    ev.view.child(parent!, name).length === 1;
  if (!isPlain(decl) || decl.name.startsWith('__')) return;
  const [inherited] = classMember(ev, selfType(ev, decl.parent!), decl.name, 1).targets;
  if (!inherited || !isPlain(inherited.decl)) return;
  const [ours, theirs] = [decl, inherited.decl].map((each) =>
    each.file.parametersOf(each).filter(({ flags }) => !(flags & ParameterFlag.Receiver)),
  ) as [Parameter[], Parameter[]];
  const [own, wanted] = [ours.filter(isPositional), theirs.filter(isPositional)];
  const isFixed = ![...ours, ...theirs].some(({ flags }) => flags & ParameterFlag.Rest);
  const miscounts =
    isFixed &&
    (own.length < wanted.length || own.slice(wanted.length).some(({ flags }) => !(flags & ParameterFlag.Optional)));
  const rejects = (each: Parameter, at: number) =>
    own[at] && x.fits(ev.type(inherited.decl.file, each.type), ev.type(x.file, own[at].type)) === 'no';
  const [found, expected] = [decl, inherited.decl].map((each) => spellMember(x, { decl: each, env: NO_ENV }));
  x.note(nameRange(decl), {
    rule: 'overrides',
    holds: unless(
      miscounts || wanted.some(rejects) || x.fits(declaredType(ev, decl), declaredType(ev, inherited.decl)) === 'no',
    ),
    cause: 'type',
    message: `${qualified(decl)} does not match ${qualified(inherited.decl)}: expected ${expected}, found ${found}`,
    expected,
    found,
    about: [decl, inherited.decl],
  });
}

/** The implementation of an overloaded function has to take the arguments that each overload names. */
function checkOverload(x: Inspection, decl: Decl): void {
  const { ev, file } = x;
  const isOverload = ({ annotations }: Decl) => annotations.some(({ name }) => name.split('.').at(-1) === 'overload');
  const implementation =
    isOverload(decl) &&
    ev.view.child(decl.parent!, decl.name).find((each) => each.start > decl.start && !isOverload(each));
  const taken = implementation ? file.parametersOf(implementation) : [];
  if (!implementation || taken.some(({ flags }) => flags & ParameterFlag.Rest)) return;
  const isNamed = ({ name, flags }: Parameter) =>
    !(flags & (ParameterFlag.Rest | ParameterFlag.Receiver | PyParameter.PositionalOnly)) && !name.startsWith('__');
  for (const { name, type } of file.parametersOf(decl).filter(isNamed)) {
    const own = taken.find((each) => each.name === name);
    if (own && x.fits(ev.type(file, type), ev.type(file, own.type)) !== 'no') continue;
    const message = `the implementation of ${qualified(decl)} does not take the ${name} of this overload`;
    x.note(nameRange(decl), {
      rule: `passes ${name}`,
      holds: 'no',
      cause: own ? 'type' : 'argument',
      message,
      about: [decl],
    });
  }
}

function spell(type: Type, inner: readonly string[]): string | undefined {
  if (type === NEVER) return 'None';
  if (type.kind === 'primitive')
    return type.name === 'string'
      ? type.value
        ? JSON.stringify(type.value)
        : 'str'
      : type.name === 'bool'
        ? 'bool'
        : '?';
  const name = type.kind === 'tuple' ? 'tuple' : type.kind === 'named' && type.decl.name;
  return name && inner.length > 0 ? `${name}[${inner.join(', ')}]` : undefined;
}

export const checks: Checks = {
  ...CHECKS,
  typeOf,
  fits: assignable,
  spell,
  exempt: (lines) =>
    new Set(lines.flatMap((line, index) => (/#\s*(type|pyright|ty):\s*ignore/.test(line) ? index : []))),
  demand: checkDemand,
  site: checkSite,
  declaration(x, decl) {
    checkOverride(x, decl);
    checkOverload(x, decl);
  },
};
