// The edits of the property tests.
import path from 'node:path';

export const pick = (list, number) => list[number % list.length];

/** Each takes the files as they are, one path of the project with its alternatives, and a number. */
export const EDITS = {
  rewrite: (files, file, texts, n) => ({ [file]: pick(texts, n) }),
  delete: (files, file) => ({ [file]: undefined }),
  move(files, file, texts, n) {
    const { dir, base } = path.posix.parse(file);
    return { [file]: undefined, [pick([`${dir}/moved/${base}`, `${dir}/moved_${base}`], n)]: files[file] ?? texts[0] };
  },
  copy: (files, file, texts, n) => ({ [file.replace(/[^/]+$/, 'copy_$&')]: pick(texts, n) }),
  breakSyntax(files, file, texts, n) {
    const text = files[file] ?? texts[0];
    const at = n % (text.length + 1);
    return { [file]: text.slice(0, at) + pick(['', `{(${text.slice(at)}`, text.slice(at + 7)], n) };
  },
  rename(files, file, texts, n) {
    const text = files[file] ?? texts[0];
    const word = pick(text.match(/\b[A-Za-z]\w{2,}\b/g) ?? ['none'], n);
    return { [file]: text.replaceAll(new RegExp(`\\b${word}\\b`, 'g'), `${word}2`) };
  },
  shiftLines: (files, file, texts) => ({ [file]: `\n${files[file] ?? texts[0]}` }),
};
