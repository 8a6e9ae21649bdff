// One file in, facts out.
import { LimitError } from '../server/model/limits.ts';
import { LANGUAGES } from './languages/index.ts';
import { scanUnread } from './spellings/unread.ts';
import { loadParser, type Backend } from './syntax/parser.ts';
import { finishDeclarations, finishFacts } from './facts/finish.ts';

export type Extraction = { facts: Uint8Array } | { skipped: string };

/**
 * `dialect` is `language/variant`, such as `typescript/tsx`, or `text/scanner` for a file that is not parsed.
 * With `/declarations` after it, the facts keep only what other files can read.
 */
export async function extract(dialect: string, content: string, backend?: Backend): Promise<Extraction> {
  // Editors end a line at a lone carriage return and grammars do not, so a comment would swallow the file.
  const text = content.includes('\r') ? content.replaceAll(/\r(?!\n)/g, '\n') : content;
  const [language = '', variant = '', part] = dialect.split('/');
  if (language === 'text') return { facts: scanUnread(variant, text) };
  const { extractors, SKETCH } = (await LANGUAGES[language]?.()) ?? {};
  const extractor = extractors?.[variant];
  if (!extractor) throw new Error(`no extractor for ${dialect}`);
  const parsers = await Promise.all(extractor.grammars.map((grammar) => loadParser(grammar, backend)));
  try {
    const builder = extractor.extract(part && extractor.outline ? extractor.outline(text) : text, parsers);
    return { facts: part ? finishDeclarations(builder) : finishFacts(builder, SKETCH) };
  } catch (error) {
    if (error instanceof LimitError) return { skipped: error.message };
    throw error;
  }
}
