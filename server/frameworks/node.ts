import { parse as parseJson } from 'jsonc-parser';
import { joinPath } from '../model/paths.ts';
import { escapeRegExp, scripts } from './kit/files.ts';
import type { Framework } from './kit/framework.ts';

const ENTRY_FIELDS = [
  'main',
  'module',
  'browser',
  'source',
  'types',
  'typings',
  'bin',
  'exports',
  'svelte',
  'react-native',
];
const OUTPUT_DIRS = /^(?:(?:dist|lib|build|out|esm?|cjs|umd|types|typings)(?:[-_.][\w-]+)?\/)+/;
const EXTENSION = /(?:\.(?:esm?|cjs|umd|min|module|d))*\.[cm]?[jt]sx?$/;
const MAX_DEPTH = 16;

const stringsIn = (value: unknown, depth = 0): string[] =>
  typeof value === 'string'
    ? [value]
    : Object.values((depth < MAX_DEPTH && value) || {}).flatMap((each) => stringsIn(each, depth + 1));

/** A manifest names what is built, so the source is looked for where builds usually take it from. */
function sourcesOf(target: string): RegExp {
  const stem = target.replace(/^\.\//, '').replace(EXTENSION, '').replace(/\/$/, '/*');
  // Every star of a target stands for the same text.
  const pattern = (path: string) => path.split('*', 2).map(escapeRegExp).join('.*');
  const built = `(?:(?:src|source|lib)/)?${pattern(stem.replace(OUTPUT_DIRS, ''))}`;
  return new RegExp(String.raw`^(?:${pattern(stem)}|${built})(?:/index)?(?:\.\w+)?$`);
}

function offered(text: string): RegExp[] {
  let manifest: Record<string, unknown>;
  try {
    manifest = Object(JSON.parse(text));
  } catch {
    return [];
  }
  const targets = ENTRY_FIELDS.flatMap((field) => stringsIn(manifest[field]));
  // A bundle may have any name, and is then most likely made from the index.
  const isBuilt = targets.some((target) => OUTPUT_DIRS.test(target.replace(/^\.\//, '')));
  return [...targets, ...(isBuilt ? ['src/index'] : targets.length === 0 ? ['./index.js'] : [])].map(sourcesOf);
}

/** `npm test`, `pnpm run test:unit` */
const script: Framework['script'] = ({ command, read, nearest }) => {
  const [program = '', ...args] = command;
  const [first, second] = args.filter((word) => !word.startsWith('-'));
  const name = /^run(-script)?$/.test(first ?? '') ? second : first === 't' ? 'test' : first;
  const manager = /(?:^|[\\/])(npm|pnpm|yarn|bun)(?:\.\w+)?$/.exec(program)?.[1];
  if (!manager || name === undefined || (manager === 'bun' && first === 'test')) return undefined;
  const manifest = read(joinPath(nearest('package.json', 'package.json') ?? '', 'package.json'));
  const text: unknown = parseJson(manifest ?? '')?.scripts?.[name];
  if (typeof text !== 'string') return undefined;
  return { text, separator: manager === 'npm' && !args.includes('--') ? ['--'] : [] };
};

export const node: Framework = {
  languages: 'typescript',
  manifests: 'package.json',
  importers: 'require import',
  transparent: 'freeze',

  events: 'on once addListener prependListener',
  conditions: 'assert ok',
  vagueMatchers: 'notEqual notStrictEqual notDeep*',
  tests: {
    language: 'typescript',
    skipCalls: 't.skip t.todo',
    cases: 't.test Deno.test',
    assertions: /^(assert(\.\w+|[A-Z]\w*)?|t\.assert\.\w+)$/,
  },
  script,
  offers: { manifest: 'package.json', files: offered },
  conventions: [
    // Declarations describe what is elsewhere.
    { files: /\.d\.[cm]?ts$/ },
    { files: scripts('(migrations?|seed(s|ers))/[^/]+'), names: 'default up down seed config', members: 'up down' },
  ],
  loaders: [
    // A specifier that is one plain string is an import like any other.
    { after: /(?:import|require)\((?!\s*(?:'[^'\n]*'|"[^"\n]*"|`[^`$\n]*`)\s*[,)])/, takes: 'specifier' },
    { after: /(?:readdir(?:Sync)?|glob(?:by)?(?:\.?[sS]ync)?|fg(?:\.sync)?)\(/, takes: 'listing' },
    { after: /require(?:All|Dir|Directory)\(/, takes: 'directory' },
  ],
  ownDirectory: '__dirname __filename import.meta.dirname import.meta.url',
  pathJoins: 'join resolve dirname normalize URL fileURLToPath pathToFileURL',
};
