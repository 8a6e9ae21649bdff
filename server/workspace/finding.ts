// What is found at a path, on the disk or in git: content, a link, or a reason why there is neither.
import path from 'node:path';
import { messageOf } from '../model/errors.ts';
import { dirOf } from '../model/paths.ts';
import { pathInside, realPath } from './root.ts';
import { statOf } from './stamp.ts';

/** A file's content, read only if the view has a use for it. */
export interface Content {
  size: number;
  read(): Promise<Uint8Array>;
}

export interface Obstacle {
  obstacle: string;
  /** It stands for any number of files, of any kind. */
  isFolder?: boolean;
}

export interface Link {
  /** From the root, and inside it. It may be another link, or nothing. */
  target: string;
}

export type Finding = Content | Obstacle | Link;

/** Starts the reasons that may be gone the next time. */
export const UNREADABLE = 'cannot be read';

export const LEAVES_ROOT = 'a symbolic link that leaves the root';

export const causeOf = (error: unknown): string => (error as NodeJS.ErrnoException).code ?? messageOf(error);

/** Where a path on the disk leads, from the root. Undefined if that is outside it, or nowhere. */
export function realPathIn(root: string, absolute: string): string | undefined {
  const real = realPath(absolute);
  return real && pathInside(root, real);
}

/** What a link with this text is, at a path. */
export function linkAt(root: string, file: string, text: string): Link | Obstacle {
  const absolute = path.resolve(root, dirOf(file), text);
  // The root may be spelled through a link of its own, as /tmp is on macOS.
  const target = pathInside(root, absolute) ?? realPathIn(root, absolute);
  if (target !== undefined) return { target };
  return { obstacle: LEAVES_ROOT, isFolder: statOf(absolute, { follow: true })?.isDirectory() };
}
