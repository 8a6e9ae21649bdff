// The templates that a file names, and the variables that it gives them.
import { is } from '../../../server/frameworks/kit/known.ts';
import { append } from '../../../server/model/collections.ts';
import { NO_EXPR, type ExprId } from '../../../server/model/expr.ts';
import { EdgeFlag, Space } from '../../../server/model/kinds.ts';
import { filterKey, Rendering } from '../../../server/model/template.ts';
import { MODULE, type Draft } from '../../facts/builder.ts';
import type { Node } from '../../syntax/tree.ts';
import { anyVariables, declareNotice, declareRendering, giveVariables } from '../../templates/renderings.ts';
import type { Context, Frame } from './context.ts';
import type { Decorator } from './decorators.ts';
import { Op, ViewField } from './terms.ts';

const TEMPLATE = /^[\w./-]+\.(html?|txt|xml|jinja2?|j2|djhtml|mjml|eml)$/;
/** The key of what a dictionary is given as a whole. */
const SPREAD = '**';
const MAX_SOURCES = 64;

/** What is known of a rendering until the file is read to its end. */
interface Pending {
  name: ExprId;
  decl: Draft;
  /** The class whose attribute it is. */
  view?: Frame;
  /** Dictionaries and keywords; undefined if it is not known to be given any. */
  contexts?: ExprId[];
}

export class Renderings {
  private readonly pending: Pending[] = [];
  /** What is put under which key, by the expression of the dictionary. */
  private readonly entries = new Map<ExprId, [string, ExprId][]>();
  /** What the functions that make a context return, by their class or by themselves. */
  private readonly made = new Map<Draft, ExprId[]>();

  constructor(private readonly x: Context) {}

  /** What a variable's value may have come from. */
  private sources(start: ExprId): ExprId[] {
    const all = new Set([start]);
    const found: ExprId[] = [];
    for (const id of all) {
      const expr = this.x.b.exprs[id]!;
      const inner = expr.op === 'same' ? [expr.of] : expr.op === 'union' ? expr.parts : undefined;
      const assigned = expr.op === 'operator' && expr.name === Op.Assigned ? [expr.args[1]!] : inner;
      if (!assigned || all.size > MAX_SOURCES) found.push(id);
      else for (const each of assigned) all.add(each);
    }
    return found;
  }

  /** A key that is no plain string stands for any. */
  put(dictionary: ExprId, key: string, value: ExprId): void {
    for (const each of this.sources(dictionary))
      if (each) append(this.entries, each, [key || SPREAD, key ? value : NO_EXPR]);
  }

  spread(dictionary: ExprId, other: ExprId): void {
    this.put(dictionary, SPREAD, other);
  }

  /** Any string that looks like a template's name renders it, with variables that are not known until a call says more. */
  string(content: Node, name: ExprId): void {
    const { b, tree, frame, parent } = this.x;
    if (!TEMPLATE.test(tree.text(content))) return;
    const view = frame.kind === 'class' && is('templateNames', parent.name) ? frame : undefined;
    this.pending.push({ name, view, decl: declareRendering(b, b.rangeOf(content), tree.text(content)) });
  }

  private fill(dictionary: ExprId, args: readonly ExprId[]): void {
    for (const id of args) {
      const arg = this.x.b.exprs[id]!;
      if (arg.op === 'named' && arg.name !== 'context') this.put(dictionary, arg.name, arg.of);
      else this.spread(dictionary, arg.op === 'named' || arg.op === 'spread' ? arg.of : id);
    }
  }

  call(name: string, callee: ExprId, args: readonly ExprId[], id: ExprId): void {
    const { b } = this.x;
    const called = b.exprs[callee]!;
    if (name === 'dict') this.fill(id, args);
    else if (name === 'update' && called.op === 'member') this.fill(called.of, args);
    else if (name === 'get_context_data')
      this.fill(
        id,
        args.filter((each) => b.exprs[each]!.op === 'named'),
      );
    if (this.pending.length === 0 || !is('renderers', name)) return;
    // `get_template("a.html").render(context)` names it in an earlier call.
    const loader = called.op === 'member' ? b.exprs[this.sources(called.of)[0] ?? NO_EXPR]! : undefined;
    const isLoaded = name === 'render' && loader?.op === 'call';
    const recent = this.pending.slice(-MAX_SOURCES);
    for (const [index, arg] of (isLoaded ? loader.args : args).entries()) {
      const written = b.exprs[arg]!;
      const names = this.sources(written.op === 'named' ? written.of : arg);
      const found = names.flatMap((each) => recent.findLast((pending) => pending.name === each) ?? []);
      if (found.length === 0) continue;
      const context = b.reserve();
      const rest = isLoaded ? args : args.slice(index + 1);
      this.entries.set(context, []);
      this.fill(
        context,
        rest.filter((each, at) => at === 0 || /^(named|spread)$/.test(b.exprs[each]!.op)),
      );
      for (const each of found) {
        Rendering.callee.set(each.decl, isLoaded ? loader.callee : callee);
        (each.contexts ??= []).push(context);
      }
      return;
    }
  }

  /** A function may be a filter or a tag, or make the context of a template. */
  function(decl: Draft, decorators: readonly Decorator[], returns: ExprId[]): void {
    const { b, tree, frame } = this.x;
    if (decl.name === 'get_context_data') this.made.set(frame.decl, returns);
    for (const { name, args, annotation } of decorators) {
      if (!is('templateFunctions', name)) continue;
      const isInclusion = TEMPLATE.test(annotation.argument);
      const given =
        tree.text(this.x.stringContent(this.x.keyword(args, 'name'))) || (!isInclusion && annotation.argument);
      const notice = declareNotice(b, decl, [filterKey(given || decl.name)], b.declaration(decl.index));
      Rendering.callee.set(notice, b.name(annotation.name.split('.')[0]!, MODULE, Space.Value));
      const included = isInclusion && this.pending.findLast(({ decl: { start } }) => start < tree.end(args));
      if (included) included.contexts = returns;
    }
  }

  /** A generic view that names no template has one by the name of its model. */
  view(frame: Frame, bases: readonly string[]): void {
    const { b } = this.x;
    const kind = /(Detail|List|Create|Update|Delete)View\b/.exec(bases.join(' '))?.[1];
    const model = kind && b.exprs[frame.variables.get('model')?.values[0] ?? NO_EXPR]!;
    if (!model || !('name' in model) || frame.variables.has('template_name')) return;
    const suffix = kind === 'Delete' ? 'confirm_delete' : /Create|Update/.test(kind) ? 'form' : kind.toLowerCase();
    const at = { start: frame.decl.nameStart, end: frame.decl.nameEnd };
    const decl = declareRendering(b, at, `${model.name.toLowerCase()}_${suffix}.html`, NO_EXPR, EdgeFlag.Implicit);
    this.pending.push({ name: NO_EXPR, decl, view: frame });
  }

  finish(): void {
    const { b } = this.x;
    for (const { decl, view, contexts } of this.pending) {
      const variables: [string, ExprId][] = [];
      const extra = view?.variables.get('extra_context')?.values ?? [];
      const all = new Set(
        (view ? [...(this.made.get(view.decl) ?? []), ...extra] : (contexts ?? [NO_EXPR])).flatMap((each) =>
          this.sources(each),
        ),
      );
      let isOpen = false;
      for (const each of all) {
        const expr = b.exprs[each]!;
        isOpen ||= expr.op === 'unknown' ? !this.entries.has(each) : !(expr.op === 'operator' && expr.text === 'dict');
        for (const [key, value] of this.entries.get(each) ?? []) {
          if (key !== SPREAD) variables.push([key, value]);
          else for (const source of this.sources(value)) all.add(source);
        }
      }
      giveVariables(b, decl, variables);
      if (view) ViewField.isView.set(decl, 'view');
      decl.type = view ? view.instance : isOpen ? anyVariables(b) : NO_EXPR;
    }
  }
}
