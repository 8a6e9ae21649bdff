// What the text of an expression says about the path that it makes. It only ever leads to doubts, so it need not be exact.
import { is } from '../../frameworks/kit/known.ts';

/** A comment, a string with its quote and its content, a name that may be called, or a mark. */
const TOKEN = /\/\*[^]*?\*\/|(?:\/\/|#).*|(?:\b[fr]+|[$@]+)?(["'`])((?:\\.|(?!\1)[^\\])*)\1|[\w$.]+\(?|[,;/()[\]{}\n]/g;
const HOLE = /\$\{([^}]*)\}|\{([\w.]*)[^},]*\}|%[sd]/g;
/** How many variables a directory is followed through, and how far back each is looked for. */
const MAX_VARIABLES = 3;
const MAX_LOOK_BACK = 20_000;

const isOwnDirectory = (name: string): boolean => is('ownDirectory', name.replace(/\.parent$/, ''));

class Reader {
  /** `before` is the text of the file up to the expression. */
  constructor(
    private readonly before: string,
    private readonly depth = 0,
  ) {}

  /** Only the start of a path is followed to its variable. The rest is what varies. */
  private valueOf(name: string, isFirst: boolean): string {
    if (isOwnDirectory(name)) return isFirst ? './' : '';
    // `plugins.__path__`
    const [last, owner] = name.split('.').toReversed();
    if (owner && isOwnDirectory(last!)) return `${owner}/`;
    if (!isFirst || this.depth >= MAX_VARIABLES || !/^\w+$/.test(name)) return '*';
    const assigned = [...this.before.matchAll(new RegExp(String.raw`\b${name}\s*(?::\s*\w+\s*)?=(?![=>])\s*`, 'g'))].at(
      -1,
    );
    if (!assigned) return '*';
    const outer = new Reader(this.before.slice(0, assigned.index), this.depth + 1);
    const [value] = outer.paths(this.before.slice(assigned.index + assigned[0].length));
    return value?.includes('/') ? value : '*';
  }

  paths(text: string): string[] {
    const paths = [''];
    const add = (piece: string) => (paths[paths.length - 1] += piece);
    const isFirst = () => paths.at(-1) === '';
    /** For each bracket that is open, what a comma in it does. */
    const open: ('joins' | 'lists' | 'hides')[] = [];
    for (const [token, quote, content] of text.matchAll(TOKEN)) {
      const inner = open.at(-1);
      if (!quote && /^(\/[/*]|#)/.test(token)) continue;
      if (/^[)\]}]$/.test(token)) {
        if (!open.pop()) break;
      } else if (!quote && /[([{]$/.test(token)) {
        const isJoin = token === '(' || is('pathJoins', token.slice(token.lastIndexOf('.') + 1, -1));
        const role = inner === 'hides' ? inner : isJoin ? 'joins' : token === '[' && isFirst() ? 'lists' : 'hides';
        if (role === 'hides' && inner !== 'hides') add('*');
        open.push(role);
      } else if (inner === 'hides') continue;
      else if (quote)
        add(content!.replaceAll(HOLE, (_, a, b, at) => this.valueOf(a ?? b ?? '', at === 0 && isFirst())));
      else if (!inner && /^[,;\n]$/.test(token)) {
        if (token !== '\n' || this.depth > 0) break;
      } else if (token === ',' && inner === 'lists') paths.push('');
      else if (token === ',' || token === '/') add('/');
      else if (/^[\w$]/.test(token)) add(this.valueOf(token, isFirst()));
    }
    return paths.filter((path) => path !== '').map((path) => path.replaceAll(/\/{2,}/g, '/'));
  }
}

/** The path that the first of some arguments makes, or one for each item of a list. `*` stands for what is not known. */
export const pathsIn = (text: string, start: number, end: number): string[] =>
  new Reader(text.slice(Math.max(0, start - MAX_LOOK_BACK), start)).paths(text.slice(start, end));
