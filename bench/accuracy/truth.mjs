// Loads a corpus's truth (format: docs/accuracy.md) and judges positions against it.
import fs from 'node:fs';
import { gunzipSync } from 'node:zlib';

export const categories = ['name', 'alias', 'member', 'key', 'library'];

/**
 * Returns `symbols` (each with its `declarations` and `uses`), `occurrences` and the judging functions.
 * A position is the string "file:line:column", 0-based, the file relative to the corpus.
 */
export function loadTruth(corpus) {
  const data = JSON.parse(gunzipSync(fs.readFileSync(corpus.truthFile)));
  if (data.checksum !== corpus.checksum)
    throw new Error(`the truth of ${corpus.name} is stale: it was built from other sources`);

  const symbols = data.symbols.map((symbol, id) => ({
    merged: [],
    related: [],
    ...symbol,
    id,
    declarations: [],
    uses: [],
  }));
  const bindingsAt = new Map();
  const occurrences = [];
  for (const [file, rows] of Object.entries(data.bindings)) {
    for (const [line, column, role, ...targets] of rows) {
      const binding = { at: `${file}:${line}:${column}`, role, targets };
      bindingsAt.set(binding.at, [...(bindingsAt.get(binding.at) ?? []), binding]);
      if (role === 'declaration') for (const id of targets) symbols[id].declarations.push(binding.at);
      if (!categories.includes(role) || targets.length === 0) continue;
      occurrences.push(binding);
      for (const id of targets) symbols[id].uses.push(binding);
    }
  }

  /** Judges an answer that is not among the symbol's uses: 'unjudged', 'tolerated' or the category it is false in. */
  function judgeExtra(symbol, at) {
    const bindings = bindingsAt.get(at);
    if (!bindings) return 'unjudged';
    const tolerated = (id) => id === symbol.id || symbol.merged.includes(id) || symbol.related.includes(id);
    if (bindings.some(({ targets }) => targets.some(tolerated))) return 'tolerated';
    return (
      bindings.find(({ role }) => categories.includes(role))?.role ??
      (['field', 'method'].includes(symbol.kind) ? 'member' : 'name')
    );
  }

  /** The declaration positions that are right for a definition request at `at`. */
  function definitionsOf(at) {
    const targets = bindingsAt.get(at).flatMap((binding) => binding.targets);
    return new Set(targets.flatMap((id) => [id, ...symbols[id].merged]).flatMap((id) => symbols[id].declarations));
  }

  /** Whether a token means two things, like the shorthand `{ x }`, so that a request there has no one answer. */
  const isAmbiguous = (at) => bindingsAt.get(at).filter(({ role }) => role !== 'optional').length > 1;

  return { files: Object.keys(data.bindings), symbols, occurrences, judgeExtra, definitionsOf, isAmbiguous };
}
