// What Django's and Jinja's templates make of Python's values.
import { is } from '../../frameworks/kit/known.ts';
import type { Decl, SourceFile } from '../../graph/source-file.ts';
import { NO_EXPR, type ExprOf } from '../../model/expr.ts';
import { EdgeFlag } from '../../model/kinds.ts';
import { filterKey, Rendering, TemplateOp } from '../../model/template.ts';
import { ViewField } from '../../../workers/languages/python/terms.ts';
import { bound, LOCAL, typed, withFlags, withType, type Binding } from '../../resolve/evaluator/binding.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { NEVER, UNKNOWN, type Type } from '../../resolve/evaluator/types.ts';
import { findMember, typeOfMember } from '../../resolve/kit/members.ts';
import { calledIfMethod, declaredAt, nearestTo, oneOf, Templates } from '../../resolve/kit/templates.ts';
import { asStandard, instanceOf, resolutionOrder } from './classes.ts';
import { dictionaryKey } from './keys.ts';
import { iterated } from './protocols.ts';
import { rowsOf } from './queries.ts';
import { calledLibrary, libraryNameOf, standard } from './standard.ts';

/** Whether a name, or what it holds, is of a package that has templates. */
function isOfEngine(ev: Evaluator, notice: Decl): boolean {
  const [{ file }, callee] = [notice, Rendering.callee.of(notice)];
  const library = calledLibrary(ev, file, callee) ?? libraryNameOf(ev.type(file, callee));
  return is('templatePackages', library?.package ?? '');
}

/** What Django's generic views give to their templates. */
function viewVariable(ev: Evaluator, view: Type, name: string): Type {
  const bases = resolutionOrder(ev, view).map((each) => libraryNameOf(each));
  const kinds = bases.map((each) => (each?.package === 'django' ? each.name : '')).join(' ');
  if (!/View\b/.test(kinds)) return UNKNOWN;
  if (name === 'view') return view;
  if (name === 'form') return instanceOf(ev, typeOfMember(ev, view, 'form_class'));
  const stated = instanceOf(ev, typeOfMember(ev, view, 'model'));
  const model = stated.kind === 'named' ? stated : rowsOf(ev, typeOfMember(ev, view, 'queryset'));
  if (model?.kind !== 'named') return UNKNOWN;
  const given = typeOfMember(ev, view, 'context_object_name');
  const suffix = /ListView|ArchiveView|MultipleObject/.test(kinds) ? '_list' : '';
  if (!suffix && !/(Detail|Update|Delete|Create)View|SingleObject/.test(kinds)) return UNKNOWN;
  const own =
    given.kind === 'primitive' && given.name === 'string' ? given.value : model.decl.name.toLowerCase() + suffix;
  if (name !== own && name !== `object${suffix}` && !(suffix && name === 'page_obj')) return UNKNOWN;
  return suffix ? standard(ev, 'list', [model]) : model;
}

function member(ev: Evaluator, type: Type, name: string, isCalled: boolean): Binding {
  if (asStandard(ev, type, 'TypedDict')) return dictionaryKey(ev, type, name);
  const found = findMember(ev, type, name);
  // A key comes before an attribute, and may hold anything.
  if (found.targets.length === 0 && findMember(ev, type, '__getitem__').targets.length > 0) return LOCAL;
  return isCalled ? found : calledIfMethod(ev, found);
}

function filter(ev: Evaluator, file: SourceFile, { name, args, text }: ExprOf<'operator'>): Binding {
  if (name !== TemplateOp.Filter) return LOCAL;
  const notices = nearestTo(
    file,
    ev.view.published(filterKey(text)).filter((each) => isOfEngine(ev, each)),
  );
  if (notices.length > 0) {
    const found = oneOf(notices.map((each) => declaredAt(each.file, each.type)));
    const spelled = found.targets.map((each) => withFlags(each, each.decl.name === text ? 0 : EdgeFlag.Implicit));
    const result = () => (notices.length === 1 ? ev.type(notices[0]!.file, found.targets[0]!.decl.type) : UNKNOWN);
    return withType(bound(spelled), result);
  }
  const value = ev.type(file, args[0] ?? NO_EXPR);
  if (/^(first|last|random)$/.test(text)) return typed(iterated(ev, value));
  return /^(dictsort(reversed)?|sort|reverse|list|unique|(select|reject)(attr)?)$/.test(text) ? typed(value) : LOCAL;
}

export const templates = new Templates({
  renders: (ev, rendering) => Rendering.callee.of(rendering) === NO_EXPR || isOfEngine(ev, rendering),
  variable: (ev, rendering, name) => {
    if (ViewField.isView.of(rendering)) return viewVariable(ev, ev.type(rendering.file, rendering.type), name);
    return rendering.type === NO_EXPR ? NEVER : UNKNOWN;
  },
  member,
  item: (ev, list) => iterated(ev, list),
  other: filter,
});
