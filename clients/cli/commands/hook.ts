// `knockon hook`: the pre-commit gate, and the hooks around a coding agent's edits.
import { Argument, type Command } from 'commander';
import { findRoot } from '../../../server/workspace/root.ts';
import { show, type SharedOptions } from '../run.ts';
import { plural, safe } from '../text/style.ts';

const EVENTS = ['pre-commit', 'pre-edit', 'post-edit'] as const;

export function register(program: Command): void {
  const hook = program.command('hook').description("gate commits, and inform a coding agent's edits");

  hook
    .command('install')
    .description('add the gate to the pre-commit hook, keeping what is there')
    .option('--global', 'allow a hooks path that all your repositories share')
    .action(async (options: SharedOptions & { global?: boolean }) => {
      const result = await (await import('../hooks/install.ts')).installHook(findRoot(options.root), options);
      await show(options, result, ({ file, changed }) => [
        `${changed ? 'Installed' : 'Already installed'} in ${safe(file)}`,
      ]);
    });

  hook
    .command('uninstall')
    .description('leave the pre-commit hook as it was before')
    .action(async (options: SharedOptions) => {
      const result = await (await import('../hooks/install.ts')).uninstallHook(findRoot(options.root));
      await show(options, result, ({ file, changed, others }) => [
        `${changed ? 'Removed from' : 'Not installed in'} ${safe(file)}`,
        ...(others > 0 ? [`It still gates ${plural(others, 'other root')}; see --root.`] : []),
      ]);
    });

  hook
    .command('run')
    .description('check what is staged, show the blast radius of a file, or list what is broken')
    .addArgument(new Argument('<event>').choices(EVENTS))
    .argument('[file...]', 'the file being edited (default: from a JSON event on standard input)')
    .action(async (event: (typeof EVENTS)[number], files: string[], options: SharedOptions) => {
      if (event === 'pre-commit') return (await import('../hooks/commit.ts')).preCommit(options);
      const { advise, blastRadius, brokenSites } = await import('../hooks/agent.ts');
      return advise(event === 'pre-edit' ? blastRadius : brokenSites, options, files);
    });
}
