// The methods that Rails gives by convention: columns, queries, mailers, jobs, helpers and fixtures.
import { Form, Key, lastName, RbField, RbFlag, Side } from '../../../workers/languages/ruby/terms.ts';
import { camelize, singularize, underscore } from '../../frameworks/kit/inflections.ts';
import type { Decl } from '../../graph/source-file.ts';
import { flatMap, words } from '../../model/collections.ts';
import { EdgeFlag } from '../../model/kinds.ts';
import { shared } from '../../resolve/database/memo.ts';
import {
  bound,
  external,
  RECEIVER_UNKNOWN,
  targetOf,
  withFlags,
  withType,
  type Binding,
} from '../../resolve/evaluator/binding.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { argsOf, UNKNOWN, type Type } from '../../resolve/evaluator/types.ts';
import { ancestry, heirsOf, holderOf, isModule, pathIn, sideIn } from './ancestry.ts';
import { partsAt, written } from './constants.ts';
import { soleFor } from './groups.ts';
import { boundTo, definersOf, findMethod, firstIn, hasLibraries, methodAt, together } from './methods.ts';
import { casesOf, holderOfType, isForm, mapCases, typeOfHolder } from './values.ts';

const QUERYING =
  words(`all and annotate create_with distinct eager_load except excluding extending from group having includes
  in_order_of invert_where joins left_joins left_outer_joins limit load lock merge none not offset only or order preload
  readonly references reload reorder reselect reverse_order rewhere select strict_loading unscope unscoped where without`);
const FINDING = /^(find(_by\w*|_or_\w+|_sole_by|_signed)?|first_or_\w+|create(_or_find_by)?|new|build|sole)!?$/;
const PICKING = /^(first|second|third|last|take)!?$/;
/** What a column's name is given to make that of another method. */
const AFFIXED =
  /^(?:(?:saved_change_to_|will_save_change_to_)(\w+)\??|(\w+?)(?:[=?]|_(?:previously_)?changed\?|_was|_change|_before_last_save|_before_type_cast|_in_database))$/;

const inherits = (ev: Evaluator, holder: string, base: string): boolean =>
  ancestry(ev, holder).includes(base + sideIn(holder));

export const isModel = (ev: Evaluator, holder: string): boolean => inherits(ev, holder, 'ActiveRecord::Base');

/** The table of a model. A subclass has that of its base. */
const tableOf = shared(undefined, (ev: Evaluator, path: string): Decl | undefined => {
  const classes = ancestry(ev, path + Side.Instance)
    .map(pathIn)
    .filter((each) => partsAt(ev, each)[0]?.kind === 'class');
  const [chosen] = flatMap(classes, (each) =>
    ev.view.published(Key.tableName(lastName(each))).filter((note) => pathIn(holderOf(ev, note)) === each),
  );
  const usual = flatMap(classes.toReversed(), (each) => [
    underscore(written(each)).replaceAll('/', '_'),
    underscore(lastName(each)),
  ]);
  for (const name of chosen ? [RbField.path.of(chosen)] : usual) {
    const tables = ev.view.published(Key.table(name));
    if (tables.length > 0) return soleFor(ev, partsAt(ev, path)[0]!.file, tables).targets[0]?.decl;
  }
  return undefined;
});

function column(ev: Evaluator, path: string, name: string): Binding | undefined {
  const table = tableOf(ev, path);
  if (!table) return undefined;
  const [, before, after] = AFFIXED.exec(name) ?? [];
  const decls = ev.view.child(table, name);
  const found = decls.length > 0 || !(before ?? after) ? decls : ev.view.child(table, (before ?? after)!);
  return found.length > 0 ? boundTo(found) : undefined;
}

const implicitly = ({ targets }: Binding): Binding =>
  bound(targets.map((target) => withFlags(target, EdgeFlag.Implicit)));

/** `orders(:first)` gives a fixture. */
function fixture(ev: Evaluator, name: string): Binding | undefined {
  const path = camelize(singularize(name));
  const [home] = singularize(name) === name ? [] : partsAt(ev, path);
  if (!home || !isModel(ev, path + Side.Instance)) return undefined;
  return withType(implicitly(bound([targetOf(home)])), () => typeOfHolder(ev, path + Side.Instance));
}

/** For a name that none of a holder's ancestors declares. */
export function conventionalMethod(ev: Evaluator, holder: string, name: string): Binding | undefined {
  const path = pathIn(holder);
  if (!hasLibraries(ev, holder) && !name.startsWith('perform_')) return undefined;
  if (sideIn(holder) === Side.Instance)
    return isModel(ev, holder)
      ? column(ev, path, name)
      : inherits(ev, holder, 'ActiveSupport::TestCase')
        ? fixture(ev, name)
        : undefined;
  if (isModel(ev, holder)) return undefined;
  const isEnqueued = /^perform_(later|now|async|in|at|bulk|inline|sync)$/.test(name);
  const own = firstIn(ev, ancestry(ev, path + Side.Instance), isEnqueued ? 'perform' : name);
  if (!own || isEnqueued) return own && implicitly(own);
  // Another library's class may pass calls to an instance too.
  return inherits(ev, holder, 'ActionMailer::Base') || inherits(ev, holder, 'ActiveSupport::CurrentAttributes')
    ? own
    : RECEIVER_UNKNOWN;
}

const isHelper = (ev: Evaluator, holder: string): boolean =>
  sideIn(holder) === Side.Instance &&
  isModule(ev, pathIn(holder)) &&
  /(^|\/)app\/helpers\//.test(partsAt(ev, pathIn(holder))[0]!.file.path);

/** Helpers are mixed into one view, so each can call the others'. */
export function helperMethod(ev: Evaluator, holder: string, name: string): Binding | undefined {
  if (!isHelper(ev, holder)) return undefined;
  const definers = definersOf(ev, name);
  if (definers.size === 0) return undefined;
  const helpers = [...definers.keys()].filter(
    (each) =>
      isHelper(ev, each) || (isModule(ev, pathIn(each)) && heirsOf(ev, each).some((heir) => isHelper(ev, heir))),
  );
  const found = helpers.map((each) => definers.get(each)!.at(-1)!);
  // A controller may hand its views a method of the same name.
  const isContested = [...definers.keys()].some((each) => each.endsWith('Controller#'));
  return found.length > 0 && !isContested ? soleFor(ev, partsAt(ev, pathIn(holder))[0]!.file, found) : RECEIVER_UNKNOWN;
}

const classesOf = (ev: Evaluator, row: Type): string[] =>
  flatMap(casesOf(row), (each) => (each.kind === 'named' ? pathIn(holderOfType(ev, each)!) + Side.Class : []));

/** A query passes on to its model what it does not have itself. */
export function queryMethod(ev: Evaluator, row: Type, name: string): Binding {
  if (QUERYING.has(name) || (FINDING.test(name) && name !== 'new' && !name.startsWith('find_by_')))
    return external(ev.types.external('rails', name));
  return together(classesOf(ev, row).map((holder) => methodAt(ev, holder, name)));
}

/** What a model or a query is of; undefined for any other receiver. */
export function rowOf(ev: Evaluator, receiver: Type): Type | undefined {
  if (isForm(receiver, Form.Query)) return argsOf(receiver)[0];
  const holder = receiver.kind === 'static' ? holderOfType(ev, receiver)! : undefined;
  return holder && isModel(ev, holder) ? typeOfHolder(ev, pathIn(holder) + Side.Instance) : undefined;
}

export const queryOf = (ev: Evaluator, row: Type): Type => ev.types.applied(Form.Query, [row]);

/** The result of one of Rails's own methods. */
export function railsResult(ev: Evaluator, receiver: Type, name: string, args: readonly Type[]): Type | undefined {
  const row = rowOf(ev, receiver);
  if (row && QUERYING.has(name)) return queryOf(ev, row);
  if (row && PICKING.test(name)) return args.length === 0 ? row : ev.types.applied(Form.List, [row]);
  const isMany =
    (name === 'find' && args.length > 1) ||
    (/^(find|create!?|new|build)$/.test(name) && args.some((each) => isForm(each, Form.List)));
  if (row && FINDING.test(name)) return isMany || name === 'find_by_sql' ? ev.types.applied(Form.List, [row]) : row;
  const holder = holderOfType(ev, receiver);
  if (!holder) return undefined;
  if (receiver.kind === 'named') return /^(reload|lock!)$/.test(name) && isModel(ev, holder) ? receiver : undefined;
  const isConfigured =
    (name === 'with' && inherits(ev, holder, 'ActionMailer::Base')) ||
    (name === 'set' && inherits(ev, holder, 'ActiveJob::Base'));
  return isConfigured || (name === '[]' && /^ActiveRecord::(Migration|Schema)\.$/.test(holder)) ? receiver : undefined;
}

/** What a key sets or asks for in a call on a model, a query or a record. A method that is only read is no attribute. */
export function attribute(ev: Evaluator, receiver: Type, name: string): Binding {
  const record = mapCases(
    ev,
    receiver,
    (each) => rowOf(ev, each) ?? (each.kind === 'named' && isModel(ev, holderOfType(ev, each)!) ? each : UNKNOWN),
  );
  if (name.endsWith('=')) return findMethod(ev, record, name, true);
  return together(
    flatMap(classesOf(ev, record), (holder) => {
      const association = firstIn(ev, ancestry(ev, pathIn(holder) + Side.Instance), `${name}=`);
      const isStored = association?.targets.every(({ decl }) => decl.flags & RbFlag.Stored);
      return column(ev, pathIn(holder), name) ?? (isStored ? association! : []);
    }),
  );
}
