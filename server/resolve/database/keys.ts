// The keys under which look-ups are recorded, and which a change invalidates.
import type { Decl } from '../../graph/source-file.ts';
import { hashText, mix } from '../../model/hash.ts';

const declKey = (decl: Decl): number => mix(decl.file.pathHash, decl.address);

export const Key = {
  /** Anything that is installed. That changes seldom, and a file may have read a thousand such paths. */
  installed: mix(9, 0),
  /** Whether a path exists, what kind of input it is, and its module declaration. */
  file: (path: string) => mix(1, hashText(path)),
  text: (path: string) => mix(2, hashText(path)),
  directory: (dir: string) => mix(3, hashText(dir)),
  baseName: (name: string) => mix(4, hashText(name)),
  children: (parent: Decl) => mix(5, declKey(parent)),
  child: (parent: Decl, name: string) => mix(mix(6, declKey(parent)), hashText(name)),
  published: (family: string, key: string) => mix(mix(7, hashText(family)), hashText(key)),
  publishedIn: (dir: string, key: string) => mix(mix(8, hashText(dir)), hashText(key)),
  configs: (dir: string) => mix(10, hashText(dir)),
  anyText: (path: string) => mix(11, hashText(path)),
};
