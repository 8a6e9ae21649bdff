// The requests that a change leaves with no route, and those of which it is no longer known what serves them.
import { linksOf, type Link, type Links } from '../../contracts/http/join.ts';
import { mayAlterRoutes } from '../../contracts/http/may-alter.ts';
import { describeNeed } from '../../contracts/http/needs.ts';
import { labelOf, routesOf, type Route, type Routes } from '../../contracts/http/routes.ts';
import { cached, groupBy } from '../../model/collections.ts';
import { moduleId, pathOfId } from '../../model/ids.ts';
import { isRpcId } from '../../model/schema.ts';
import { contextOf, locate } from '../../queries/describe.ts';
import { Likelihood } from '../../queries/doubt/suspect.ts';
import type { Task } from '../../scheduler/task.ts';
import type { BrokenSite } from '../answers.ts';
import { doubtAt, placeOf } from '../places.ts';
import { predecessorOf, successorOf, type Comparison } from './comparison.ts';
import type { Unchecked } from './unchecked.ts';

const symbolOf = ({ handler, file }: Route): string => handler || moduleId(file.path);

class Judge {
  readonly broken: BrokenSite[] = [];
  readonly unchecked: Unchecked[] = [];
  private readonly labels: Set<string>;
  private readonly formers = new Map<string, ReturnType<Judge['formerly']>>();

  constructor(
    private readonly comparison: Comparison,
    private readonly before: Links,
    private readonly formerLabels: ReadonlySet<string>,
    private readonly routes: Routes,
  ) {
    this.labels = new Set(routes.all.map(labelOf));
  }

  private doubt({ file, need }: Link, route: Route, event: string, why: string): void {
    const likelihood = need.kind === 'text' ? Likelihood.Low : Likelihood.High;
    this.unchecked.push({
      symbol: symbolOf(route),
      event,
      likelihood,
      doubt: doubtAt(locate(file, need.start), `${event}; ${why}`),
    });
  }

  /** What became of a route, and whether it may still be there unseen. */
  private fate(route: Route, { need }: Link): { event: string; isHidden: boolean; isMoved?: boolean } {
    const { head, unreadable } = this.comparison;
    const handler = successorOf(this.comparison, route.handler);
    const now = (handler && this.routes.byHandler.get(handler.id)) ?? [];
    const [label, others] = [labelOf(route), now.map(labelOf)];
    const isMounted = now.every(({ isPartial }) => route.isPartial || !isPartial);
    const isStillNamed =
      now.length === 0 &&
      !!handler &&
      head.incoming(handler.id).some(({ file, kind }) => kind === 'references' && !file.isTest);
    // A schema that is deleted as a whole may have moved to another repository.
    const isAway = isRpcId(route.handler) && !successorOf(this.comparison, moduleId(route.file.path));
    const isHidden =
      !isMounted ||
      isStillNamed ||
      isAway ||
      unreadable.has(route.file.path) ||
      unreadable.has(pathOfId(route.handler));
    if (need.name !== undefined && others.includes(label))
      return { event: `${label} is no longer named ${need.name}`, isHidden };
    const [moved, ...more] = others.filter((other) => !this.formerLabels.has(other));
    const isMoved = moved !== undefined && more.length === 0;
    return { event: isMoved ? `${label} is now ${moved}` : `${label} is no longer served`, isHidden, isMoved };
  }

  /** The requests that a link's symbol made in the base: by name, and the first that was surely served. */
  private formerly({ from }: Link): { named: Map<string, Link[]>; served: Link | undefined } {
    return cached(this.formers, from, () => {
      const links = this.before.from(predecessorOf(this.comparison, from)?.id ?? '');
      return { named: groupBy(links, ({ need }) => describeNeed(need)), served: links.find(({ isSure }) => isSure) };
    });
  }

  judge(link: Link): void {
    const { need, file } = link;
    const was = this.before.match(need, file);
    const name = describeNeed(need);
    const former = this.formerly(link).named.get(name)?.[0];
    const isKept = (route: Route) =>
      link.routes.some(
        (now) =>
          labelOf(now) === labelOf(route) ||
          (link.isSure && now.handler === successorOf(this.comparison, route.handler)?.id),
      );
    const lost = was.routes.find(
      (route) => !isKept(route) && (need.name !== undefined || !this.labels.has(labelOf(route))),
    );
    if (!lost) {
      const served =
        !former && link.routes.length === 0 && need.kind === 'request' ? this.formerly(link).served : undefined;
      if (served) this.doubt(link, served.routes[0]!, `${name} matches no route`, 'the requests here did before');
      return;
    }
    // A route that was added to take it, or that was one of several all along, leaves it served.
    if (link.isSure && (!was.isSure || link.routes.every((route) => !this.formerLabels.has(labelOf(route))))) return;
    const { event, isHidden, isMoved } = this.fate(lost, link);
    // A route that is gone may have been left to a less specific one. One that moved has not, nor to one that was there all along.
    const isLeft = isMoved && (link.isSure || link.routes.every((route) => this.formerLabels.has(labelOf(route))));
    const isTaken = link.routes.length > 0 && !link.isLoose && !isLeft;
    // A test that comes with the change may ask for the route to see that it is gone.
    const wasSent = was.isSure && !need.isOneOfMany && (former ? former.isSure : !file.isTest);
    const why = link.isSure ? `${labelOf(link.routes[0]!)} now takes this request` : 'this may request it';
    if (isTaken || isHidden || !wasSent) return this.doubt(link, lost, event, why);
    const place = placeOf({
      file,
      start: need.start,
      end: Math.min(need.end, need.start + file.facts.readRange(need.start, need.end).trimEnd().length),
    });
    this.broken.push({
      ...place,
      symbol: symbolOf(lost),
      name,
      kind: 'requests',
      consumer: link.from,
      cause: 'contract',
      message: event,
      context: contextOf({ file, start: need.start }),
    });
  }
}

export function* lostRoutes(comparison: Comparison): Task<Pick<Judge, 'broken' | 'unchecked'>> {
  const { base, head } = comparison;
  if (!head.isWhole && !mayAlterRoutes(base, head)) return { broken: [], unchecked: [] };
  const labels = new Set((yield* routesOf(base)).all.map(labelOf));
  if (labels.size === 0) return { broken: [], unchecked: [] };
  const judge = new Judge(comparison, yield* linksOf(base), labels, yield* routesOf(head));
  for (const link of (yield* linksOf(head)).all) {
    if (!link.isVague) judge.judge(link);
    yield;
  }
  return judge;
}
