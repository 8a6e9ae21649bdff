// Finds the ranges of a file that hold an offset, without going through them all.

interface Span {
  readonly start: number;
  readonly end: number;
}

/** Fewer are searched one by one. */
const MIN_INDEXED = 64;
/** A bucket is 2 ** this many offsets. */
const BUCKET_SHIFT = 8;

/** Returns the spans that hold an offset, in their order. One that has no end must be alone. */
export function spansAround<T extends Span>(spans: readonly T[]): (offset: number) => T[] {
  const buckets: T[][] = [];
  for (const span of spans.length < MIN_INDEXED ? [] : spans)
    for (let at = span.start >> BUCKET_SHIFT; at <= span.end >> BUCKET_SHIFT; at++) (buckets[at] ??= []).push(span);
  return (offset) =>
    (spans.length < MIN_INDEXED ? spans : (buckets[offset >> BUCKET_SHIFT] ?? [])).filter(
      ({ start, end }) => start <= offset && offset < end,
    );
}
