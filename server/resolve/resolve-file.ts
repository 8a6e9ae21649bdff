// Binds every site of one file, and finds the relations that its declarations stand in.
import { isPlacedApart, ownId, type Decl, type SourceFile } from '../graph/source-file.ts';
import { isOwner } from '../model/declaration.ts';
import { messageOf } from '../model/errors.ts';
import type { ExprOf } from '../model/expr.ts';
import type { Site } from '../model/facts.ts';
import { compareText } from '../model/hash.ts';
import { packageId } from '../model/ids.ts';
import { EdgeFlag, isFailure, type Outcome } from '../model/kinds.ts';
import { isInstalled } from '../model/paths.ts';
import { Caveat, NO_ROUTE, ResolutionWriter, type Hop, type Problem, type Resolution } from '../model/resolution.ts';
import { SCHEMA } from '../model/schema.ts';
import { inSteps, type Task } from '../scheduler/task.ts';
import { abandonRelations } from './abandoned.ts';
import { bound, type Binding, type Target } from './evaluator/binding.ts';
import { computedReach, Provenance } from './caveats.ts';
import type { Evaluator } from './evaluator/evaluator.ts';
import { apparent } from './evaluator/generics.ts';
import { NOT_LOADED, TOO_COMPLEX } from './database/memo.ts';
import { overridesOf } from './kit/overrides.ts';
import type { Relation } from './rules.ts';
import { homeInSchemas } from './schemas/copies.ts';
import { rpcBehind, rpcsServedBy, schemaLinks } from './schemas/links.ts';
import { alternatives, UNKNOWN } from './evaluator/types.ts';

/** The id that edges to a declaration carry; undefined for a built-in or a local. */
export function targetId(ev: Evaluator, decl: Decl): string | undefined {
  if (decl.file.origin === 'derived') return undefined;
  const reader = ev.readerOf(decl.file);
  const home = (decl.file.family === SCHEMA ? homeInSchemas : reader.language.symbols.homeOf)(reader, decl);
  if (home.file.isOurs) return home.key === '' ? undefined : ownId(home);
  const name = reader.language.symbols.packageOf(home);
  return name === undefined ? undefined : packageId(name);
}

/** After a site that has to wait, this many more are tried, so that what they need is loaded at the same time. */
const LOOKAHEAD = 32;

class FileResolver {
  /** The first site that has to wait, or the number of sites if it is a relation that has to. */
  private pause: number | undefined;
  private readonly ev: Evaluator;
  private readonly file: SourceFile;
  private readonly out: ResolutionWriter;
  /** The writer's number for each declaration that has been a target; 0 for one that is no symbol. */
  private readonly numbers = new Map<Decl, number>();
  private readonly packageImports: [number, Site, NonNullable<Binding['needed']>][] = [];
  private readonly usedPaths = new Set<string>();
  private readonly related = new Set<string>();
  private readonly provenance: Provenance;
  /** Generated code follows its schema, and is no consumer of it. */
  private readonly isGenerated: boolean;
  private readonly declared = new Map<string, boolean>();
  private readonly awaited = new Map<string, boolean>();

  constructor(ev: Evaluator, file: SourceFile) {
    this.ev = ev;
    this.file = file;
    this.out = new ResolutionWriter(file.facts.siteCount);
    this.isGenerated = file.generatedFrom !== '';
    this.provenance = new Provenance(ev, file);
  }

  *run(firstSite: number): Task<Resolution | number> {
    const { ev, file } = this;
    ev.memo.beginFile(file);
    yield* inSteps(file.facts.siteCount, (index) => {
      if (index >= firstSite && index <= (this.pause ?? index) + LOOKAHEAD) this.bindSite(index);
    });
    if (this.pause === undefined) yield* this.relateAll();
    const { dependencies, problems } = ev.memo.endFile();
    return this.pause ?? this.out.finish(dependencies, distinctProblems(problems));
  }

  *runSome(sites: ReadonlySet<number>): Task<Resolution | 'waits' | 'needs all'> {
    const { ev, file } = this;
    ev.memo.beginSites(file);
    yield* inSteps(file.facts.siteCount, (index) => sites.has(index) && this.bindSite(index));
    for (const decl of file.decls) if (isOwner(decl) && decl.parent) this.attempt(() => this.merge(decl));
    const { dependencies, problems } = ev.memo.endFile();
    if (this.pause !== undefined) return 'waits';
    const isSure = !ev.memo.isTroubled && this.packageImports.length === 0;
    return isSure ? this.out.finish(dependencies, distinctProblems(problems)) : 'needs all';
  }

  private *relateAll(): Task<void> {
    const { ev, file } = this;
    yield* inSteps(file.decls.length, (index) => {
      const decl = file.decls[index]!;
      if (isOwner(decl) && decl.parent) this.attempt(() => this.place(decl));
    });
    this.attempt(() => {
      for (const relation of ev.language.symbols.relations(ev, file)) this.relate(relation);
    });
    for (const [index, site, needed] of this.packageImports)
      this.attempt(() => this.link(index, site, bound(needed(this.usedPaths))));
  }

  private bindSite(index: number): void {
    const { ev, file, out } = this;
    const site = file.facts.site(index);
    try {
      if (site.flags & EdgeFlag.Computed) return this.noteComputed(index, site);
      const binding = ev.bind(file, site.expr);
      const outcome = this.link(index, site, binding);
      if (outcome === 'bound') return out.outcome(index, site.name, outcome);
      if (site.flags & EdgeFlag.Passed) return out.outcome(index, site.name, outcome === 'absent' ? outcome : 'idle');
      this.noteAsset(index, site);
      this.noteAwaited(site, binding, outcome);
      const isAbsent = site.flags & EdgeFlag.Tentative || (site.flags & EdgeFlag.Key && outcome === 'member not found');
      const caveats = this.caveatsOf(index, site, binding, outcome);
      const isImport = site.kind === 'imports' || site.kind === 're-exports';
      if (isImport && (outcome === 'module not found' || caveats & Caveat.Unsure)) out.hasLostImport = true;
      out.outcome(index, site.name, isAbsent && isFailure(outcome) ? 'absent' : outcome, caveats);
    } catch (error) {
      this.giveUp(error, index);
      // A string stays a spelling, and the value of any other such site has sites of its own.
      out.outcome(index, site.name, site.flags & EdgeFlag.Passed ? 'idle' : 'too complex');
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

  private noteAwaited(site: Site, { external }: Binding, outcome: Outcome): void {
    const { ev, file, out, awaited } = this;
    const isBehind = out.waiting.size > 0 && outcome === 'receiver type unknown';
    const name = external?.package ?? (isBehind ? this.provenance.packageBehind(site.expr) : undefined);
    if (name === undefined) return;
    if (!awaited.has(name)) awaited.set(name, ev.language.names.isAwaited(ev, file, name));
    if (awaited.get(name)) out.waiting.set(name, (out.waiting.get(name) ?? 0) + 1);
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
      else this.giveUp(error, this.file.facts.siteCount);
    }
  }

  /** One site that cannot be evaluated must not cost the rest of the repository. */
  private giveUp(error: unknown, site: number): void {
    if (error === NOT_LOADED) this.pause ??= site;
    else if (error !== TOO_COMPLEX) this.ev.view.report(this.file.path, `internal error: ${messageOf(error)}`);
  }

  private numberOf(decl: Decl): number {
    let number = this.numbers.get(decl);
    if (number === undefined) {
      this.numbers.set(decl, (number = this.out.symbol(targetId(this.ev, decl) ?? '')));
      if (number !== 0) this.usedPaths.add(decl.file.path);
    }
    return number;
  }

  /** One target for each symbol. A prototype and its definition may tie as overloads, and are one symbol all the same. */
  private distinct(targets: readonly Target[]): readonly Target[] {
    const seen = new Set([0]);
    // A site that spells the symbol by one way and only follows it by another does spell it.
    const isImplicit = ({ flags = 0 }: Target) => flags & EdgeFlag.Implicit;
    const ordered = targets.some(isImplicit) ? targets.toSorted((a, b) => isImplicit(a) - isImplicit(b)) : targets;
    return ordered.filter(({ decl }) => !seen.has(this.numberOf(decl)) && seen.add(this.numberOf(decl)));
  }

  /** What a package passes on from another counts as its own, and the way there is not the repository's business. */
  private destinationOf({ decl, route = NO_ROUTE }: Target): { to: number; route: readonly Hop[] } {
    const door = route.length > 0 ? route.findIndex(({ file }) => isInstalled(file)) : -1;
    if (door < 0) return { to: this.numberOf(decl), route };
    const to = this.numberOf(decl.file.isOurs ? decl : this.ev.view.file(route[door]!.file)!.module);
    return { to, route: route.filter(({ file }) => !isInstalled(file)) };
  }

  private link(at: number, site: Site, binding: Binding): Outcome {
    const { ev, out } = this;
    const { targets } = binding;
    if (targets.length > 1 && binding.needed) {
      this.packageImports.push([at, site, binding.needed]);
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
      const { decl, flags = 0 } = linked[index]!;
      const { to, route } = this.destinationOf(linked[index]!);
      if (to === 0) continue;
      isLinked = true;
      out.link(at, 0, to, ev.language.symbols.edgeKind(site, decl), (site.flags | flags) & mask, route);
    }
    for (const { to, kind, flags } of this.isGenerated ? [] : schemaLinks(ev, site, targets)) {
      out.link(at, 0, this.numberOf(to), kind, flags, NO_ROUTE);
      outcome = 'bound';
    }
    if (!isLinked && binding.external)
      out.link(at, 0, out.symbol(packageId(binding.external.package)), site.kind, site.flags, NO_ROUTE);
    return outcome === 'receiver type unknown' && this.hasKnownReceiver(at) ? 'base type unknown' : outcome;
  }

  private hasKnownReceiver(site: number): boolean {
    const expr = this.file.facts.expr(this.file.facts.callee(site));
    if (expr.op !== 'member') return false;
    const receivers = alternatives(apparent(this.ev, this.ev.type(this.file, expr.of)));
    return receivers.some((type) => type.kind === 'named' || type.kind === 'static');
  }

  private merge(decl: Decl): void {
    const home = this.ev.language.symbols.homeOf(this.ev, decl);
    if (home.file.isOurs && (home.file !== decl.file || home.key !== decl.key))
      this.out.merges.push([decl.index, ownId(home)]);
  }

  /** Ties a declaration to the symbol that it declares, the type that it belongs to and what it overrides. */
  private place(decl: Decl): void {
    const { ev } = this;
    this.merge(decl);
    let container = decl.parent;
    if (isPlacedApart(decl)) {
      container = ev.language.symbols.container(ev, decl);
      const id = container?.file.isOurs && targetId(ev, container);
      if (id) this.out.containers.push([decl.index, id]);
    }
    for (const relation of overridesOf(ev, decl)) this.relate(relation);
    for (const to of container && !this.isGenerated ? rpcsServedBy(ev, decl, container) : [])
      this.relate({ at: decl, kind: 'implements', to });
  }

  private relate({ at, from, kind, to, flags = 0 }: Relation): void {
    const isWritten = !this.isGenerated && !from?.file.generatedFrom;
    const rpc = kind === 'overrides' && isWritten && rpcBehind(this.ev, to);
    if (rpc) this.relate({ at: from?.file === this.file ? from : at, from, kind: 'implements', to: rpc });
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
    this.out.link(
      ~at.index,
      this.out.symbol(source),
      this.out.symbol(target),
      kind,
      EdgeFlag.Implicit | flags,
      NO_ROUTE,
    );
  }
}

function distinctProblems(problems: readonly Problem[]): Problem[] {
  const byText = new Map(problems.map((problem) => [`${problem.file}\0${problem.message}`, problem]));
  return [...byText].toSorted(([a], [b]) => compareText(a, b)).map(([, problem]) => problem);
}

/** A resolution of some sites and of the ids of declarations, unless those could depend on the rest of the file. */
export const resolveSites = (ev: Evaluator, file: SourceFile, sites: ReadonlySet<number>) =>
  new FileResolver(ev, file).runSome(sites);

/**
 * A number is the site at which it has to wait. It goes on from there only to learn whether another site has to, and
 * then starts again.
 */
export function* resolveFile(ev: Evaluator, file: SourceFile, firstSite = 0): Task<Resolution | number> {
  const scouted = firstSite > 0 ? yield* new FileResolver(ev, file).run(firstSite) : undefined;
  return typeof scouted === 'number' ? scouted : yield* new FileResolver(ev, file).run(0);
}
