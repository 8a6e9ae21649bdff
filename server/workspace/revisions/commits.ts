// From what a user wrote for a revision to a commit. A failure is always an error that names its cause.
import { messageOf, UserError } from '../../model/errors.ts';
import { git } from '../git.ts';
import { spelledHead } from './head.ts';

const gitLine = async (root: string, args: string[]): Promise<string> => (await git(root, args)).toString().trim();

/** For the commands whose failure is itself an answer. */
const gitLineIfAny = (root: string, args: string[]): Promise<string | undefined> =>
  gitLine(root, args).catch(() => undefined);

async function shallowHint(root: string): Promise<string> {
  const isShallow = (await gitLineIfAny(root, ['rev-parse', '--is-shallow-repository'])) === 'true';
  return isShallow ? '. This clone is shallow: fetch the base and its history (`git fetch --unshallow`)' : '';
}

/** HEAD names a branch that has no commit yet. A branch whose commit is lost is not that. */
async function isUnborn(root: string): Promise<boolean> {
  const branch = await gitLineIfAny(root, ['symbolic-ref', '--quiet', 'HEAD']);
  return branch !== undefined && !(await gitLineIfAny(root, ['rev-parse', '--verify', '--quiet', branch]));
}

/** By root. */
const lastHeads = new Map<string, string>();

/** The full hash of a commit; undefined for HEAD before the first commit. */
export async function resolveCommit(root: string, revision: string): Promise<string | undefined> {
  if (/^-|^\^|\0/.test(revision) || revision === '') throw new UserError(`"${revision}" is not a revision`);
  if (revision === 'HEAD' && lastHeads.get(root) === spelledHead(root)) return lastHeads.get(root);
  const commit = await gitLineIfAny(root, ['rev-parse', '--verify', '--quiet', `${revision}^{commit}`]);
  if (commit && revision === 'HEAD') lastHeads.set(root, commit);
  if (commit) return commit;
  await git(root, ['rev-parse', '--git-dir']).catch((error: unknown) => {
    throw new UserError(`cannot read revisions: ${messageOf(error)}`);
  });
  if (revision === 'HEAD' && (await isUnborn(root))) return undefined;
  throw new UserError(`unknown revision "${revision}"${await shallowHint(root)}`);
}

/** Branches, and the refs under which hosts publish a pull request's branch. */
const BRANCH = /^refs\/(?:heads|remotes|pull|merge-requests)\//;
/** Each holds the tip of a branch. ORIG_HEAD holds a place where HEAD itself was, and is a commit. */
const BRANCH_TIPS = ['FETCH_HEAD', 'MERGE_HEAD'];

async function isBranch(root: string, revision: string): Promise<boolean> {
  if (revision === 'HEAD' || revision === '@') return false;
  if (BRANCH_TIPS.includes(revision)) return true;
  const name = await gitLineIfAny(root, ['rev-parse', '--symbolic-full-name', revision]);
  return BRANCH.test(name ?? '');
}

/** Like `resolveCommit`, but a branch stands for the commit at which `head` left it. */
export async function resolveBase(root: string, revision: string, head: string): Promise<string | undefined> {
  const commit = await resolveCommit(root, revision);
  if (!commit || !(await isBranch(root, revision))) return commit;
  const common = (await git(root, ['merge-base', commit, head], { mayFindNothing: true })).toString().trim();
  if (!common) throw new UserError(`"${revision}" and ${head} have no merge base${await shallowHint(root)}`);
  return common;
}
