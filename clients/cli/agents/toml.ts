// Adds a table to a TOML file and takes it out again, leaving every other byte as it is.
import { parse, stringify, TomlError } from 'smol-toml';
import { UserError } from '../../../server/model/errors.ts';
import type { Setting } from './hosts.ts';

function has(text: string, { keys }: Setting): boolean {
  try {
    return keys.reduce<unknown>((table, key) => (table as Record<string, unknown>)?.[key], parse(text)) !== undefined;
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    throw new UserError(`line ${error.line}: ${error.message.split('\n')[0]}`);
  }
}

export function addToml(text: string, setting: Setting): string {
  if (has(text, setting)) return text;
  const table = `${text === '' ? '' : '\n'}[${setting.keys.join('.')}]\n${stringify(setting.value).trim()}\n`;
  const edited = text + (text.includes('\r\n') ? table.replaceAll('\n', '\r\n') : table);
  // An inline table cannot be added to.
  has(edited, setting);
  return edited;
}

/** Takes out the table and those inside it. Comments stay, since they may be about what follows. */
export function removeToml(text: string, setting: Setting): string {
  if (!has(text, setting)) return text;
  const name = setting.keys.join('.');
  const kept: string[] = [];
  let isInside = false;
  for (const line of text.split(/(?<=\n)/)) {
    const header = /^\s*\[+\s*([\w."'-]+)/.exec(line)?.[1];
    if (header !== undefined) isInside = `${header}.`.startsWith(`${name}.`);
    if (header !== undefined && isInside && kept.at(-1)?.trim() === '') kept.pop();
    if (!isInside || /^\s*(#|$)/.test(line)) kept.push(line);
  }
  const edited = kept.join('');
  if (has(edited, setting)) throw new UserError(`${name} is no table of its own, so remove it by hand`);
  return edited;
}
