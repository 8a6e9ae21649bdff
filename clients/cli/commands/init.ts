// `knockon init`: a starter knockon.toml, or the settings of coding agents.
import fs from 'node:fs';
import path from 'node:path';
import { Option, type Command } from 'commander';
import { messageOf, UserError } from '../../../server/model/errors.ts';
import { CONFIG_FILE } from '../../../server/model/paths.ts';
import { findRoot } from '../../../server/workspace/root.ts';
import { AGENTS, type Agent } from '../agents/hosts.ts';
import { show, type SharedOptions } from '../run.ts';
import { safe } from '../text/style.ts';

/** Everything in it is commented out, so it changes nothing until edited. */
const STARTER = `## knockon's settings and rules. Remove the single "#" from what you want, and run \`knockon check\`.
## Globs start at this directory. One that names a directory covers all in it, and "!" makes an exception.

## Files to leave out, beside those that git ignores.
# [index]
# exclude = ["vendor", "**/*.generated.ts"]

## More entry points, beside those of the known frameworks.
# [flows]
# names = ["job*"]
# annotations = ["Cron"]

## A rule has a name, a kind and a severity: "error" fails the check, "warning" does not.

## No import from one place to another. "to" may also name a package.
# [[rule]]
# name = "ui-stays-off-the-database"
# kind = "forbid-dependency"
# from = "src/ui"
# to = ["src/db", "pg"]

## No use of any kind, even of a value whose type is never imported.
# [[rule]]
# name = "nothing-new-on-legacy"
# kind = "forbid-reference"
# from = ["src", "!src/legacy"]
# to = "src/legacy"

## Outermost first. Imports may only point inwards.
# [[rule]]
# name = "layers"
# kind = "layers"
# layers = ["src/ui", "src/services", "src/db"]

# [[rule]]
# name = "features-stand-alone"
# kind = "independence"
# modules = ["src/billing", "src/search"]

## The level is "file" or "directory".
# [[rule]]
# name = "no-cycles"
# kind = "no-cycles"
# scope = "src"
# level = "file"

## Needs \`check --base REV\`.
# [[rule]]
# name = "user-payload-is-a-contract"
# kind = "no-field-removal"
# symbol = "UserPayload"

## Symbols are chosen by a glob of files, by a name, or as "files::name::kind".
# [[rule]]
# name = "new-services-have-tests"
# kind = "requires-test"
# symbols = "src/services"
# new_only = true

# [[rule]]
# name = "routes-check-access"
# kind = "requires-dependency"
# from = "src/routes"
# to = "src/auth"

# [[rule]]
# name = "services-are-named-so"
# kind = "naming-convention"
# symbols = "src/services::*::class"
# matches = "Service$"

## The next three are warnings unless you say otherwise.
# [[rule]]
# name = "no-hubs"
# kind = "max-fan-in"
# threshold = 100

# [[rule]]
# name = "no-sprawl"
# kind = "max-fan-out"
# threshold = 40

# [[rule]]
# name = "no-dead-code"
# kind = "no-orphans"
# scope = "src"
# roots = ["src/index.ts"]

## Findings of \`knockon audit\` that you accept, by id, each with its reason.
# [suppress]
# dead-on-arrival-0123456789ab = "its caller comes with the next change"
`;

interface InitOptions extends SharedOptions {
  agent?: Agent[];
  undo?: boolean;
}

async function initAgents(options: InitOptions): Promise<void> {
  const { agent: agents = [...AGENTS], undo = false } = options;
  const files = (await import('../agents/register.ts')).register(findRoot(options.root), agents, undo);
  await show(options, { files }, () =>
    files.length === 0
      ? [undo ? 'No agent has knockon in its settings' : 'Already set up']
      : files.map((file) => `${undo ? 'Removed from' : 'Added to'} ${file}`),
  );
}

export function register(program: Command): void {
  program
    .command('init')
    .description(`write a commented starter ${CONFIG_FILE}, or set up coding agents`)
    .addOption(
      new Option('--agent <name...>', "add the MCP server and the edit hooks to an agent's settings").choices(AGENTS),
    )
    .option('--undo', 'take them out again, by default for every agent')
    .action(async (options: InitOptions) => {
      if (options.agent ?? options.undo) return initAgents(options);
      const file = path.join(findRoot(options.root), CONFIG_FILE);
      try {
        fs.writeFileSync(file, STARTER, { flag: 'wx' });
      } catch (error) {
        const exists = (error as NodeJS.ErrnoException).code === 'EEXIST';
        throw new UserError(exists ? `${file} already exists, and was left as it is` : messageOf(error));
      }
      await show(options, { file }, () => [`Wrote ${safe(file)}`]);
    });
}
