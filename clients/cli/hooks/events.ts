// The JSON that coding agents send to a hook, and the reply that each of them reads.
import path from 'node:path';
import { unique } from '../../../server/model/collections.ts';
import { messageOf, UserError } from '../../../server/model/errors.ts';

export interface AgentEvent {
  /** Where the agent works. */
  cwd: string | undefined;
  /** Absolute. */
  files: string[];
  /** Some hosts run a hook for every tool, whatever its matcher says. */
  isEdit: boolean;
  /** Absent if the event is no known host's. */
  reply?(context: string): object;
}

type Fields = Record<string, unknown>;

/** A pipe that nobody writes to must not hold up the edit. */
const INPUT_WAIT_MS = 1000;

const EDIT_TOOL = /edit|write|create|replace|patch|delete/i;
const PATH_KEYS = ['file_path', 'filePath', 'notebook_path', 'path'];
const LIST_KEYS = ['files', 'edits', 'replacements'];
const PATCH_KEYS = ['command', 'input', 'patch'];
const PATCHED_FILE = /^\*\*\* (?:Add File|Update File|Delete File|Move to): (.+)$/gm;

const isFields = (value: unknown): value is Fields => typeof value === 'object' && value !== null;
const textOf = (value: unknown): string | undefined => (typeof value === 'string' && value !== '' ? value : undefined);

const patched = (patch: unknown): string[] =>
  Array.from(textOf(patch)?.matchAll(PATCHED_FILE) ?? [], ([, file]) => file!.trim());

const named = (item: unknown): string[] =>
  (isFields(item) ? PATH_KEYS.map((key) => item[key]) : [item]).flatMap((value) => textOf(value) ?? []);

/** The arguments of a tool: an object, the JSON of one, or a patch. */
function filesIn(input: unknown): string[] {
  if (typeof input === 'string') return input.trimStart().startsWith('{') ? filesIn(parse(input)) : patched(input);
  if (!isFields(input)) return [];
  const items = LIST_KEYS.flatMap((key) => (Array.isArray(input[key]) ? (input[key] as unknown[]) : []));
  return [...[input, ...items].flatMap(named), ...PATCH_KEYS.flatMap((key) => patched(input[key]))];
}

function replyTo(event: Fields): AgentEvent['reply'] {
  const hookEventName = textOf(event['hook_event_name']);
  // Copilot's command line, in each of its two formats.
  if ('toolName' in event || 'tool_result' in event) return (additionalContext) => ({ additionalContext });
  if (hookEventName === undefined) return undefined;
  // Cursor.
  if (/^[a-z]/.test(hookEventName)) return (context) => ({ additional_context: context });
  return (additionalContext) => ({ hookSpecificOutput: { hookEventName, additionalContext } });
}

function parse(text: string): unknown {
  try {
    // Trimming also takes a byte order mark, which some hosts send on Windows.
    return JSON.parse(text.trim() || '{}');
  } catch (error) {
    throw new UserError(`standard input is not a JSON event: ${messageOf(error)}`);
  }
}

async function readInput(): Promise<string> {
  if (process.stdin.isTTY) return '';
  const timer = setTimeout(() => process.stdin.destroy(), INPUT_WAIT_MS);
  let text = '';
  process.stdin.setEncoding('utf8').on('data', (chunk: string) => {
    text += chunk;
    timer.refresh();
  });
  await new Promise((done) => process.stdin.once('end', done).once('close', done));
  clearTimeout(timer);
  return text;
}

export async function readEvent(): Promise<AgentEvent> {
  const parsed = parse(await readInput());
  const event = isFields(parsed) ? parsed : {};
  const roots = event['workspace_roots'];
  const cwd = textOf(event['cwd']) ?? textOf(Array.isArray(roots) ? roots[0] : undefined);
  const tool = textOf(event['tool_name'] ?? event['toolName']);
  const files = [...filesIn(event['tool_input'] ?? event['toolArgs']), ...named(event['file_path'])];
  return {
    cwd,
    files: unique(files.map((file) => path.resolve(cwd ?? '.', file))),
    isEdit: tool === undefined || (EDIT_TOOL.test(tool) && files.length > 0),
    reply: replyTo(event),
  };
}
