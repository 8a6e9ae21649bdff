// Translates between an editor's URIs and the graph's paths. The graph knows a root by its real path,
// but an editor takes two spellings of a file for two files, so answers go back in the editor's own.
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';

/** Undefined for what is not a local file, such as `untitled:` or `git:`. */
export function fileOf(uri: unknown): string | undefined {
  try {
    return path.resolve(fileURLToPath(uri as string));
  } catch {
    return undefined;
  }
}

/** Resolves symbolic links as far as the path exists: a buffer may not have been saved yet. */
export function realPathOf(file: string): string {
  try {
    return fs.realpathSync.native(file);
  } catch {
    const parent = path.dirname(file);
    return parent === file ? file : path.join(realPathOf(parent), path.basename(file));
  }
}

/** `file` relative to `directory`, with `/`; undefined if it lies outside. */
export function pathInside(directory: string, file: string): string | undefined {
  const relative = path.relative(directory, file);
  const segments = relative.split(path.sep);
  return segments[0] === '..' || path.isAbsolute(relative) ? undefined : segments.join('/');
}

export class Uris {
  /** The editor's spelling of directories, by their path in the graph. */
  private readonly directories = new Map<string, string>();
  private readonly opened = new Map<string, string>();

  constructor(private readonly root: string) {}

  /** Learns how the editor spells a folder, and those above it up to the root. */
  addFolder(uri: string): void {
    for (let directory = fileOf(uri); directory !== undefined; directory = path.dirname(directory)) {
      const inside = pathInside(this.root, realPathOf(directory));
      if (inside === undefined || this.directories.has(inside)) return;
      this.directories.set(inside, directory);
    }
  }

  /** While a document is open, answers name it by exactly the URI that opened it. */
  setOpened(graphPath: string, uri: string | undefined): void {
    if (uri === undefined) this.opened.delete(graphPath);
    else this.opened.set(graphPath, uri);
  }

  isOpen(graphPath: string): boolean {
    return this.opened.has(graphPath);
  }

  pathOf(uri: unknown): string | undefined {
    const file = fileOf(uri);
    return file === undefined ? undefined : pathInside(this.root, realPathOf(file));
  }

  uriOf(graphPath: string): string {
    return this.opened.get(graphPath) ?? pathToFileURL(this.spell(graphPath)).href;
  }

  private spell(graphPath: string): string {
    for (const [inside, directory] of this.directories) {
      if (inside === '' || graphPath.startsWith(`${inside}/`))
        return path.join(directory, graphPath.slice(inside.length));
    }
    return path.join(this.root, graphPath);
  }
}
