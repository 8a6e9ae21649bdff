// Whether a value suits a parameter or an extension's receiver. Whether it can be null is not looked at.
import type { Decl } from '../../graph/source-file.ts';
import { NO_EXPR } from '../../model/expr.ts';
import { KotlinFlag, LITERAL, STAR } from '../../../workers/languages/kotlin/terms.ts';
import { declaredType } from '../../resolve/evaluator/declarations.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { substitute } from '../../resolve/evaluator/generics.ts';
import { isPrimitive, NEVER, UNKNOWN, type DeclaredType, type Type } from '../../resolve/evaluator/types.ts';
import { Verdict } from '../../resolve/kit/fit.ts';
import { isSubtype } from '../java/conversions.ts';
import { asInstanceOf, boxed, builtinName, erase, isOpaque, itemOf, lineage, unboxed } from '../java/forms.ts';
import { allParameters, classOf, isFunctionType, isKotlin, shapeOf, valueOf } from './forms.ts';

const takesAnything = (type: Type): boolean => builtinName(type) === 'Object' || isPrimitive(type, STAR);

/** Judges the arguments of one candidate, whose `open` type parameters may be anything within their bounds. */
export class Fitting {
  /** What an invariant argument, as of a `Column<T>`, has fixed. */
  private fixed: Map<Decl, Type> | undefined;

  constructor(
    private readonly ev: Evaluator,
    private readonly open: readonly Decl[] = [],
  ) {}

  isOpen(type: Type): type is Type & { kind: 'parameter' } {
    return type.kind === 'parameter' && this.open.includes(type.decl);
  }

  fits(from: Type, to: Type): number {
    if (from === to && from !== UNKNOWN) return Verdict.Yes;
    return this.ev.memo.nested(() => this.judge(valueOf(this.ev, from), to));
  }

  private withinBound(from: Type, { type, parent }: Decl, to: Type & { kind: 'parameter' }): number {
    if (type === NO_EXPR) return Verdict.Yes;
    const anything = this.ev.types.primitive(STAR);
    return this.fits(
      from,
      substitute(this.ev, declaredType(this.ev, to.decl), new Map(parent!.generics.map((each) => [each, anything]))),
    );
  }

  private judge(value: Type, to: Type): number {
    const { ev } = this;
    if (takesAnything(to) || value === NEVER || isPrimitive(value, 'null')) return Verdict.Yes;
    if (this.isOpen(to)) {
      const fixed = this.fixed?.get(to.decl);
      return fixed ? new Fitting(ev).fits(value, fixed) : this.withinBound(value, to.decl, to);
    }
    if (value === UNKNOWN || to === UNKNOWN) return Verdict.Maybe;
    if (to.kind === 'union') return Math.max(...to.parts.map((part) => this.fits(value, part)));
    if (to.kind === 'intersection') return Math.min(...to.parts.map((part) => this.fits(value, part)));
    if (value.kind === 'union') return Math.max(...value.parts.map((part) => this.fits(part, to)));
    if (value.kind === 'parameter' && value.decl.type !== NO_EXPR) return this.fits(declaredType(ev, value.decl), to);
    if (to.kind === 'parameter') return to.decl.file.isOurs && isKotlin(to.decl) ? Verdict.No : Verdict.Maybe;
    if (value.kind === 'intersection') return Math.max(...value.parts.map((part) => this.fits(part, to)));
    if (
      value.kind === 'primitive' &&
      value.value === LITERAL &&
      value.name === 'int' &&
      /^(long|short|byte)$/.test(unboxed(to) ?? '')
    )
      return Verdict.Yes;
    if (isPrimitive(to, 'void', 'never', 'null')) return Verdict.No;
    return this.asClass(classOf(ev, value), boxed(ev, to));
  }

  private asClass(from: Type, to: Type): number {
    const { ev } = this;
    const [item, wanted] = [itemOf(from), itemOf(to)];
    if (item && wanted) return this.fits(item, wanted);
    const given =
      to.kind === 'named' && (isFunctionType(to) || isFunctionType(from)) ? this.asFunction(from, to) : undefined;
    if (given !== undefined) return given;
    const instance = to.kind === 'named' && asInstanceOf(ev, from, to.decl);
    if (instance)
      return Math.min(
        Verdict.Yes,
        ...to.args.map((arg, at) => this.argument(instance.args[at] ?? UNKNOWN, arg, to.decl.generics[at]!, to.decl)),
      );
    if (isFunctionType(from) && isOpaque(to)) return Verdict.Maybe;
    return isSubtype(ev, erase(ev, from), erase(ev, to));
  }

  private asFunction(from: Type, to: DeclaredType): number | undefined {
    const { ev } = this;
    const own = lineage(ev, from).find(isFunctionType);
    const [given, wanted] = [own && shapeOf(ev, own), shapeOf(ev, to)];
    if (!given || !wanted) return undefined;
    const [ours, theirs] = [allParameters(given), allParameters(wanted)];
    if (ours.length !== theirs.length) return Verdict.No;
    const taken = theirs.map((each, at) => (each.generic ? Verdict.Yes : new Fitting(ev).fits(each, ours[at]!)));
    return Math.min(
      isPrimitive(wanted.result, 'void') ? Verdict.Yes : this.fits(given.result, wanted.result),
      ...taken,
    );
  }

  /** `out` and `in` where a type is used are not kept, so an argument that fits only the other way round may fit. */
  private argument(from: Type, to: Type, parameter: Decl, owner: Decl): number {
    // A nested class has the type parameters of the class around it here, and cannot use them.
    if (parameter.parent !== owner) return Verdict.Yes;
    const isOut = isKotlin(parameter)
      ? parameter.flags & KotlinFlag.Covariant
      : /^(Iterable|Collection|List|Set)$/.test(parameter.parent!.name);
    const isIn = isKotlin(parameter)
      ? parameter.flags & KotlinFlag.Contravariant
      : parameter.parent!.name.startsWith('Compara');
    const forward = this.fits(from, to);
    if (
      this.isOpen(to) &&
      isKotlin(parameter) &&
      !isOut &&
      !isIn &&
      from !== UNKNOWN &&
      !takesAnything(from) &&
      !this.fixed?.has(to.decl)
    )
      (this.fixed ??= new Map()).set(to.decl, from);
    if (forward !== Verdict.No || isOut) return forward;
    const backward = new Fitting(this.ev).fits(this.isOpen(to) ? (this.fixed?.get(to.decl) ?? UNKNOWN) : to, from);
    return isIn ? backward : takesAnything(from) ? Verdict.No : Math.min(backward, Verdict.Maybe);
  }
}
