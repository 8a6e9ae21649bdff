// Sends a request to the session or sessions that it concerns.
import { ErrorCodes, ResponseError, type CancellationToken } from 'vscode-jsonrpc/node';
import { PREFIX } from '../../server/lsp/common/protocol.ts';
import { within } from '../../server/lsp/common/wire.ts';
import { failure, type Backend } from './backend.ts';

export interface Routes {
  backendOf(uri: string): Backend | undefined;
  allBackends(): Backend[];
  /** The editor was told that there are no lenses, because they were not there in time. */
  lensesCameLate(): void;
}

/** The places where parameters may name a document. */
interface Addressed {
  textDocument?: { uri?: unknown };
  item?: { uri?: unknown };
  data?: { uri?: unknown };
  workspaceFolder?: unknown;
  file?: unknown;
  files?: unknown[];
  target?: unknown;
}

/** Editors hold the main server's answer to these until ours arrives. */
const URGENT = new Set(['textDocument/hover', 'textDocument/codeLens']);
/** The promise is 100 ms at the editor; the rest is for the pipes and a busy machine. */
const URGENT_MS = 85;

const STANDARD = new Set([
  ...URGENT,
  'codeLens/resolve',
  'textDocument/codeAction',
  'textDocument/prepareRename',
  'textDocument/rename',
  'textDocument/references',
  'textDocument/definition',
  'textDocument/implementation',
  'textDocument/documentSymbol',
  'textDocument/prepareCallHierarchy',
  'callHierarchy/incomingCalls',
  'callHierarchy/outgoingCalls',
  'textDocument/prepareTypeHierarchy',
  'typeHierarchy/supertypes',
  'typeHierarchy/subtypes',
  'workspace/symbol',
]);

export const isServed = (method: string): boolean => STANDARD.has(method) || method.startsWith(PREFIX);

function uriIn({ textDocument, item, data, workspaceFolder, file, files }: Addressed): string | undefined {
  const isFileUri = (value: unknown) => typeof value === 'string' && value.startsWith('file:');
  const uri = (textDocument ?? item ?? data)?.uri ?? workspaceFolder ?? [file, files?.[0]].find(isFileUri);
  return typeof uri === 'string' ? uri : undefined;
}

export async function route(routes: Routes, method: string, sent: unknown, token: CancellationToken): Promise<unknown> {
  const params: Addressed = sent ?? {};
  const ask = (backend: Backend) => backend.request(method, params, token);
  const uri = uriIn(params);
  if (uri !== undefined) {
    const backend = routes.backendOf(uri);
    if (!backend && method.startsWith(PREFIX)) throw failure(`${uri} is in no workspace folder`);
    if (!backend) return method === 'codeLens/resolve' ? params : null;
    // Editors ask for these as the cursor moves.
    if (method === 'textDocument/codeAction') return ask(backend).catch(() => null);
    if (!URGENT.has(method)) return ask(backend);
    // A root that cannot be served has said so once, which is enough.
    const asked = ask(backend).catch(() => null);
    const timely = await within(URGENT_MS, asked);
    if (timely === undefined && method === 'textDocument/codeLens') {
      void asked.then((late) => late && routes.lensesCameLate());
    }
    return timely ?? null;
  }
  if (method === 'workspace/symbol') return (await answersOf(routes.allBackends(), ask)).flatMap(({ value }) => value);
  if (!method.startsWith(PREFIX)) throw new ResponseError(ErrorCodes.InvalidParams, `${method} needs a document`);

  const backends = routes.allBackends();
  if (backends.length === 0) throw failure('no workspace folder is being served');
  if (params.target === undefined) return ask(backends[0]!);
  const answers = await answersOf(backends, ask);
  if (answers.length === 1) return answers[0]!.value;
  const roots = answers.map(({ root }) => root).join(', ');
  throw failure(`${params.target} is in several workspace folders (${roots}); pass workspaceFolder to choose one`);
}

/** The answers of the backends that have one. Fails only if all of them do. */
async function answersOf(backends: Backend[], ask: (backend: Backend) => Promise<unknown>) {
  const results = await Promise.allSettled(backends.map(ask));
  const answers = results.flatMap((result, index) =>
    result.status === 'fulfilled' ? { root: backends[index]!.root, value: result.value } : [],
  );
  const [first] = results;
  if (answers.length === 0 && first?.status === 'rejected') throw first.reason;
  return answers;
}
