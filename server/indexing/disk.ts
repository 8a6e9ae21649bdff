// Follows the files of one root: what knockon.toml selects, and which of those need reading again.
import path from 'node:path';
import { parseConfig } from '../config/config.ts';
import { UserError } from '../model/errors.ts';
import { MAX_FILE_BYTES } from '../model/limits.ts';
import { CONFIG_FILE } from '../model/paths.ts';
import { FileTree } from '../workspace/file-tree.ts';
import type { Selection } from '../workspace/scan.ts';
import { LEAVES_ROOT, realPathIn, type Content, type Obstacle } from '../workspace/finding.ts';
import { openBlobs } from '../workspace/revisions/blobs.ts';
import { readBytes, statOf } from '../workspace/stamp.ts';
import type { Watcher } from '../workspace/watcher.ts';
import { textContent, type Loadable } from './loader.ts';
import { selectionOf } from './selection.ts';

export interface DiskChanges {
  /** `undefined` for a file that is gone. */
  contents: Map<string, Loadable | undefined>;
  /** Call once the contents are in the graph. Until then, the next scan reports them again. Returns whether a stamp changed. */
  commit(): boolean;
}

export class Disk {
  readonly tree: FileTree;
  selection: Selection = selectionOf([]);
  private readonly root: string;
  private configText?: string;
  private exclude = '[]';
  private compared = false;

  constructor(root: string, watcher?: Watcher) {
    this.root = root;
    this.tree = new FileTree(root, watcher);
  }

  /** With `everything`, does not rely on the watcher. */
  async scan(everything = false): Promise<void> {
    await this.readConfig();
    const before = this.tree.sparseBlob(CONFIG_FILE)?.id;
    await this.tree.scan(this.selection, { everything });
    // Only the scan learns of a config that a sparse checkout leaves off the disk.
    if (this.tree.sparseBlob(CONFIG_FILE)?.id !== before) await this.scan();
  }

  /** How what the scans have found differs from the files that have these stamps. */
  changesSince(stamps: Map<string, string>): DiskChanges {
    const { changes } = this.tree;
    // Stamps from the cache may be of files that this process has never seen.
    for (const file of this.compared ? [] : stamps.keys()) if (!changes.has(file)) changes.set(file, undefined);
    this.compared = true;

    const contents = new Map<string, Loadable | undefined>();
    for (const [file, found] of changes) {
      if (!found?.stamp || found.stamp !== stamps.get(file))
        contents.set(file, found && (found.finding ?? this.contentOf(file, found.size)));
    }
    const commit = () => {
      const changed = [...changes].filter(([file, found]) => found?.stamp !== stamps.get(file));
      for (const [file, found] of changed) {
        if (found) stamps.set(file, found.stamp);
        else stamps.delete(file);
      }
      changes.clear();
      return changed.length > 0;
    };
    return { contents, commit };
  }

  private contentOf(file: string, size: number): Content {
    return { size, read: async () => readBytes(path.join(this.root, file)) };
  }

  private async findConfig(): Promise<Content | Obstacle | undefined> {
    const file = path.join(this.root, CONFIG_FILE);
    const stats = statOf(file, { follow: true });
    if (stats && realPathIn(this.root, file) === undefined) return { obstacle: LEAVES_ROOT };
    if (stats) return stats.isFile() ? this.contentOf(CONFIG_FILE, stats.size) : { obstacle: 'not a regular file' };
    const blob = this.tree.sparseBlob(CONFIG_FILE);
    return blob && (await openBlobs([blob])).found.get(blob);
  }

  private async readConfig(): Promise<void> {
    const found = await this.findConfig();
    const text = found && (await textContent(found, MAX_FILE_BYTES));
    if (typeof text === 'object') throw new UserError(`${CONFIG_FILE}: ${text.reason}`);
    if (text === this.configText) return;
    const { exclude } = parseConfig(text).index;
    this.configText = text;
    if (JSON.stringify(exclude) === this.exclude) return;
    this.exclude = JSON.stringify(exclude);
    this.selection = selectionOf(exclude);
  }
}
