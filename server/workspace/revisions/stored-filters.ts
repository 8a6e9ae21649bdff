// Which files a revision's own attributes give a filter. Older versions of git can only be asked about the work tree,
// where a change may have taken the attribute away.
import { baseOf, dirOf } from '../../model/paths.ts';
import { IgnoreRules } from '../ignore-rules.ts';
import { decodeText } from '../text.ts';
import { ATTRIBUTES_FILE } from './conversions.ts';
import { blobSizes, readBlobs } from './objects.ts';
import { isRegular, type Tree } from './trees.ts';

/** As the lines of an ignore file, whose patterns match in much the same way. */
function filterPatterns(text: string): string {
  const lines = text.matchAll(/^[ \t]*(?:"([^"\n]+)"|([^#\s]\S*))[^\n]*[ \t](?:([-!])filter(?!\S)|filter=)/gm);
  return Array.from(lines, ([, quoted, bare, unset]) => `${unset ? '!' : ''}${quoted ?? bare}`).join('\n');
}

/** Resolves to a test of a path in the tree. */
export async function storedFilters(dir: string, tree: Tree): Promise<(file: string) => boolean> {
  const files = [...tree].filter(([file, item]) => baseOf(file) === ATTRIBUTES_FILE && item.id && isRegular(item));
  const ids = files.map(([, { id }]) => id);
  const blobs = await readBlobs(dir, [...(await blobSizes(dir, ids)).keys()]);
  let rules = new IgnoreRules();
  // A deeper file wins, and has the longer path.
  for (const [file, { id }] of files.toSorted(([a], [b]) => a.length - b.length)) {
    if (blobs.has(id)) rules = rules.extend(dirOf(file), filterPatterns(decodeText(blobs.get(id)!)));
  }
  return (file) => rules.ignores(file, false);
}
