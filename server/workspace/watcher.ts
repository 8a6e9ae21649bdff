// Says where to look. Events are only hints; what matters is which directories the watcher can
// vouch for, meaning that every change in them up to now has been hinted at.
//
// That takes a barrier. Linux queues an inotify event before the write that caused it returns, so
// polling the event loop once delivers them all. Other systems, and network file systems, report
// late or not at all. There the watcher vouches for nothing and only prompts background updates.
import fs from 'node:fs';
import path from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { FSWatcher } from 'chokidar';
import { messageOf } from '../model/errors.ts';
import { dirOf, joinPath } from '../model/paths.ts';

/** These systems watch a whole tree with one handle. */
const RECURSIVE = process.platform === 'darwin' || process.platform === 'win32';

/** The `statfs` types whose files can change behind the kernel's back: NFS, SMB, CIFS, 9p, FUSE, Ceph, VirtualBox. */
const REMOTE_TYPES = [0x6969, 0x517b, 0xfe534d42, 0xff534d42, 0x01021997, 0x65735546, 0x00c36400, 0x786f4256];

/** The kernel drops events unannounced once 16,384 are queued. */
const FLOOD = 8000;

/** All watchers of a process share one queue. */
let eventCount = 0;

interface Watch {
  handle?: FSWatcher;
  /** Changes before it was `ready` raised no event, so it is `trusted` only from the next listing. */
  state: 'waiting' | 'ready' | 'trusted' | 'failed';
}

export class Watcher {
  private readonly hasBarrier: boolean;
  private readonly watches = new Map<string, Watch>();
  private readonly unopened = new Set<string>();
  /** The directories whose watches have failed, at once or later. */
  readonly failed = new Set<string>();
  private hints = new Map<string, boolean>();
  private eventsSeen = eventCount;
  private opening = false;
  private failure?: string;

  constructor(
    private readonly root: string,
    private readonly onHint: (dir: string) => void,
  ) {
    this.hasBarrier =
      process.platform === 'linux' &&
      !process.env.CHOKIDAR_USEPOLLING &&
      !REMOTE_TYPES.includes(fs.statfsSync(root).type);
  }

  /** Set while some directory cannot be watched. */
  get notice(): string | undefined {
    const failed = this.failed.size;
    if (failed === 0) return undefined;
    return `${failed} of ${this.watches.size} directories are not watched: ${this.failure}. They are looked at for each question instead.`;
  }

  /** The paths hinted at since the last call, each with whether something was created, removed or moved there. */
  async drain(): Promise<Map<string, boolean>> {
    // The first turn may end a poll that began before the call.
    await nextTurn();
    await nextTurn();
    // A lost event may have been the one that told of a replaced directory, so start again from the root.
    if (eventCount - this.eventsSeen > FLOOD && this.hasBarrier) this.hints.set('', true);
    this.eventsSeen = eventCount;
    const { hints } = this;
    this.hints = new Map();
    return hints;
  }

  vouchesFor(dir: string): boolean {
    return this.hasBarrier && this.watches.get(dir)?.state === 'trusted';
  }

  /** Call just before listing a directory. */
  listing(dir: string): void {
    const watch = this.watches.get(dir);
    if (watch?.state === 'ready') watch.state = 'trusted';
  }

  /** The directory is watched after the next `start`. */
  add(dir: string): void {
    if (RECURSIVE && dir !== '') return;
    this.watches.set(dir, { state: 'waiting' });
    this.unopened.add(dir);
  }

  remove(dir: string): void {
    void this.watches.get(dir)?.handle?.close();
    this.watches.delete(dir);
    this.failed.delete(dir);
    this.unopened.delete(dir);
  }

  /** Opens the watches that were added, one at a time so that questions go first. */
  async start(): Promise<void> {
    if (this.opening || this.unopened.size === 0) return;
    this.opening = true;
    const chokidar = await import('chokidar');
    for (const dir of this.unopened) {
      this.unopened.delete(dir);
      await this.open(chokidar.watch, dir, this.watches.get(dir)!);
    }
    this.opening = false;
    // One more listing makes them trusted.
    this.onHint('');
  }

  close(): void {
    for (const dir of this.watches.keys()) this.remove(dir);
  }

  private open(create: typeof import('chokidar').watch, dir: string, watch: Watch): Promise<void> {
    const absolute = path.join(this.root, dir);
    // Chokidar's own events are throttled and cost memory for each file, so it is told to ignore
    // every entry, and only the raw events are used.
    const handle = create(absolute, {
      depth: RECURSIVE ? undefined : 0,
      ignored: (each) => path.resolve(each) !== absolute,
      ignoreInitial: true,
      followSymlinks: false,
      atomic: false,
    });
    watch.handle = handle;
    handle.on('raw', (event, name) => this.hint(dir, event, name));
    return new Promise((opened) => {
      // A handle that is closed meanwhile never gets ready.
      const timer = setTimeout(opened, 200).unref();
      handle.on('error', (error) => {
        watch.state = 'failed';
        if (this.watches.get(dir) === watch) this.failed.add(dir);
        this.failure = describe(error);
      });
      handle.on('ready', () => {
        if (watch.state === 'waiting') watch.state = 'ready';
        clearTimeout(timer);
        opened();
      });
    });
  }

  private hint(dir: string, event: string, name: string | null): void {
    eventCount++;
    const hinted = joinPath(dir, (name ?? '').replaceAll(path.sep, '/'));
    // Without a barrier every scan looks at everything, so there is nothing to remember.
    if (this.hasBarrier) {
      const replaced = event === 'rename';
      this.hints.set(hinted, replaced || this.hints.get(hinted) === true);
      // The root has no watched parent. Its own removal is reported under its own name.
      if (replaced && hinted === path.basename(this.root)) this.hints.set('', true);
    }
    this.onHint(dirOf(hinted));
  }
}

function describe(error: unknown): string {
  const { code } = error as NodeJS.ErrnoException;
  if (code === 'ENOSPC') return 'the watch limit is reached (raise fs.inotify.max_user_watches)';
  if (code === 'EMFILE') return 'the watch limit is reached (raise fs.inotify.max_user_instances or ulimit -n)';
  return messageOf(error);
}
