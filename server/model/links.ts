// Follows the symbolic links of one view, by their recorded targets alone.
import { joinPath } from './paths.ts';

/** As on Linux. More than this is a cycle. */
const MAX_HOPS = 40;

/** The target of each link, by its path. Both are from the root. */
export type Links = ReadonlyMap<string, string>;

/** The path with no link in it that this one leads to. One that leads round in a cycle stays as it is. */
export function realPath(links: Links, path: string): string {
  if (links.size === 0) return path;
  let real = path;
  for (let hops = 0, end = 0; end < real.length;) {
    end = real.indexOf('/', end + 1);
    if (end < 0) end = real.length;
    const target = links.get(real.slice(0, end));
    if (target === undefined) continue;
    if (++hops > MAX_HOPS) return path;
    real = joinPath(target, real.slice(end + 1));
    end = 0;
  }
  return real;
}
