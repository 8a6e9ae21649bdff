// What knockon adds to LSP. The forwarder loads this too, to answer `initialize` before there is a
// session, so it must stay free of the graph and the queries.
import { TextDocumentSyncKind, type InitializeResult, type ServerCapabilities } from 'vscode-languageserver';
import { VERSION } from '../../model/version.ts';
import type { RequestName } from '../../requests/index.ts';
import { LIST_REQUEST } from './listing.ts';

export const PREFIX = 'knockon/';

const REQUEST_NAMES: readonly RequestName[] = [
  'usages',
  'impact',
  'dependencies',
  'path',
  'routes',
  'search',
  'status',
  'export',
  'index',
  'radius',
  'flows',
  'tests',
  'diff',
  'check',
  'audit',
];

/** Asks for the URI that the paths in an answer are relative to. */
export const ROOT_REQUEST = `${PREFIX}root`;

export const DID_UPDATE = `${PREFIX}didUpdate`;

export interface DidUpdateParams {
  root: string;
  /** `failed`: no graph could be built. `disconnected` lasts from the loss of the daemon until the next session. */
  state: 'indexing' | 'ready' | 'failed' | 'disconnected';
  /** How many source files the graph has; only when ready. */
  files?: number;
}

/** The command of a code lens. Editors implement it. */
export const SHOW_USAGES = 'knockon.showUsages';

/** Each applies without a restart. An empty `base` is the merge base with the default branch. */
export const DEFAULT_SETTINGS = { diagnostics: true, codeLens: true, hover: true, fullHover: false, base: '' };
export type Settings = typeof DEFAULT_SETTINGS;

/** `settings` with the values that `given` sets. Editors send other keys too, which are not ours to judge. */
export function withSettings(settings: Settings, given: unknown): Settings {
  const merged = { ...settings };
  for (const name of Object.keys(settings) as (keyof Settings)[]) {
    const value = (given as Partial<Record<string, unknown>> | null | undefined)?.[name];
    if (typeof value === typeof settings[name]) Object.assign(merged, { [name]: value });
  }
  return merged;
}

const NAVIGATION: ServerCapabilities = {
  referencesProvider: true,
  definitionProvider: true,
  implementationProvider: true,
  callHierarchyProvider: true,
  typeHierarchyProvider: true,
  documentSymbolProvider: true,
  workspaceSymbolProvider: true,
  renameProvider: { prepareProvider: true },
};

export function initializeResult(options: { companion?: unknown } | null | undefined): InitializeResult {
  return {
    serverInfo: { name: 'knockon', version: VERSION },
    capabilities: {
      positionEncoding: 'utf-16',
      textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental },
      workspace: { workspaceFolders: { supported: true, changeNotifications: true } },
      hoverProvider: true,
      codeLensProvider: { resolveProvider: true },
      codeActionProvider: { codeActionKinds: ['quickfix'] },
      // Beside a main server, editors would list each location twice.
      ...(options?.companion === true ? {} : NAVIGATION),
      experimental: {
        knockon: { requests: [...REQUEST_NAMES.map((name) => PREFIX + name), LIST_REQUEST, ROOT_REQUEST] },
      },
    },
  };
}
