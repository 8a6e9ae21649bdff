// Small helpers for text that people read, in a terminal, an editor or a report.

const CONTROL = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;

/** One line that a terminal shows and does not obey. */
export const safe = (text: string): string =>
  text.replace(CONTROL, (char) => (char === '\t' ? ' ' : `\\u{${char.charCodeAt(0).toString(16)}}`));

/** Not `toLocaleString`, which loads ICU and differs between machines. */
export const number = (value: number): string => String(value).replace(/\B(?=(\d{3})+$)/g, ',');

export const plural = (count: number, one: string, many = `${one}s`): string =>
  `${number(count)} ${count === 1 ? one : many}`;

/** Nothing in a code span is markup, provided that its fence is longer than any run of backticks in it. */
export function markdownCode(text: string): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  const fence = '`'.repeat(longest + 1);
  return longest > 0 ? `${fence} ${safe(text)} ${fence}` : fence + safe(text) + fence;
}
