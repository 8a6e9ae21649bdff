// The predeclared names, and calls that are not calls of a declared function: built-ins and conversions.
import type { SourceFile } from '../../graph/source-file.ts';
import { words } from '../../model/collections.ts';
import type { ExprOf, ExprId } from '../../model/expr.ts';
import { BASIC_TYPES, Form } from '../../../workers/languages/go/terms.ts';
import { Space } from '../../model/kinds.ts';
import { typed, type Binding } from '../../resolve/evaluator/binding.ts';
import { bindDecls } from '../../resolve/evaluator/declarations.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { alternatives, UNKNOWN, type Type } from '../../resolve/evaluator/types.ts';
import { callResult } from '../../resolve/evaluator/calls.ts';
import { denoted } from '../../resolve/kit/members.ts';
import { FOREIGN, isForm, underlying } from './forms.ts';
import { isStandard, UNIVERSE_PATH } from './prelude.ts';

/** The type of a built-in function is a primitive whose value is the name. */
const FUNCTION = 'builtin';
const FUNCTIONS = words(`
  append cap clear close complex copy delete imag len make max min new panic print println real recover`);

export function universe(ev: Evaluator, name: string): Binding | undefined {
  if (FUNCTIONS.has(name)) return typed(ev.types.primitive(FUNCTION, name), 'builtin');
  const basic = name === 'any' || name === 'comparable' ? 'any' : BASIC_TYPES.get(name);
  if (basic) return typed(ev.types.primitive(basic), 'builtin');
  const file = name === 'error' ? ev.view.file(UNIVERSE_PATH) : undefined;
  return file && bindDecls(ev, ev.view.child(file.module, name), Space.Type);
}

function builtinResult(ev: Evaluator, file: SourceFile, name: string, { args }: ExprOf<'call'>): Type {
  const first = () => denoted(ev, ev.type(file, args[0] ?? 0));
  switch (name) {
    case 'new':
      return ev.types.applied(Form.Pointer, [first()]);
    case 'make':
    case 'append':
      return first();
    case 'min':
    case 'max':
      return ev.typesOf(file, args).find(({ kind }) => kind !== 'primitive') ?? first();
    default:
      return ev.types.primitive(name === 'recover' ? 'any' : 'int');
  }
}

/** The type that a call converts its argument to, if its callee is a type. */
export function conversionTarget(ev: Evaluator, file: SourceFile, call: ExprOf<'call'>): Type | undefined {
  const callee = ev.type(file, call.callee);
  if (callee.kind === 'parameter') return file.facts.expr(call.callee).op === 'declaration' ? callee : undefined;
  // No value of these types can be called.
  const isType = (type: Type) =>
    type.kind === 'static' || type.kind === 'primitive' || (type.kind === 'applied' && type.name !== FOREIGN);
  return alternatives(callee).every(isType) ? denoted(ev, callee) : undefined;
}

function mentionsRepository(ev: Evaluator, type: Type): boolean {
  if (type.kind === 'primitive' || type.kind === 'external') return false;
  const isContainer = type.kind === 'applied' || (type.kind === 'named' && !type.decl.file.isOurs);
  const parts = isContainer ? type.args : type.kind === 'tuple' ? type.parts : undefined;
  return !parts || ev.memo.nested(() => parts.some((each) => mentionsRepository(ev, each)));
}

/** A function of another module returns the repository's types only if it is generic and was given one. */
function mayReturnArgument(ev: Evaluator, file: SourceFile, call: ExprOf<'call'>): boolean {
  const callee = file.facts.expr(call.callee);
  const owner = callee.op === 'member' ? ev.type(file, callee.of) : undefined;
  if (owner?.kind !== 'external' || owner.name !== '' || isStandard(owner.package)) return false;
  return ev.typesOf(file, call.args).some((each) => mentionsRepository(ev, each));
}

export function result(ev: Evaluator, file: SourceFile, id: ExprId, call: ExprOf<'call'>): Type {
  const callee = ev.type(file, call.callee);
  if (callee.kind === 'function') return callResult(ev, file, id, call);
  if (callee.kind === 'primitive' && callee.name === FUNCTION) return builtinResult(ev, file, callee.value, call);
  if (isForm(callee, FOREIGN)) return UNKNOWN;
  const target = conversionTarget(ev, file, call);
  if (target) return target;
  const core = underlying(ev, callee);
  if (core.kind !== 'external') return callResult(ev, file, id, call);
  return mayReturnArgument(ev, file, call) ? UNKNOWN : core;
}
