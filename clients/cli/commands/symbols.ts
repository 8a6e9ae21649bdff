// The questions about one symbol, and the search that finds it.
import { Option, type Command } from 'commander';
import { SYMBOL_KINDS, type SymbolKind } from '../../../server/model/kinds.ts';
import type { EditKind } from '../../../server/queries/answers.ts';
import { ask, limitOf, show, targetOf, wholeNumber, type SharedOptions } from '../run.ts';

interface TargetOptions extends SharedOptions {
  file?: string;
  depth?: number;
  change?: EditKind;
  format?: 'text' | 'json' | 'mermaid';
}

const CHANGES: readonly EditKind[] = ['rename', 'remove', 'signature', 'type', 'require', 'body'];

const withTarget = (program: Command, name: string, description: string): Command =>
  program
    .command(name)
    .description(description)
    .argument('<target>', 'a name, Container.member, an id, file:line:column, or a file')
    .option('--file <path>', 'the file or directory that declares the target');

const depthOption = (steps = 3): Option =>
  new Option('--depth <n>', `how many steps to follow, at most 10 (default: ${steps})`).argParser(wholeNumber);

const paramsOf = (target: string, options: TargetOptions) => (root: string) => ({
  ...targetOf(root, target, options.file),
  depth: options.depth,
  change: options.change,
  // A large picture is folded, not cut.
  limit: options.format === 'mermaid' ? options.limit : limitOf(options),
});

export function register(program: Command): void {
  withTarget(program, 'usages', 'list the direct consumers of a symbol, renamed ones first').action(
    async (target: string, options: TargetOptions) => {
      const answer = await ask(options, 'usages', paramsOf(target, options));
      await show(options, answer, async () => (await import('../text/consumers.ts')).renderConsumers(answer, false));
    },
  );

  withTarget(program, 'impact', 'list what a change to a symbol can break')
    .addOption(depthOption())
    .addOption(new Option('--change <kind>', 'keep only what this kind of edit affects').choices(CHANGES))
    .addOption(new Option('--format <format>', 'how to print the answer').choices(['text', 'json', 'mermaid']))
    .action(async (target: string, options: TargetOptions) => {
      const answer = await ask(options, 'impact', paramsOf(target, options));
      await show(options, answer, async () =>
        options.format === 'mermaid'
          ? (await import('../mermaid/answers.ts')).drawImpact(answer)
          : (await import('../text/consumers.ts')).renderConsumers(answer, true),
      );
    });

  withTarget(program, 'deps', 'list what a symbol depends on')
    .addOption(depthOption())
    .action(async (target: string, options: TargetOptions) => {
      const answer = await ask(options, 'dependencies', paramsOf(target, options));
      await show(options, answer, async () => (await import('../text/symbols.ts')).renderDependencies(answer));
    });

  program
    .command('path')
    .description('list the shortest chains of sites by which one symbol, file or test depends on another')
    .argument('<from>', 'the target that depends')
    .argument('<to>', 'the target that is depended on')
    .addOption(depthOption(10))
    .action(async (from: string, to: string, options: TargetOptions) => {
      const answer = await ask(options, 'path', (root) => ({
        from: targetOf(root, from).target,
        to: targetOf(root, to).target,
        depth: options.depth,
        limit: options.limit,
      }));
      await show(options, answer, async () => (await import('../text/path.ts')).renderPath(answer));
    });

  program
    .command('search')
    .description('find symbols by all or part of their name')
    .argument('<query>', 'a name, a part of one, or an abbreviation')
    .addOption(new Option('--kind <kind>', 'keep only symbols of this kind').choices(SYMBOL_KINDS))
    .action(async (query: string, options: SharedOptions & { kind?: SymbolKind }) => {
      const answer = await ask(options, 'search', { query, kind: options.kind, limit: limitOf(options) });
      await show(options, answer, async () => (await import('../text/symbols.ts')).renderSearch(answer));
    });
}
