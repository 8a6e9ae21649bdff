// The broken sites and the doubts that the checks of schemas collect.
import type { Edge } from '../../../graph/entry.ts';
import { ownId, type Decl, type SourceFile } from '../../../graph/source-file.ts';
import { moduleId } from '../../../model/ids.ts';
import type { EdgeKind } from '../../../model/kinds.ts';
import { SCHEMA } from '../../../model/schema.ts';
import { contextOf } from '../../../queries/describe.ts';
import { Likelihood } from '../../../queries/doubt/suspect.ts';
import type { BrokenSite } from '../../answers.ts';
import { doubtAt, locationKey, placeOf } from '../../places.ts';
import { successorOf, type Comparison } from '../comparison.ts';
import type { Unchecked } from '../unchecked.ts';

export type At = Pick<Edge, 'file' | 'start' | 'end' | 'name' | 'kind' | 'from'>;

export class Findings {
  readonly broken: BrokenSite[] = [];
  readonly unchecked: Unchecked[] = [];
  /** The edited schemas of the base, each with what it became. One that no longer parses is left out. */
  readonly schemas: [before: SourceFile, after: SourceFile | undefined][];
  private readonly places = new Set<string>();

  constructor(readonly comparison: Comparison) {
    const { base, edited, unreadable } = comparison;
    this.schemas = edited.flatMap((path) => {
      const before = unreadable.has(path) ? undefined : base.file(path);
      return before?.family === SCHEMA ? [[before, successorOf(comparison, moduleId(path))?.decl!.file]] : [];
    });
  }

  nameOf(decl: Decl, kind: EdgeKind): At {
    const { file, nameStart: start, nameEnd: end, name } = decl;
    return {
      file,
      start,
      end,
      name,
      kind,
      from: this.comparison.head.file(file.path) === file ? this.comparison.head.idOf(decl) : ownId(decl),
    };
  }

  /** The first reason for a place is kept. */
  break(at: At, symbol: string, message: string, more?: Partial<BrokenSite>): void {
    const place = placeOf(at);
    if (this.places.has(locationKey(place))) return;
    this.places.add(locationKey(place));
    const { name, kind, from: consumer } = at;
    this.broken.push({
      ...place,
      symbol,
      name,
      kind,
      consumer,
      cause: 'contract',
      message,
      ...more,
      context: contextOf(at),
    });
  }

  doubt(at: At, symbol: string, event: string, why: string, likelihood = Likelihood.High): void {
    this.unchecked.push({ symbol, event, doubt: doubtAt(placeOf(at), `${event}; ${why}`), likelihood });
  }
}
