// What Go's templates make of its values.
import { is } from '../../frameworks/kit/known.ts';
import type { Decl } from '../../graph/source-file.ts';
import { NO_EXPR } from '../../model/expr.ts';
import { Space } from '../../model/kinds.ts';
import { Rendering } from '../../model/template.ts';
import { Form, NIL } from '../../../workers/languages/go/terms.ts';
import { LOCAL, typed, withType, type Binding } from '../../resolve/evaluator/binding.ts';
import { typeOfBinding } from '../../resolve/evaluator/declarations.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { isPrimitive, type Type } from '../../resolve/evaluator/types.ts';
import { calledIfMethod, Templates } from '../../resolve/kit/templates.ts';
import { isForm, isInterface, underlying } from './forms.ts';
import { elementOf } from './operators.ts';
import { select } from './selectors.ts';

/** A function of the repository's own may do anything with the data. */
function renders(ev: Evaluator, rendering: Decl): boolean {
  const callee = Rendering.callee.of(rendering);
  if (callee === NO_EXPR) return true;
  const [target] = ev.bind(rendering.file, callee).targets;
  const type = ev.type(rendering.file, callee);
  const owner = target
    ? target.decl.file.origin === 'dependency' && ev.language.symbols.packageOf(target.decl)
    : type.kind === 'external' && type.package;
  return !!owner && is('templatePackages', owner);
}

function member(ev: Evaluator, type: Type, name: string): Binding | undefined {
  if (isPrimitive(type, NIL)) return undefined;
  const found = select(ev, undefined, type, name, Space.Value);
  if (found.targets.length === 0) {
    const core = underlying(ev, type);
    // What an interface holds may have any member.
    return isForm(core, Form.Map)
      ? typed(elementOf(ev, core))
      : isInterface(core) || core.kind === 'primitive'
        ? LOCAL
        : found;
  }
  return withType(found, () => {
    const result = typeOfBinding(ev, calledIfMethod(ev, found));
    return result.kind === 'tuple' ? result.parts[0]! : result;
  });
}

export const templates = new Templates({
  renders,
  member,
  item: (ev, list) => (isPrimitive(list, NIL) ? list : elementOf(ev, list)),
});
