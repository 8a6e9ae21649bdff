// Asks questions early, of files in memory, and compares with the whole graph.
import { expect } from 'vitest';
import { EarlyAnswers } from '../../server/early/index.ts';
import { hasGlance, roleOf, roleOfText } from '../../server/resolve/database/inputs.ts';
import { inputOf, installedAs, listingOf } from './graph.ts';
import { questionsAbout } from './questions.ts';

/** `parsed` collects the paths that have been parsed on demand. */
export async function earlyOf(files, parsed = []) {
  const [inputs, later, installed] = [new Map(), [], new Map()];
  for (const [path, text] of Object.entries(files)) {
    if (text === undefined) continue;
    const { kind } = roleOf(path);
    if (installedAs(path)) installed.set(installedAs(path), text);
    else if (/^(source|unread)$/.test(kind) && roleOfText(path, text).kind === kind) later.push({ path, text });
    else inputs.set(path, await inputOf(path, text));
  }
  return new EarlyAnswers(inputs, later, {
    async parse(texts) {
      parsed.push(...texts.keys());
      return new Map(await Promise.all(Array.from(texts, async ([path, text]) => [path, await inputOf(path, text)])));
    },
    installed: async (path) => (path.endsWith('/') ? listingOf(installed, path) : inputOf(path, installed.get(path))),
  });
}

/** Each symbol starts from nothing. Returns the kinds of question that were answered early, once for each time. */
export async function compareEarly(whole, files, ids) {
  const answered = [];
  for (const id of ids.filter((each) => hasGlance(whole.symbol(each).decl.file.path))) {
    const early = await earlyOf(files);
    for (const [kind, question] of Object.entries(questionsAbout(whole, id))) {
      const result = await early.ask(async (graph) => question(graph));
      if (!result) continue;
      expect(result.answer, `early ${kind} of ${id}`).toEqual(question(whole));
      answered.push(kind);
    }
  }
  return answered;
}
