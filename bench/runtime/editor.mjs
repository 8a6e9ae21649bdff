// Makes seeded random edits to a copy of a corpus, in any language.
import fs from 'node:fs';
import path from 'node:path';
import { layOut, listFiles } from '../accuracy/corpus.mjs';
import { scratch } from './harness.mjs';

/** Beyond this many edits in force, the oldest is undone, so that the code stays mostly sound. */
const MAX_STANDING = 12;

function randomFrom(seed) {
  let state = seed;
  return (below) => {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0;
    return Math.floor((state / 2 ** 32) * below);
  };
}

/** Copies the paths to `take`. Returns the copy's `root`, and `edit()`, which makes one edit and returns its description. */
export function editorOf(corpus, seed, take = ['.']) {
  const original = layOut(corpus);
  const root = path.join(scratch, corpus.name);
  for (const each of take) fs.cpSync(path.join(original, each), path.join(root, each), { recursive: true });
  const files = listFiles(root);
  const random = randomFrom(seed);
  const pick = (list) => list[random(list.length)];
  const read = (dir, file) => fs.existsSync(path.join(dir, file)) && fs.readFileSync(path.join(dir, file), 'latin1');
  const wordIn = (text, pattern = /\b[A-Za-z]\w{3,}\b/g) => pick(text.match(pattern) ?? ['none']);
  const replace = (text, word, by) => text.replaceAll(new RegExp(`\\b${word}\\b`, 'g'), by);
  const editLines = (text, change) => {
    const lines = text.split('\n');
    change(lines, random(lines.length));
    return lines.join('\n');
  };
  const typeName = /\b[A-Z][a-z]\w+\b/g;
  const importLine = /^(import|from|use|using|#include|export .* from) .*$/gm;

  const edits = {
    rename: (file, text, word = wordIn(text)) => ({ [file]: replace(text, word, `${word}2`) }),
    'change a type': (file, text) => ({ [file]: replace(text, wordIn(text, typeName), wordIn(text, typeName)) }),
    'delete a line': (file, text) => ({ [file]: editLines(text, (lines, at) => lines.splice(at, 1)) }),
    'add a line': (file, text) => ({ [file]: editLines(text, (lines, at) => lines.splice(at, 0, pick(lines))) }),
    'add an import': (file, text) => ({ [file]: `${wordIn(read(original, pick(files)), importLine)}\n${text}` }),
    truncate: (file, text) => ({ [file]: text.slice(0, random(text.length)) }),
    delete: (file) => ({ [file]: false }),
    move: (file, text) => ({ [file]: false, [path.join(path.dirname(pick(files)), `m_${path.basename(file)}`)]: text }),
  };

  const write = (changes) => {
    for (const [file, text] of Object.entries(changes)) {
      if (text === false) fs.rmSync(path.join(root, file), { force: true });
      else fs.writeFileSync(path.join(root, file), text, 'latin1');
    }
  };
  const standing = [];
  function edit() {
    if (standing.length >= MAX_STANDING) {
      const touched = standing.shift();
      write(Object.fromEntries(touched.map((file) => [file, read(original, file)])));
      return `restore ${touched.join(', ')}`;
    }
    const [kind, file] = [pick(Object.keys(edits)), pick(files)];
    const changes = edits[kind](file, read(root, file) || read(original, file));
    write(changes);
    standing.push(Object.keys(changes));
    return `${kind}: ${file}`;
  }
  return { root, edit };
}
