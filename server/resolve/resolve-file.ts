// Binds every site of one file, and finds the relations that its declarations stand in.
import { ownId, type Decl, type SourceFile } from '../graph/source-file.ts';
import { messageOf } from '../model/errors.ts';
import type { ExprOf } from '../model/expr.ts';
import type { Site } from '../model/facts.ts';
import { compareText } from '../model/hash.ts';
import { packageId } from '../model/ids.ts';
import { EdgeFlag, isFailure, type Outcome } from '../model/kinds.ts';
import { Caveat, NO_ROUTE, ResolutionWriter, type Problem, type Resolution } from '../model/resolution.ts';
import { inSteps, type Task } from '../scheduler/task.ts';
import { abandonRelations } from './abandoned.ts';
import { bound, type Binding, type Target } from './evaluator/binding.ts';
import { computedReach, Provenance } from './caveats.ts';
import type { Evaluator } from './evaluator/evaluator.ts';
import { apparent } from './evaluator/generics.ts';
import { TOO_COMPLEX } from './database/memo.ts';
import { overridesOf } from './kit/overrides.ts';
import type { Relation } from './rules.ts';
import { alternatives, UNKNOWN } from './evaluator/types.ts';

/** The id that edges to a declaration carry; undefined for a built-in or a local. */
function targetId(ev: Evaluator, decl: Decl): string | undefined {
  const home = ev.language.symbols.homeOf(ev, decl);
  if (home.file.isOurs) return home.key === '' ? undefined : ownId(home);
  const name = ev.language.symbols.packageOf(home);
  return name === undefined ? undefined : packageId(name);
}

class FileResolver {
  private readonly ev: Evaluator;
  private readonly file: SourceFile;
  private readonly out: ResolutionWriter;
  /** The writer's number for each declaration that has been a target; 0 for one that is no symbol. */
  private readonly numbers = new Map<Decl, number>();
  private readonly packageImports: [number, Site, readonly Target[]][] = [];
  private readonly usedFiles = new Set<SourceFile>();
  private readonly related = new Set<string>();
  private readonly provenance: Provenance;
  private readonly declared = new Map<string, boolean>();

  constructor(ev: Evaluator, file: SourceFile) {
    this.ev = ev;
    this.file = file;
    this.out = new ResolutionWriter(file.facts.siteCount);
    this.provenance = new Provenance(ev, file);
  }

  *run(): Task<Resolution> {
    const { ev, file } = this;
    ev.memo.beginFile(file);
    yield* inSteps(file.facts.siteCount, (index) => this.bindSite(index));
    yield* inSteps(file.decls.length, (index) => {
      const decl = file.decls[index]!;
      if (decl.key !== '' && decl.parent) this.attempt(() => this.place(decl));
    });
    this.attempt(() => {
      for (const relation of ev.language.symbols.relations(ev, file)) this.relate(relation);
    });
    for (const [index, site, modules] of this.packageImports)
      this.attempt(() => this.linkPackage(index, site, modules));
    const { dependencies, problems } = ev.memo.endFile();
    return this.out.finish(dependencies, distinctProblems(problems));
  }

  private bindSite(index: number): void {
    const { ev, file, out } = this;
    const site = file.facts.site(index);
    try {
      if (site.flags & EdgeFlag.Computed) return this.noteComputed(index, site);
      const binding = ev.bind(file, site.expr);
      const outcome = this.link(index, site, binding);
      if (outcome === 'bound') return out.outcome(index, site.name, outcome);
      this.noteAsset(index, site);
      const isAbsent = site.flags & EdgeFlag.Tentative || (site.flags & EdgeFlag.Key && outcome === 'member not found');
      const caveats = this.caveatsOf(index, site, binding, outcome);
      const isImport = site.kind === 'imports' || site.kind === 're-exports';
      if (isImport && (outcome === 'module not found' || caveats & Caveat.Unsure)) out.hasLostImport = true;
      out.outcome(index, site.name, isAbsent && isFailure(outcome) ? 'absent' : outcome, caveats);
    } catch (error) {
      this.giveUp(error);
      out.outcome(index, site.name, 'too complex');
    }
  }

  private caveatsOf(index: number, site: Site, binding: Binding, outcome: Outcome): number {
    const { ev, file } = this;
    if (outcome === 'external') {
      const name = binding.external?.package;
      // Where imports do not list their names, a name that is not found is taken for some library's.
      if (name === undefined)
        return binding.targets.length === 0 && file.facts.op(file.facts.callee(index)) === 'name' ? Caveat.Unsure : 0;
      if (!this.declared.has(name)) this.declared.set(name, ev.language.names.isDeclaredPackage(ev, file, name));
      return this.declared.get(name) ? 0 : Caveat.Unsure;
    }
    if (!isFailure(outcome)) return 0;
    if (site.flags & EdgeFlag.Tentative) return outcome === 'member not found' ? 0 : Caveat.Unsure;
    const callee = file.facts.expr(file.facts.callee(index));
    return callee.op === 'member' && this.provenance.isTyped(callee.of) ? Caveat.Typed : 0;
  }

  private noteAsset(index: number, { kind, expr: id }: Site): void {
    const { ev, file } = this;
    const expr = kind === 'imports' || kind === 're-exports' ? file.facts.expr(id) : undefined;
    const path = expr?.op === 'module' ? ev.language.names.assetOf(ev, file, expr.specifier) : undefined;
    if (path !== undefined) this.out.assets.push([index, path]);
  }

  private noteComputed(index: number, site: Site): void {
    const { ev, file, out } = this;
    const { owners, names } = computedReach(ev, file, site.expr);
    for (const owner of owners) {
      const id = owner.file.isOurs && targetId(ev, owner);
      if (id) out.computed.push([index, id, names]);
    }
    const [object = 0] = (file.facts.expr(site.expr) as ExprOf<'tuple'>).parts;
    const type = ev.type(file, object);
    if (type === UNKNOWN || (owners.length === 0 && type.kind === 'primitive')) out.computed.push([index, '', names]);
    out.outcome(index, site.name, 'local');
  }

  private attempt(work: () => void): void {
    try {
      work();
    } catch (error) {
      if (error === TOO_COMPLEX) abandonRelations(this.ev, this.file, error);
      else this.giveUp(error);
    }
  }

  /** One site that cannot be evaluated must not cost the rest of the repository. */
  private giveUp(error: unknown): void {
    if (error !== TOO_COMPLEX) this.ev.view.report(this.file.path, `internal error: ${messageOf(error)}`);
  }

  private numberOf(decl: Decl): number {
    let number = this.numbers.get(decl);
    if (number === undefined) {
      this.numbers.set(decl, (number = this.out.symbol(targetId(this.ev, decl) ?? '')));
      if (number !== 0) this.usedFiles.add(decl.file);
    }
    return number;
  }

  /** One target for each symbol. A prototype and its definition may tie as overloads, and are one symbol all the same. */
  private distinct(targets: readonly Target[]): readonly Target[] {
    const seen = new Set([0]);
    return targets.filter(({ decl }) => !seen.has(this.numberOf(decl)) && seen.add(this.numberOf(decl)));
  }

  private link(at: number, site: Site, binding: Binding): Outcome {
    const { ev, out } = this;
    const { targets } = binding;
    if (targets.length > 1 && binding.isPackage) {
      this.packageImports.push([at, site, targets]);
      return 'bound';
    }
    let outcome = binding.outcome ?? 'local';
    for (let index = 0; index < targets.length; index++) {
      const { decl } = targets[index]!;
      const isSymbol = this.numberOf(decl) !== 0;
      if (decl.file.isOurs) outcome = isSymbol ? 'bound' : outcome;
      else if (outcome !== 'bound') outcome = isSymbol ? 'external' : 'builtin';
    }
    const linked = targets.length > 1 ? this.distinct(targets) : targets;
    const mask = targets.length > 1 && linked.length === 1 ? ~EdgeFlag.Ambiguous : ~0;
    let isLinked = false;
    for (let index = 0; index < linked.length; index++) {
      const { decl, route = NO_ROUTE, flags = 0 } = linked[index]!;
      const to = this.numberOf(decl);
      if (to === 0) continue;
      isLinked = true;
      out.link(at, 0, to, ev.language.symbols.edgeKind(site, decl), (site.flags | flags) & mask, route);
    }
    if (!isLinked && binding.external)
      out.link(at, 0, out.symbol(packageId(binding.external.package)), site.kind, site.flags, NO_ROUTE);
    return outcome === 'receiver type unknown' && this.hasKnownReceiver(at) ? 'base type unknown' : outcome;
  }

  /** An import of a package stands for the files of it that are used. If none is, it is there for the side effects of all. */
  private linkPackage(at: number, site: Site, modules: readonly Target[]): void {
    const used = modules.filter(({ decl }) => this.usedFiles.has(decl.file));
    this.link(at, site, bound(used.length > 0 ? used : modules));
  }

  private hasKnownReceiver(site: number): boolean {
    const expr = this.file.facts.expr(this.file.facts.callee(site));
    if (expr.op !== 'member') return false;
    const receivers = alternatives(apparent(this.ev, this.ev.type(this.file, expr.of)));
    return receivers.some((type) => type.kind === 'named' || type.kind === 'static');
  }

  /** Ties a declaration to the symbol that it declares, the type that it belongs to and what it overrides. */
  private place(decl: Decl): void {
    const { ev } = this;
    const home = ev.language.symbols.homeOf(ev, decl);
    if (home.file.isOurs && (home.file !== decl.file || home.key !== decl.key))
      this.out.merges.push([decl.index, ownId(home)]);
    if (decl.qualifier !== '' || decl.parent!.kind === 'block') {
      const container = ev.language.symbols.container(ev, decl);
      const id = container?.file.isOurs && targetId(ev, container);
      if (id) this.out.containers.push([decl.index, id]);
    }
    for (const relation of overridesOf(ev, decl)) this.relate(relation);
  }

  private relate({ at, from, kind, to }: Relation): void {
    const source = from && from !== at ? targetId(this.ev, from) : '';
    if (kind === 'lacks') {
      if (source) this.out.unmet.push([at.index, source, to.parent!.name, to.name]);
      return;
    }
    const target = targetId(this.ev, to);
    const key = `${at.key} ${source} ${kind} ${target}`;
    if (source === undefined || target === undefined || from?.file.isOurs === false || this.related.has(key)) return;
    if (target === (source || targetId(this.ev, at))) return;
    this.related.add(key);
    this.out.link(~at.index, this.out.symbol(source), this.out.symbol(target), kind, EdgeFlag.Implicit, NO_ROUTE);
  }
}

function distinctProblems(problems: readonly Problem[]): Problem[] {
  const byText = new Map(problems.map((problem) => [`${problem.file}\0${problem.message}`, problem]));
  return [...byText].toSorted(([a], [b]) => compareText(a, b)).map(([, problem]) => problem);
}

export const resolveFile = (ev: Evaluator, file: SourceFile): Task<Resolution> => new FileResolver(ev, file).run();
