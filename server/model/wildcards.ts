// Globs are matched by regular expressions, which try every way to share a text among the stars. So their number is limited.
const MAX_EXTRA_STARS = 3;
const MAX_GLOBSTARS = 6;
const MAX_BRACE_DEPTH = 10;

const starsIn = (text: string): number => text.match(/\*+/g)?.length ?? 0;

/** Why a glob is past the limit, if it is. Of the choices in braces, the one with the most stars counts. */
export function tooManyStars(glob: string): string | undefined {
  const worst = (_: string, list: string) => list.split(',').reduce((a, b) => (starsIn(b) > starsIn(a) ? b : a));
  let plain = glob;
  for (let depth = 0; depth < MAX_BRACE_DEPTH; depth++) plain = plain.replaceAll(/\{([^{}]*)\}/g, worst);
  const names = plain.split('/');
  if (names.filter((name) => name.includes('**')).length > MAX_GLOBSTARS)
    return `it has more than ${MAX_GLOBSTARS} of "**"`;
  const extra = names.reduce((sum, name) => sum + Math.max(0, starsIn(name) - 1), 0);
  return extra > MAX_EXTRA_STARS
    ? `it has more than ${MAX_EXTRA_STARS} of "*" besides the first in each name`
    : undefined;
}
