// Finds security words in a name: whole words and their inflections, never substrings.

const WORDS = `admin auth connect credential crypt decrypt encrypt execute hash http login password permission
  privilege query request sanitize secret session sign socket sql token validate verify`.split(/\s+/);

/** Forms that no suffix rule gives. */
const RELATED = `administrator administration authenticate authorize authorise authn authz crypto cryptography
  cryptographic sanitise verification`.split(/\s+/);

/** What the suffix rules give that is another word. */
const UNRELATED = ['author', 'authors'];

const SUFFIXES = ['es', 'ed', 'ing', 'er', 'ers', 'or', 'ors', 'ion', 'ions', 'ation', 'ations'];

function inflections(word: string): string[] {
  const stems = [word, word.replace(/e$/, ''), word.replace(/y$/, 'i')];
  return [word, `${word}s`, ...stems.flatMap((stem) => SUFFIXES.map((suffix) => stem + suffix))];
}

/** `HTTPServer.verify_token2` has the words HTTP, Server, verify and token. */
const WORD = /\p{Lu}{2,}s(?!\p{Ll})|\p{Lu}+(?!\p{Ll})|\p{Lu}?\p{Ll}+/gu;

export function securityMatcher(extraWords: readonly string[]): (name: string) => boolean {
  const forms = new Set([...WORDS, ...RELATED].flatMap(inflections));
  for (const word of UNRELATED) forms.delete(word);
  for (const word of extraWords) for (const form of inflections(word.toLowerCase())) forms.add(form);
  return (name) => name.match(WORD)?.some((word) => forms.has(word.toLowerCase())) ?? false;
}
