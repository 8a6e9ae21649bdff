// What git does to a file on its way into a blob. Git's own conversions are redone here, because any
// command that applies them would also run the repository's filters.
import path from 'node:path';
import { git } from '../git.ts';
import { stampAt } from '../stamp.ts';

export const ATTRIBUTES_FILE = '.gitattributes';

export const FILTERED = 'it goes through a git filter, which is not run';

export interface Conversion {
  isFiltered: boolean;
  hasLineEndings: boolean;
  hasIdent: boolean;
  encoding?: string;
}

/** The settings that decide how files are compared, by their names in lower case but for a filter's own. */
export async function readSettings(dir: string): Promise<Map<string, string>> {
  const output = (await git(dir, ['config', '-z', '--list'])).toString();
  const found = output.matchAll(/(?<=^|\0)((?:core|filter)\.[^\n\0]+)(?:\n([^\0]*))?\0/g);
  return new Map(Array.from(found, ([, name, value]) => [name!, value ?? 'true']));
}

export const isOff = (value: string | undefined): boolean => /^(?:false|no|off|0|)$/i.test(value ?? 'true');

const ATTRIBUTES = ['filter', 'text', 'eol', 'ident', 'working-tree-encoding'];

export async function conversionsOf(
  dir: string,
  files: readonly string[],
  settings: ReadonlyMap<string, string> = new Map(),
): Promise<Map<string, Conversion>> {
  if (files.length === 0) return new Map();
  const output = await git(dir, ['check-attr', '-z', '--stdin', ...ATTRIBUTES], { input: `${files.join('\0')}\0` });
  // Each attribute of each file is three fields: the path, the name and the value.
  const fields = output.toString().split('\0');
  const isAutomatic = !isOff(settings.get('core.autocrlf') ?? 'false');
  return new Map(
    files.map((file, at) => {
      const [filter, text, eol, ident, encoding] = ATTRIBUTES.map((_, each) => {
        const value = fields[(at * ATTRIBUTES.length + each) * 3 + 2];
        return value === 'unspecified' ? undefined : value;
      });
      const conversion = {
        // The blobs are in a filter's form even where nobody has set it up.
        isFiltered: filter !== undefined && filter !== 'unset' && filter !== 'set',
        hasLineEndings: text !== 'unset' && (isAutomatic || text !== undefined || eol !== undefined),
        hasIdent: ident === 'set',
        encoding: encoding === 'unset' ? undefined : encoding,
      };
      return [file, conversion];
    }),
  );
}

/** Changes when one of the work tree's attribute files that apply to these files does. */
export function attributesStamp(files: Iterable<{ dir: string; file: string }>): string {
  const dirs = new Set<string>();
  for (const { dir, file } of files) {
    for (let at = path.dirname(path.join(dir, file)); !dirs.has(at); at = path.dirname(at)) dirs.add(at);
  }
  return Array.from(
    dirs,
    (dir) => stampAt(`${dir}/${ATTRIBUTES_FILE}`) + stampAt(`${dir}/.git/info/attributes`),
  ).join();
}

function toUtf8(bytes: Buffer, encoding: string): Buffer {
  const isBigEndian = /^utf-?16/i.test(encoding) && bytes[0] === 0xfe;
  try {
    return Buffer.from(new TextDecoder(isBigEndian ? 'utf-16be' : encoding.replace(/-bom$/i, '')).decode(bytes));
  } catch {
    return bytes;
  }
}

/** The blob that git would make of these bytes, were there no filter. */
export function convert(bytes: Buffer, { hasLineEndings, hasIdent, encoding }: Conversion): Buffer {
  let text = (encoding ? toUtf8(bytes, encoding) : bytes).toString('latin1');
  if (hasLineEndings) text = text.replaceAll('\r\n', '\n');
  if (hasIdent) text = text.replaceAll(/\$Id:[^$\n]*\$/g, () => '$Id$');
  return Buffer.from(text, 'latin1');
}

/** What Git LFS stores for a file, which can be told without it. */
export const lfsPointer = (sha256: string, size: number): string =>
  `version https://git-lfs.github.com/spec/v1\noid sha256:${sha256}\nsize ${size}\n`;
