// `require` and its relatives. A specifier that starts with a dot is relative to its file.
import { EdgeFlag } from '../../../server/model/kinds.ts';
import type { Node } from '../../syntax/tree.ts';
import type { Call, Context } from './context.ts';
import { Lookup } from './terms.ts';

const STRING = String.raw`['"]([\w./-]+)['"]`;
const FOLDER = String.raw`(?:__dir__|File\.dirname\(__FILE__\))`;

/** The usual ways to spell a path from a file's own, each with what to put before the text that it finds. */
const RELATIVE: [RegExp, string][] = [
  [new RegExp(String.raw`^File\.expand_path\(${STRING}, *__FILE__\)$`), './_/'],
  [new RegExp(String.raw`^File\.expand_path\(${STRING}, *${FOLDER}\)$`), './'],
  [new RegExp(String.raw`^(?:File\.expand_path\()?(?:File\.join\(${FOLDER}, *|${FOLDER} *\+ *)${STRING}\)*$`), './'],
  [new RegExp(String.raw`^"#\{${FOLDER}\}(/[\w./-]+)"$`), '.'],
];

function load(x: Context, node: Node, isRelative: boolean): void {
  const { b, tree } = x;
  let word = x.word(node);
  let prefix = isRelative ? './' : '';
  const text = word || tree.end(node) - tree.start(node) > 300 ? '' : tree.text(node);
  for (const [pattern, before] of text ? RELATIVE : []) {
    const path = pattern.exec(text)?.[1];
    if (!path) continue;
    const start = tree.start(node) + text.lastIndexOf(path);
    [word, prefix] = [{ start, end: start + path.length, text: path }, before];
  }
  if (word) b.site(word, b.add({ op: 'module', specifier: prefix + word.text }), 'imports', EdgeFlag.Implicit);
}

export function requirement(x: Context, { name, receiverNode, args: [first, second] }: Call): undefined {
  if (!first || receiverNode) return undefined;
  if (
    /^(require(_relative|_dependency)?|load)$/.test(name) &&
    (name !== 'load' || /\.r(b|ake)['"]/.test(x.tree.text(first)))
  )
    load(x, first, name === 'require_relative');
  else if (name === 'autoload') {
    for (const word of x.take(first))
      x.b.site(word, x.b.name(word.text, x.frame.lexical.index, Lookup.Plain), 'imports', EdgeFlag.Tentative);
    // The file is loaded by whoever uses the constant, and those have their own sites.
    if (second) x.b.inert.push(x.b.rangeOf(second));
  }
  return undefined;
}
