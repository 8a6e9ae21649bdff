// The comments that hold annotations, in groups, and the code that each group is about.
import type { Range } from '../../facts/builder.ts';
import type { Tree } from '../../syntax/tree.ts';

const ANNOTATION = /^--(?:-\s*[@|]|\[=*\[\s*@)/;
const NEXT_LINE = /[ \t]*\r?\n[ \t]*/y;

export class Comments {
  /** The groups that nothing has taken yet, in order. */
  readonly waiting = new Set<Range[]>();
  /** By where the code on the next line starts, and by where the code before it on its line ends. */
  private readonly leading = new Map<number, Range[]>();
  private readonly trailing = new Map<number, Range[]>();

  constructor({ source, comments }: Tree) {
    if (!source.includes('@')) return;
    let group: Range[] = [];
    for (let index = 0; index < comments.length; index += 2) {
      const [start, end] = [comments[index]!, comments[index + 1]!];
      let before = start;
      while (before > 0 && ' \t,;'.includes(source[before - 1]!)) before--;
      const isTrailing = before > 0 && source[before - 1] !== '\n';
      if (ANNOTATION.test(source.slice(start, start + 40))) {
        if (isTrailing) this.trailing.set(before, (group = []));
        this.waiting.add(group);
        group.push({ start, end });
      }
      NEXT_LINE.lastIndex = end;
      const next = !isTrailing && NEXT_LINE.test(source) ? NEXT_LINE.lastIndex : -1;
      if (next === comments[index + 2] || group.length === 0) continue;
      this.leading.set(next, group);
      group = [];
    }
  }

  private take(group: Range[] | undefined): Range[] {
    return group && this.waiting.delete(group) ? group : [];
  }

  before(start: number): Range[] {
    return this.take(this.leading.get(start));
  }

  after(end: number, accepts?: (comment: Range) => boolean): Range[] {
    const group = this.trailing.get(end);
    return group && (accepts?.(group[0]!) ?? true) ? this.take(group) : [];
  }
}
