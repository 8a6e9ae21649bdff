// Seeded changes to a text, of the kinds that typing, merging and generating code make.
import { createHash } from 'node:crypto';

const MAX_SLICE = 1200;
const PIECE = /\w+|\s+|[^]/g;
const NOISE = [
  ...'{}()[]<>"\'`\\#@$*&|.,;:=?!-\n\r\t\0',
  '\ud83d',
  'é',
  '/*',
  '//',
  '${',
  '...',
  '=>',
  'null',
  '[]',
  '{}',
  '0',
];

/** Returns a function that gives whole numbers below a limit. */
export function randomFrom(seed, index) {
  let count = 0;
  return (limit) => createHash('md5').update(`${seed} ${index} ${count++}`).digest().readUInt32LE() % limit;
}

/** Whole lines, and one time in four the first of the file. */
export function sliceOf(text, random) {
  const start = random(4) === 0 ? 0 : text.lastIndexOf('\n', random(text.length + 1)) + 1;
  return text.slice(start, start + 1 + random(MAX_SLICE));
}

export function mutate(text, random) {
  let pieces = text.match(PIECE) ?? [];
  for (let left = random(5); left > 0; left--) {
    const [at, length] = [random(pieces.length + 1), 1 + random(6)];
    const from = random(pieces.length + 1);
    const run = pieces.slice(at, at + length);
    const replacements = [
      [],
      [NOISE[random(NOISE.length)], ...run],
      [NOISE[random(NOISE.length)], ...run.slice(1)],
      pieces.slice(from, from + length),
      run.toReversed(),
      // A long repetition finds what takes more than linear time, or recurses without a limit.
      [
        run
          .join('')
          .slice(0, 40)
          .repeat(random(20) === 0 ? 2000 : 3),
      ],
    ];
    pieces = pieces.toSpliced(at, length, ...replacements[random(replacements.length)]);
  }
  return pieces.join('');
}
