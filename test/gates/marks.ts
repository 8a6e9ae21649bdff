// A line that an edit breaks ends in `!cause`, and no other may be broken. One that ends in `!possible` has to be a doubt.
import { describe, expect, it } from 'vitest';
import { diffOf } from './support.ts';

const MARK = /(?:\/\/|#) !(\w+)$/;

export async function expectMarks(files, edits) {
  const { broken, possible } = await diffOf(files, edits);
  const marks = Object.entries(files).flatMap(([path, text]) =>
    text.split('\n').flatMap((line, index) => (MARK.test(line) ? `${path}:${index + 1} ${MARK.exec(line)[1]}` : [])),
  );
  const doubts = possible.map(({ file, line }) => `${file}:${line} possible`).filter((each) => marks.includes(each));
  const found = new Set([...broken.map(({ file, line, cause }) => `${file}:${line} ${cause}`), ...doubts]);
  expect([...found].toSorted()).toEqual(marks.toSorted());
}

/** A case is a name, what is declared, an edit of that, and what uses it. */
export function cases(language, filesOf, table) {
  describe(language, () => {
    it.each(table)('%s', (_, declared, edit, uses) => {
      const files = filesOf(declared, uses);
      return expectMarks(files, { [Object.keys(files)[0]]: edit });
    });
  });
}
