#!/usr/bin/env node
// The `knockon` command. Each file in commands/ registers its own and loads what is heavy only when it runs.
import { Command, CommanderError } from 'commander';
import { messageOf, UserError } from '../../server/model/errors.ts';
import { VERSION } from '../../server/model/version.ts';
import * as daemon from './commands/daemon.ts';
import * as flows from './commands/flows.ts';
import * as gates from './commands/gates.ts';
import * as graph from './commands/graph.ts';
import * as hook from './commands/hook.ts';
import * as init from './commands/init.ts';
import * as servers from './commands/servers.ts';
import * as symbols from './commands/symbols.ts';
import * as tests from './commands/tests.ts';
import * as watch from './commands/watch.ts';
import { exitWhenOutputCloses, printJson } from './output.ts';
import { Exit, wholeNumber } from './run.ts';
import { safe } from './text/style.ts';

const COMMANDS = [symbols, flows, tests, gates, graph, watch, init, hook, servers, daemon];

function createProgram(): Command {
  const program = new Command('knockon')
    .description('Answers "what breaks if I change this?" from a symbol graph, with no build.')
    .version(VERSION)
    .option('--root <dir>', 'the repository (default: the enclosing one, else the working directory)')
    .option('--json', 'print JSON')
    .option('--no-daemon', 'do the work in this process')
    .option('--limit <n>', 'list at most this many results; totals still count all', wholeNumber)
    .configureHelp({ showGlobalOptions: true })
    .configureOutput({ outputError: () => {} })
    .exitOverride()
    .hook('preAction', (_, command) => {
      for (const [name, value] of Object.entries(program.opts())) command.setOptionValue(name, value);
      if (command.getOptionValue('format') === 'json') command.setOptionValue('json', true);
    });
  for (const { register } of COMMANDS) register(program);
  return program;
}

/** The cause goes to standard error, and with `--json` to standard output too. */
async function report(error: unknown): Promise<void> {
  const isUsage = error instanceof CommanderError;
  if (isUsage && error.exitCode === 0) return;
  process.exitCode = Exit.CouldNotRun;
  if (isUsage && error.code === 'commander.help') return;

  const message = isUsage ? error.message.replace(/^error: /, '') : messageOf(error);
  const isExpected = isUsage || error instanceof UserError;
  const detail = isExpected || !(error instanceof Error) ? message : (error.stack ?? message);
  process.stderr.write(`knockon: ${detail.split('\n').map(safe).join('\n')}\n`);
  const data = error instanceof UserError && typeof error.data === 'object' ? error.data : undefined;
  if (process.argv.includes('--json')) await printJson({ error: message, ...data });
}

exitWhenOutputCloses();
void createProgram().parseAsync().catch(report);
