// What an editor compares with. A commit on a branch must not hide what the branch has broken, so by default it is the
// commit at which HEAD left the default branch.
import { UserError } from '../../model/errors.ts';
import { git } from '../git.ts';
import { resolveBase, resolveCommit } from './commits.ts';

/** The first of these that exists is the default branch. */
const DEFAULT_BRANCHES = [
  'remotes/origin/HEAD',
  'remotes/origin/main',
  'remotes/origin/master',
  'heads/main',
  'heads/master',
].map((name) => `refs/${name}`);

/** It is asked for after every pause in typing, and moves without HEAD only at a fetch or a push. */
const KEEP_MS = 10_000;

/** The commit at the tip of the default branch. */
async function defaultTip(root: string): Promise<string | undefined> {
  const listed = await git(root, ['for-each-ref', '--format=%(refname) %(objectname)', ...DEFAULT_BRANCHES]);
  const tips = new Map(
    String(listed)
      .split('\n')
      .map((line) => line.split(' ') as [string, string]),
  );
  return DEFAULT_BRANCHES.map((name) => tips.get(name)).find(Boolean);
}

export class BranchBase {
  private known?: { key: string; until: number; base: string };
  private fork?: { key: string; commit: string };

  constructor(private readonly root: string) {}

  /** A commit, or `HEAD` where git has none to give. `setting` is a revision, or '' for the default. */
  async find(setting: string): Promise<string> {
    const { root } = this;
    const head = await resolveCommit(root, 'HEAD').catch((error: unknown) => {
      if (!(error instanceof UserError)) throw error;
    });
    if (!head) return 'HEAD';
    const key = `${head} ${setting}`;
    if (this.known?.key !== key || this.known.until < performance.now()) {
      const base = (await (setting ? resolveBase(root, setting, head) : this.forkPoint(head))) ?? head;
      this.known = { key, until: performance.now() + KEEP_MS, base: base === head ? 'HEAD' : base };
    }
    return this.known.base;
  }

  /** Starting git holds the thread for longer in a larger process, so it is not asked what cannot have changed. */
  private async forkPoint(head: string): Promise<string | undefined> {
    const tip = await defaultTip(this.root);
    if (tip === undefined || tip === head) return tip;
    const key = `${tip} ${head}`;
    if (this.fork?.key !== key) {
      // A shallow clone, or a branch with a history of its own, has no merge base.
      const commit = await git(this.root, ['merge-base', tip, head]).then(String, () => '');
      this.fork = commit ? { key, commit: commit.trim() } : undefined;
    }
    return this.fork?.commit;
  }
}
