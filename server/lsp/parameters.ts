// Turns the parameters of a `knockon/*` request from an editor's terms (URIs, 0-based positions) into
// those that the request has for every client.
import * as z from 'zod';
import { UserError } from '../model/errors.ts';
import { moduleId } from '../model/ids.ts';
import type { Uris } from './common/uris.ts';

const EDITOR_PARAMS = z.looseObject({
  textDocument: z.object({ uri: z.string() }).optional(),
  position: z.object({ line: z.int().min(0), character: z.int().min(0) }).optional(),
});

/** The parameter that a whole document stands for, where it is not the target. */
const FILE_LISTS: Record<string, string | undefined> = { radius: 'files', flows: 'touching' };
const TAKES_TARGET = new Set(['usages', 'impact', 'dependencies', 'tests']);

export function requestParams(uris: Uris, name: string, given: unknown): Record<string, unknown> {
  const pathOf = (uri: string): string => {
    const path = uris.pathOf(uri);
    if (path === undefined) throw new UserError(`${uri} is not in ${uris.uriOf('')}`);
    return path;
  };
  const plain = (value: unknown): unknown =>
    Array.isArray(value)
      ? value.map(plain)
      : typeof value === 'string' && value.startsWith('file://')
        ? pathOf(value)
        : value;

  const parsed = EDITOR_PARAMS.safeParse(given ?? {});
  if (!parsed.success) throw new UserError(z.prettifyError(parsed.error));
  // The forwarder has routed by the folder, which is all that it is for.
  const { textDocument, position, workspaceFolder: _, workDoneToken: __, ...params } = parsed.data;
  for (const key of ['file', 'files', 'touching']) if (key in params) params[key] = plain(params[key]);
  if (!textDocument) return params;

  const path = pathOf(textDocument.uri);
  const list = FILE_LISTS[name];
  const here = position ? `${path}:${position.line + 1}:${position.character + 1}` : moduleId(path);
  if (list) params[list] ??= [path];
  else if (name === 'path') params[params['from'] === undefined ? 'from' : 'to'] ??= here;
  else if (TAKES_TARGET.has(name) && params['base'] === undefined) params['target'] ??= here;
  return params;
}
