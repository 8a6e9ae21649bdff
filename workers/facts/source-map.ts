// Moves facts from a translation of a file to the file itself.
import type { FactsContent } from '../../server/model/facts.ts';
import { moveSketch } from '../../server/model/sketch.ts';

export interface SourceMap {
  /** The file as written. */
  text: string;
  /** From an offset in the translation to one in the file. */
  locate(offset: number): number;
  /** Whether the translation made up what is at an offset. */
  isGlue(offset: number): boolean;
  /** An offset in the file from which on nothing was translated. */
  unread?: number;
}

export function relocate(
  { decls, exprs, sites, damage, spellings, sketch }: FactsContent,
  { text, locate, isGlue, unread }: SourceMap,
): FactsContent {
  const move = <T extends { start: number; end: number }>(range: T): T => {
    const start = locate(range.start);
    // The end belongs to the last character, not to whatever piece follows it.
    const end = isGlue(range.end) ? locate(range.end) : locate(range.end - 1) + Number(!isGlue(range.end - 1));
    return { ...range, start, end: Math.max(start, end) };
  };
  const whole = decls[0]!.end;
  return {
    text,
    exprs,
    sketch: sketch && moveSketch(sketch, locate),
    decls: decls.map((decl) => {
      if (decl.start === 0 && decl.end === whole) return { ...decl, end: text.length };
      const name = move({ start: decl.nameStart, end: decl.nameEnd });
      return { ...move(decl), nameStart: name.start, nameEnd: decl.nameEnd > decl.nameStart ? name.end : name.start };
    }),
    sites: sites
      .filter(({ start }) => !isGlue(start))
      .map(move)
      .map((site) => ({ ...site, name: text.slice(site.start, site.end) }))
      .toSorted((a, b) => a.start - b.start),
    spellings: spellings.filter(({ start }) => !isGlue(start)).map(move),
    damage: [...damage.map(move), ...(unread === undefined ? [] : [{ start: unread, end: text.length }])],
  };
}
