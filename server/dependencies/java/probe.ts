// Reads files and folders, and can tell later whether any of them has changed.
import { stampAt } from '../../workspace/stamp.ts';
import { namesIn, textAt } from '../ecosystem.ts';

export class Probe {
  private readonly stamps = new Map<string, string>();

  /** '' if there is nothing at the path. */
  stamp(file: string): string {
    if (!this.stamps.has(file)) this.stamps.set(file, stampAt(file));
    return this.stamps.get(file)!;
  }

  text(file: string): string | undefined {
    return this.stamp(file) ? textAt(file) : undefined;
  }

  folders(dir: string): string[] {
    return this.stamp(dir) ? namesIn(dir).flatMap((name) => (name.endsWith('/') ? name.slice(0, -1) : [])) : [];
  }

  isCurrent(): boolean {
    for (const [file, stamp] of this.stamps) if (stampAt(file) !== stamp) return false;
    return true;
  }
}
