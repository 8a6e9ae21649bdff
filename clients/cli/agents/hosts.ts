// What each coding agent needs in the repository's settings. These files are shared, so they hold no machine's path.

export const AGENTS = ['claude', 'codex', 'copilot', 'cursor', 'gemini'] as const;
export type Agent = (typeof AGENTS)[number];

export interface Setting {
  file: string;
  /** The keys that lead to the value, or for a hook to its list. */
  keys: string[];
  value: object;
  /** For a hook: the start of its command, by which it is found again. */
  command?: string;
  /** The file needs `"version": 1`. */
  isVersioned?: boolean;
}

const SERVER = { command: 'knockon', args: ['mcp'] };
const BEFORE = 'knockon hook run pre-edit';
const AFTER = 'knockon hook run post-edit';

/** An editor starts its servers in no particular directory. */
const IN_EDITOR = { type: 'stdio', command: 'knockon', args: ['mcp', '--root', '${workspaceFolder}'] };

const server = (file: string, table: string, value: object = SERVER): Setting => ({
  file,
  keys: [table, 'knockon'],
  value,
});

function group(file: string, event: string, matcher: string, command: string): Setting {
  // Some hosts refuse the edit if this hook fails, as it does for a colleague who lacks knockon.
  const line = command === BEFORE ? `${command} || exit 0` : command;
  return { file, keys: ['hooks', event], value: { matcher, hooks: [{ type: 'command', command: line }] }, command };
}

const afterEdit = (file: string, matcher: string): Setting => ({
  file,
  keys: ['hooks', 'postToolUse'],
  value: { type: 'command', matcher, command: AFTER },
  command: AFTER,
  isVersioned: true,
});

/** Only Claude Code and Codex show an agent what a hook says before an edit. */
export const SETTINGS: Record<Agent, Setting[]> = {
  claude: [
    server('.mcp.json', 'mcpServers'),
    group('.claude/settings.json', 'PreToolUse', 'Edit|MultiEdit|Write', BEFORE),
    group('.claude/settings.json', 'PostToolUse', 'Edit|MultiEdit|Write', AFTER),
  ],
  codex: [
    server('.codex/config.toml', 'mcp_servers'),
    group('.codex/hooks.json', 'PreToolUse', 'apply_patch', BEFORE),
    group('.codex/hooks.json', 'PostToolUse', 'apply_patch', AFTER),
  ],
  copilot: [
    server('.vscode/mcp.json', 'servers', IN_EDITOR),
    server('.github/mcp.json', 'mcpServers'),
    afterEdit('.github/hooks/knockon.json', 'edit|create|apply_patch|str_replace_editor'),
  ],
  cursor: [server('.cursor/mcp.json', 'mcpServers', IN_EDITOR), afterEdit('.cursor/hooks.json', 'Write|Delete')],
  gemini: [
    server('.gemini/settings.json', 'mcpServers'),
    group('.gemini/settings.json', 'AfterTool', 'write_file|replace', AFTER),
  ],
};
