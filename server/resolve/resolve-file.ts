// Binds every site of one file, and finds the relations that its declarations stand in.
import { ownId, type Decl, type SourceFile } from '../graph/source-file.ts';
import { messageOf } from '../model/errors.ts';
import type { DeclId, ExprId } from '../model/expr.ts';
import type { Site } from '../model/facts.ts';
import { compareText } from '../model/hash.ts';
import { packageId } from '../model/ids.ts';
import { EdgeFlag, isFailure, isTypeKind, type EdgeKind, type Outcome } from '../model/kinds.ts';
import { encodeResolution, NO_ROUTE, Resolution, type Link, type Problem, type Unmet } from '../model/resolution.ts';
import type { Task } from '../model/task.ts';
import type { Binding, Target } from './binding.ts';
import type { Evaluator } from './evaluator.ts';
import { apparent } from './generics.ts';
import { shared, TOO_COMPLEX } from './memo.ts';
import { overridesOf } from './overrides.ts';
import type { Relation } from './rules.ts';
import { alternatives } from './types.ts';

const SITES_PER_STEP = 256;

/** The id that edges to a declaration carry; undefined for a built-in or a local. */
const targetId = shared(undefined, (ev: Evaluator, decl: Decl): string | undefined => {
  const home = (decl.key === '' ? ev.rules.generatedFrom?.(decl) : ev.rules.canonical?.(ev, decl)) ?? decl;
  if (!home.file.isBuiltin) return home.key === '' ? undefined : ownId(home);
  const name = ev.rules.packageOf?.(home);
  return name === undefined ? undefined : packageId(name);
});

/** A worker cannot tell `namespace.f` from `value.field`, or a call from a construction. The target can. */
function edgeKind(site: Site, { kind }: Decl): EdgeKind {
  if (site.kind === 'calls') return kind === 'class' || kind === 'struct' ? 'instantiates' : 'calls';
  if (site.kind === 'instantiates') return kind === 'constructor' ? 'calls' : site.kind;
  if (site.kind !== 'accesses-property' && site.kind !== 'references') return site.kind;
  if (kind === 'field' || kind === 'enum-member' || site.flags & EdgeFlag.Key) return 'accesses-property';
  return isTypeKind(kind) && kind !== 'class' && kind !== 'enum' ? 'uses-type' : 'references';
}

class FileResolver {
  private readonly ev: Evaluator;
  private readonly file: SourceFile;
  private readonly links: Link[] = [];
  private readonly outcomes: Outcome[] = [];
  private readonly unboundNames = new Set<string>();
  private readonly merges: [DeclId, string][] = [];
  private readonly containers: [DeclId, string][] = [];
  private readonly unmet: Unmet[] = [];
  private readonly packageImports: [number, Site, readonly Target[]][] = [];
  private readonly usedFiles = new Set<SourceFile>();
  private readonly related = new Set<string>();

  constructor(ev: Evaluator, file: SourceFile) {
    this.ev = ev;
    this.file = file;
  }

  *run(): Task<Resolution> {
    const { ev, file, links, outcomes, unboundNames, merges, containers, unmet } = this;
    for (let index = 0; index < file.facts.siteCount; index++) {
      const site = file.facts.site(index);
      const outcome = this.attempt(() => this.link(index, site, ev.bind(file, site.expr))) ?? 'too complex';
      outcomes.push(outcome);
      if (isFailure(outcome)) unboundNames.add(site.name);
      if (index % SITES_PER_STEP === SITES_PER_STEP - 1) yield;
    }
    for (const decl of file.decls) {
      if (decl.key !== '' && decl.parent) this.attempt(() => this.place(decl));
      if (decl.index % SITES_PER_STEP === SITES_PER_STEP - 1) yield;
    }
    this.attempt(() => {
      for (const relation of ev.rules.relations?.(ev, file) ?? []) this.relate(relation);
    });
    for (const [index, site, modules] of this.packageImports)
      this.attempt(() => this.linkPackage(index, site, modules));
    // Sites in order, then the relations.
    if (this.packageImports.length > 0)
      links.sort((a, b) => (a.at < 0 || b.at < 0 ? +(a.at < 0) - +(b.at < 0) : a.at - b.at));
    const recording = ev.memo.endFile();
    const { dependencies } = recording;
    const problems = distinctProblems(recording.problems);
    return new Resolution(
      encodeResolution({ outcomes, links, merges, containers, unboundNames, dependencies, problems, unmet }),
    );
  }

  /** One site that cannot be evaluated must not cost the rest of the repository. */
  private attempt<T>(work: () => T): T | undefined {
    try {
      return work();
    } catch (error) {
      if (error !== TOO_COMPLEX) this.ev.view.report(this.file.path, `internal error: ${messageOf(error)}`);
      return undefined;
    }
  }

  private link(at: number, site: Site, binding: Binding): Outcome {
    const { ev, links } = this;
    if (binding.isPackage && binding.targets.length > 1) {
      this.packageImports.push([at, site, binding.targets]);
      return 'bound';
    }
    const first = links.length;
    const seen = binding.targets.length > 1 ? new Set<string>() : undefined;
    let outcome = binding.outcome ?? 'local';
    for (const { decl, route = NO_ROUTE, flags = 0 } of binding.targets) {
      const to = targetId(ev, decl);
      if (decl.file.isBuiltin && outcome !== 'bound') outcome = to === undefined ? 'builtin' : 'external';
      if (to === undefined || seen?.has(to)) continue;
      seen?.add(to);
      this.usedFiles.add(decl.file);
      if (!decl.file.isBuiltin) outcome = 'bound';
      const kind = ev.rules.edgeKind?.(site, decl) ?? edgeKind(site, decl);
      links.push({ at, from: '', to, kind, flags: site.flags | flags, route });
    }
    // A prototype and its definition may tie as overloads, and are one symbol all the same.
    if (links.length === first + 1 && binding.targets.length > 1) links[first]!.flags &= ~EdgeFlag.Ambiguous;
    if (binding.external && links.length === first) {
      links.push({
        at,
        from: '',
        to: packageId(binding.external.package),
        kind: site.kind,
        flags: site.flags,
        route: NO_ROUTE,
      });
    }
    if (outcome === 'receiver type unknown' && this.hasKnownReceiver(site.expr)) outcome = 'base type unknown';
    const mayBeAbsent =
      site.flags & EdgeFlag.Tentative || (site.flags & EdgeFlag.Key && outcome === 'member not found');
    return mayBeAbsent && isFailure(outcome) ? 'absent' : outcome;
  }

  /** An import of a package stands for the files of it that are used. If none is, it is there for the side effects of all. */
  private linkPackage(at: number, site: Site, modules: readonly Target[]): void {
    const used = modules.filter(({ decl }) => this.usedFiles.has(decl.file));
    this.link(at, site, { targets: used.length > 0 ? used : modules });
  }

  private hasKnownReceiver(id: ExprId): boolean {
    const expr = this.file.facts.expr(id);
    if (expr.op === 'call') return this.hasKnownReceiver(expr.callee);
    if (expr.op !== 'member') return false;
    const receivers = alternatives(apparent(this.ev, this.ev.type(this.file, expr.of)));
    return receivers.some((type) => type.kind === 'named' || type.kind === 'static');
  }

  /** Ties a declaration to the symbol that it declares, the type that it belongs to and what it overrides. */
  private place(decl: Decl): void {
    const { ev } = this;
    const home = ev.rules.canonical?.(ev, decl) ?? decl;
    if (!home.file.isBuiltin && (home.file !== decl.file || home.key !== decl.key))
      this.merges.push([decl.index, ownId(home)]);
    if (decl.qualifier !== '' || decl.parent!.kind === 'block') {
      const container = ev.rules.container?.(ev, decl);
      const id = container && !container.file.isBuiltin && targetId(ev, container);
      if (id) this.containers.push([decl.index, id]);
    }
    for (const relation of overridesOf(ev, decl)) this.relate(relation);
  }

  private relate({ at, from, kind, to }: Relation): void {
    const source = from && from !== at ? targetId(this.ev, from) : '';
    if (kind === 'lacks') {
      if (source) this.unmet.push([at.index, source, to.parent!.name, to.name]);
      return;
    }
    const target = targetId(this.ev, to);
    const key = `${at.key} ${source} ${kind} ${target}`;
    if (source === undefined || target === undefined || from?.file.isBuiltin || this.related.has(key)) return;
    if (target === (source || targetId(this.ev, at))) return;
    this.related.add(key);
    this.links.push({ at: ~at.index, from: source, to: target, kind, flags: EdgeFlag.Implicit, route: NO_ROUTE });
  }
}

function distinctProblems(problems: readonly Problem[]): Problem[] {
  const byText = new Map(problems.map((problem) => [`${problem.file}\0${problem.message}`, problem]));
  return [...byText].toSorted(([a], [b]) => compareText(a, b)).map(([, problem]) => problem);
}

export const resolveFile = (ev: Evaluator, file: SourceFile): Task<Resolution> => new FileResolver(ev, file).run();
