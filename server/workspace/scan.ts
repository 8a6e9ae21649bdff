// What a scan of the disk is asked for, and what it finds.
import type { Finding } from './finding.ts';

export interface FoundFile {
  /** '' when it cannot be relied on. */
  stamp: string;
  size: number;
  /** What there is in place of a file on the disk. */
  finding?: Finding;
}

/** `undefined` for a file that is gone. */
export type FileChanges = Map<string, FoundFile | undefined>;

export type FileKind = 'source' | 'config' | 'unread' | 'asset';

export interface Selection {
  wantsFile(path: string): boolean;
  wantsDirectory(path: string): boolean;
  /** Judges a path that no walk has led to. */
  selects(path: string): boolean;
  kindOf(path: string): FileKind;
  /** Files that count even when git ignores them. */
  always: readonly string[];
}
