// Reads the targets of a Package.swift from its text. It is a program, and is never run.
import { joinPath } from '../../model/paths.ts';

export const MANIFEST = 'Package.swift';

export interface Target {
  name: string;
  /** Where its files may be, from the package's directory. */
  dirs: readonly string[];
}

const TOKEN = /\/\/.*|\/\*[^]*?\*\/|"(?:[^"\\\n]|\\.)*"|\.?\w+\s*[:(]?|[()[\]]/g;
const OPENS_TARGET = /^\.(target|executableTarget|testTarget|macro|plugin)\s*\($/;
const SOURCE_DIRS = ['Sources', 'Source', 'src', 'srcs'];

/** Where a target is if it gives no path. */
export const USUAL_DIRS = [...SOURCE_DIRS, 'Tests', 'Plugins'];

export function targetsIn(text: string): Target[] {
  const targets: Target[] = [];
  let open: { name?: string; path?: string; depth: number } | undefined;
  let [depth, previous] = [0, ''];
  for (const [token] of text.matchAll(TOKEN)) {
    if (token[0] === '/') continue;
    if (token[0] === '"') {
      const key = /^(name|path)\s*:$/.exec(previous)?.[1] as 'name' | 'path' | undefined;
      if (key && open?.depth === depth && !token.includes('\\')) open[key] = token.slice(1, -1);
    } else if (/[([]$/.test(token)) {
      depth++;
      // One inside another is a dependency.
      if (OPENS_TARGET.test(token)) open ??= { depth };
    } else if (/^[)\]]$/.test(token) && depth-- === open?.depth) {
      const { name, path } = open;
      if (name)
        targets.push({ name, dirs: path === undefined ? USUAL_DIRS.map((dir) => `${dir}/${name}`) : [joinPath(path)] });
      open = undefined;
    }
    previous = token;
  }
  return targets;
}
