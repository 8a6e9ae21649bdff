// A file as the interpreter reads it.
import type { Source, Unit } from '../frameworks/kit/values.ts';
import type { Decl, SourceFile } from '../graph/source-file.ts';
import { append, cached } from '../model/collections.ts';
import { isOwner } from '../model/declaration.ts';
import type { Sketch, TermId } from '../model/sketch.ts';

/** A file's sketch, with its terms by offset. */
export class FileUnit implements Unit {
  readonly path: string;
  readonly language: string;
  readonly isTest: boolean;
  private readonly tables = new Map<string, Map<number, TermId[]>>();

  constructor(
    file: SourceFile,
    readonly sketch: Sketch,
  ) {
    ({ path: this.path, language: this.language, isTest: this.isTest } = file);
  }

  /** `calls` go by the offset of the callee's name. */
  at(table: 'values' | 'annotations' | 'calls', offset: number): Source[] {
    const ids = cached(this.tables, table, () => {
      const byOffset = new Map<number, TermId[]>();
      if (table !== 'calls') for (const [at, id] of this.sketch[table]) append(byOffset, at, id);
      else this.sketch.terms.forEach((term, id) => term.op === 'call' && append(byOffset, term.spans[0]!, id));
      return byOffset;
    }).get(offset);
    return ids?.map((id) => ({ unit: this, id })) ?? [];
  }
}

const units = new WeakMap<SourceFile, FileUnit | null>();

export const unitOf = (file: SourceFile): FileUnit | null =>
  cached(units, file, () => {
    const sketch = file.facts.readSketch();
    return sketch ? new FileUnit(file, sketch) : null;
  });

/** The innermost symbol around an offset. */
export function ownerAt(file: SourceFile, offset: number): Decl {
  const all = file.around(offset);
  let owner = file.module;
  for (let outer: Decl | undefined = owner; outer;) {
    if (isOwner(outer)) owner = outer;
    const around: Decl[] = all.filter(({ parent }) => parent === outer);
    outer = around.findLast(isOwner) ?? around.findLast((decl) => file.childrenOf(decl).length > 0);
  }
  return owner;
}
