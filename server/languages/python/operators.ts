// Evaluates the operators that the extractor emits. `Op` says what each one's operands are.
import type { SourceFile } from '../../graph/source-file.ts';
import { NO_EXPR, type ExprOf } from '../../model/expr.ts';
import { Form, Op } from '../../../workers/languages/python/terms.ts';
import { LOCAL, typed, type Binding } from '../../resolve/evaluator/binding.ts';
import { typeOfBinding } from '../../resolve/evaluator/declarations.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { UNKNOWN, type Type } from '../../resolve/evaluator/types.ts';
import { asStandard, inheritedFields, instanceOf, mapCases, overriddenParameter } from './classes.ts';
import { bindFixture } from './fixtures.ts';
import { dictionaryKey, keyword } from './keys.ts';
import { topPackage } from './modules.ts';
import { assigned, excluded, narrowed, tagged } from './narrowing.ts';
import {
  awaited,
  combined,
  entered,
  fieldTypes,
  indexed,
  iterated,
  sliced,
  specialMethods,
  unpacked,
} from './protocols.ts';
import { describedModel, lookedUp, namedModel, queriedRows, relatedModel } from './queries.ts';
import { importedName } from './scopes.ts';
import { standard } from './standard.ts';
import { packed } from './variadics.ts';

function subscripted(ev: Evaluator, [type = UNKNOWN, ...subscripts]: readonly Type[], text: string): Type {
  const [key] = subscripts;
  const field = key?.kind === 'primitive' && key.name === 'string' ? dictionaryKey(ev, type, key.value) : LOCAL;
  if (field.targets.length > 0) return typeOfBinding(ev, field);
  return indexed(ev, type, subscripts, text === '' ? undefined : Number(text));
}

function valueOf(ev: Evaluator, file: SourceFile, { name, args, text }: ExprOf<'operator'>): Type {
  const types = ev.typesOf(file, args);
  const [first = UNKNOWN, second = UNKNOWN] = types;
  switch (name) {
    case Op.Instance:
      return instanceOf(ev, first);
    case Op.Standard:
      return standard(ev, text, types);
    case Op.Index:
      return subscripted(ev, types, text);
    case Op.Slice:
      return sliced(ev, first);
    case Op.Either:
      return first === UNKNOWN ? second : first;
    case Op.Pack:
      return packed(ev, first, types.slice(1));
    case Op.Held:
      return first.kind === 'named' ? first : second;
    case Op.Described:
      return describedModel(ev, types);
    case Op.Binary:
      return combined(ev, first, second, text);
    case Op.Iterate:
      return iterated(ev, first, text === 'async');
    case Op.Enter:
      return entered(ev, first, text === 'async');
    case Op.Await:
      return awaited(ev, first);
    case Op.Sent:
      return (asStandard(ev, first, 'Generator') ?? asStandard(ev, first, 'AsyncGenerator'))?.args[1] ?? UNKNOWN;
    case Op.Overridden:
      return first.kind === 'function' ? overriddenParameter(ev, first.decl, text) : UNKNOWN;
    case Op.Unpack:
      return unpacked(ev, first, Number(text));
    case Op.Positional:
      return mapCases(ev, first, (each) => fieldTypes(ev, each)?.[Number(text)] ?? UNKNOWN);
    case Op.Narrow:
      return narrowed(ev, first, instanceOf(ev, second));
    case Op.Exclude:
      return excluded(ev, first, instanceOf(ev, second));
    case Op.Tagged:
    case Op.Untagged:
      return tagged(ev, first, (file.facts.expr(args[1]!) as ExprOf<'named'>).name, second, name === Op.Tagged);
    case Op.Guard:
      return second.kind === 'applied' && second.name === Form.Guard ? second.args[0]! : first;
    case Op.Assigned:
      return assigned(ev, first, second);
    default:
      return UNKNOWN;
  }
}

export function operator(ev: Evaluator, file: SourceFile, expr: ExprOf<'operator'>): Binding {
  const { text } = expr;
  const [first = NO_EXPR, second = NO_EXPR] = expr.args;
  switch (expr.name) {
    case Op.Imported:
      return importedName(ev, file, first, text);
    case Op.TopPackage:
      return topPackage(ev, file, text);
    case Op.Key:
      return dictionaryKey(ev, ev.type(file, first), text);
    case Op.Keyword:
      return keyword(ev, file, first, second, text);
    case Op.Rows:
      return typed(queriedRows(ev, file, expr.args));
    case Op.Related:
      return typed(relatedModel(ev, file, expr.args));
    case Op.Lookup:
      return lookedUp(ev, ev.type(file, first), text);
    case Op.Model:
      return namedModel(ev, file, first, text);
    case Op.Special:
      return specialMethods(ev, ev.type(file, first), text.split(' '));
    case Op.Fixture:
      return bindFixture(ev, ev.bind(file, first).targets[0]!.decl, text);
    case Op.Inherited:
      return inheritedFields(ev, ev.type(file, first), text);
    default:
      return typed(valueOf(ev, file, expr));
  }
}
