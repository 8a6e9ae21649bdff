// The operations that the extractor leaves for resolution to evaluate.
import type { SourceFile } from '../../graph/source-file.ts';
import { flatMap } from '../../model/collections.ts';
import type { ExprOf } from '../../model/expr.ts';
import { DeclFlag, Space } from '../../model/kinds.ts';
import { CONSTRUCTOR } from '../../../workers/languages/csharp/terms.ts';
import { bound, LOCAL, targetOf, typed, withType, type Binding } from '../../resolve/evaluator/binding.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { apparent } from '../../resolve/evaluator/generics.ts';
import { ancestorsOf, typeOfMember } from '../../resolve/kit/members.ts';
import { parameterAt, resultOf, signaturesOf } from '../../resolve/evaluator/signatures.ts';
import { UNKNOWN, type Type } from '../../resolve/evaluator/types.ts';
import { promoted } from './conversions.ts';
import { membersNamed } from './members.ts';
import { standard } from './namespaces.ts';
import { bindConversion, bindOperator, resultOfOperator } from './user-operators.ts';

type Operator = ExprOf<'operator'>;

export function itemOf(ev: Evaluator, list: Type): Type {
  const sequence = ancestorsOf(ev, apparent(ev, list)).find(
    (each) => each.kind === 'named' && each.decl.name === 'IEnumerable',
  );
  if (sequence?.kind === 'named') return sequence.args[0] ?? UNKNOWN;
  const [enumerate] = signaturesOf(ev, typeOfMember(ev, list, 'GetEnumerator'));
  return enumerate ? typeOfMember(ev, resultOf(ev, enumerate), 'Current') : UNKNOWN;
}

/** One variable of a deconstruction: of a tuple, through `Deconstruct`, or of a record. */
function partOf(ev: Evaluator, whole: Type, index: number): Type {
  const item = typeOfMember(ev, whole, `Item${index + 1}`);
  if (item !== UNKNOWN) return item;
  const [signature] = flatMap(['Deconstruct', CONSTRUCTOR], (name) => signaturesOf(ev, typeOfMember(ev, whole, name)));
  return signature ? parameterAt(ev, signature, index) : UNKNOWN;
}

const withoutValue = (ev: Evaluator, type: Type): Type =>
  type.kind === 'primitive' ? ev.types.primitive(type.name) : type;

function typeOf(ev: Evaluator, file: SourceFile, { name, args, text }: Operator): Type {
  const first = () => ev.type(file, args[0]!);
  switch (name) {
    case 'standard':
      return standard(ev, text, ev.typesOf(file, args));
    case 'item':
      return itemOf(ev, first());
    case 'part':
      return partOf(ev, first(), Number(text));
    case 'await':
      return typeOfMember(ev, first(), 'Result');
    case 'arithmetic': {
      const [overloaded] = ev.bind(file, args[2]!).targets;
      return overloaded ? resultOfOperator(ev, overloaded) : promoted(ev, first(), ev.type(file, args[1]!));
    }
    case 'variable':
      return withoutValue(ev, first());
    default:
      // The branches of a choice: the first that says anything.
      for (const id of args) {
        const type = ev.type(file, id);
        if (type !== UNKNOWN && type !== ev.types.primitive('null')) return withoutValue(ev, type);
      }
      return UNKNOWN;
  }
}

function qualifier(ev: Evaluator, file: SourceFile, { args: [id], text }: Operator): Binding {
  const binding = ev.bind(file, id!);
  const field = binding.targets[0]?.decl;
  const type = field?.kind === 'field' ? ev.type(file, id!) : UNKNOWN;
  if (type.kind !== 'named' || type.decl.name !== field!.name) return binding;
  const next = membersNamed(ev, file, type, text, Space.Value | Space.Type).targets[0]?.decl;
  return next && (next.flags & DeclFlag.Static || next.space & Space.Type) ? bound([targetOf(type.decl)]) : binding;
}

export function operator(ev: Evaluator, file: SourceFile, expr: Operator): Binding {
  const [first = 0, second = 0] = expr.args;
  if (expr.name === 'qualifier') return qualifier(ev, file, expr);
  if (expr.name === 'overloaded') return bindOperator(ev, file, expr);
  if (expr.name === 'conversion') return bindConversion(ev, file, expr);
  if (expr.name === 'either') {
    const id = ev.bind(file, first).targets.length > 0 ? first : second;
    return withType(ev.bind(file, id), () => ev.type(file, id));
  }
  if (expr.name !== 'class-of') return withType(LOCAL, () => typeOf(ev, file, expr));
  const instance = ev.type(file, first);
  if (instance.kind !== 'named') return expr.text ? ev.bind(file, first) : typed(UNKNOWN);
  const targets = expr.text ? ev.bind(file, first).targets : [targetOf(instance.decl)];
  return bound(targets, () => ev.types.declared('static', instance.decl, instance.args));
}
