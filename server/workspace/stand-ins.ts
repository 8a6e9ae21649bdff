// What stands in for the tracked paths that the disk does not have: the blobs of a sparse checkout, and an
// entry that says why a submodule or the index cannot be read.
import { baseOf } from '../model/paths.ts';
import type { FileChanges, FoundFile, Selection } from './scan.ts';
import { linkAt, type Finding } from './finding.ts';
import type { GitView } from './git-view.ts';
import { openBlobs, type Blob } from './revisions/blobs.ts';
import { ATTRIBUTES_FILE } from './revisions/conversions.ts';
import { Mode } from './revisions/trees.ts';

const UNOPENED: Finding = { obstacle: 'not opened' };

/** For a finding that is no content, which is its own stamp. */
export const foundAs = (finding: Finding): FoundFile => ({ stamp: JSON.stringify(finding), size: 0, finding });

export class StandIns {
  private readonly paths = new Set<string>();
  private settled?: { git: GitView; selection: Selection };

  constructor(private readonly root: string) {}

  /** Completes the `changes` of a walk. */
  async update(git: GitView, selection: Selection, isOnDisk: (file: string) => boolean, changes: FileChanges) {
    if (this.paths.size + git.sparse.size + git.obstacles.size === 0) return;
    const hasNewAttributes = [...changes.keys()].some((file) => baseOf(file) === ATTRIBUTES_FILE);
    if (hasNewAttributes) this.settled = undefined;
    const isSame = this.settled?.git === git && this.settled.selection === selection;
    const doubtful = new Set(isSame ? changes.keys() : [...this.paths, ...git.sparse.keys(), ...git.obstacles.keys()]);
    const found = new Map<string, FoundFile>();
    const blobs = new Map<string, Blob>();
    for (const file of doubtful) {
      const [blob, obstacle] = [git.sparse.get(file), git.obstacles.get(file)];
      if (!(blob ?? obstacle) || isOnDisk(file) || !(file === '.git' || selection.selects(file))) continue;
      if (obstacle) found.set(file, foundAs({ obstacle, isFolder: true }));
      else if (blob!.mode !== Mode.link && selection.kindOf(file) === 'asset') found.set(file, foundAs(UNOPENED));
      else blobs.set(file, blob!);
    }
    const opened = await openBlobs(blobs.values());
    for (const [file, blob] of blobs) {
      const finding = opened.found.get(blob)!;
      if (!('read' in finding)) found.set(file, foundAs(finding));
      else if (blob.mode !== Mode.link) found.set(file, { stamp: blob.id, size: finding.size, finding });
      else found.set(file, foundAs(linkAt(this.root, file, Buffer.from(await finding.read()).toString())));
    }

    for (const file of doubtful) {
      if (found.has(file)) this.paths.add(file);
      else if (!this.paths.delete(file) || isOnDisk(file)) continue;
      changes.set(file, found.get(file));
    }
    this.settled = { git, selection };
  }
}
