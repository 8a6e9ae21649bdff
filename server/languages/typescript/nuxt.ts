// The names that Nuxt imports for a file: components by their paths, the exports of some folders, and those of packages.
import picomatch from 'picomatch';
import { exportsOf } from '../../frameworks/kit/known.ts';
import type { SourceFile } from '../../graph/source-file.ts';
import { flatMap, groupBy, unique } from '../../model/collections.ts';
import { Space } from '../../model/kinds.ts';
import { baseOf, dirOf, joinPath } from '../../model/paths.ts';
import { camelCase, Published } from '../../../workers/languages/typescript/terms.ts';
import { shared } from '../../resolve/database/memo.ts';
import { bound, NAME_NOT_FOUND, typed, type Binding } from '../../resolve/evaluator/binding.ts';
import { typeOfBinding } from '../../resolve/evaluator/declarations.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { findMember } from '../../resolve/kit/members.ts';
import { itemsAt, propertiesOf, stringOf, tokensOf, type Tokens } from './config-tokens.ts';
import { safeGlobs } from './json.ts';
import { resolveModule } from './modules.ts';
import { exportOf } from './scopes.ts';

interface ComponentFolder {
  path: string;
  prefix: string;
  /** Whether the folders below it are part of a name. */
  hasPathPrefix: boolean;
}

/** An application, or one that another extends. */
interface Layer {
  extended: string[];
  components: ComponentFolder[];
  /** Whether the exports of a file are imported for the pages, and for the server. */
  offers: Record<Side, (path: string) => boolean>;
  /** The folders that are scanned, less any glob. */
  folders: string[];
}

type Side = 'app' | 'server';

const CONFIGS = ['ts', 'js', 'mjs', 'mts'].map((extension) => `nuxt.config.${extension}`);
const SCRIPT = /\.[cm]?[jt]sx?$/;
const COMPONENT = /(\.(client|server))?(\.global|\.island)*\.(vue|[jt]sx?)$/;
const PACKAGES = ['vue', 'pinia', 'nuxt/app', 'h3'];

const optionsOf = (value: Tokens = []) => new Map(value[0] === '{' ? propertiesOf(itemsAt(value, 0)) : []);
const listOf = (value: Tokens = []): Tokens[] => (value[0] === '[' ? itemsAt(value, 0) : [value]);
const textOf = (value: Tokens = []): string | undefined => (value.length === 1 ? stringOf(value[0]) : undefined);
const textsOf = (value?: Tokens): string[] => flatMap(listOf(value), (each) => textOf(each) ?? []);

function readLayer(ev: Evaluator, config: string): Layer {
  const dir = dirOf(config);
  const tokens = tokensOf(ev.view.anyText(config) ?? '');
  const start = tokens.findIndex((_, at) =>
    /^(defineNuxtConfig\(|exportdefault)\{$/.test(tokens.slice(at - 2, at + 1).join('')),
  );
  const options = optionsOf(start < 0 ? [] : tokens.slice(start));
  const stated = textOf(options.get('srcDir'));
  // Which of the two it is depends on Nuxt's version, and a project has only one of them.
  const sources = stated === undefined ? [joinPath(dir, 'app'), dir] : [joinPath(dir, stated)];
  const placesOf = (path: string): string[] =>
    /^(~~|@@)\//.test(path)
      ? [joinPath(dir, path.slice(3))]
      : sources.map((source) => joinPath(source, path.replace(/^[~@]\//, '')));

  const written = options.get('components');
  const listed = flatMap(listOf(optionsOf(written).get('dirs') ?? written), (item) => {
    const fields = optionsOf(item);
    const [prefix = '', hasPathPrefix] = [textOf(fields.get('prefix')), fields.get('pathPrefix')?.[0] !== 'false'];
    return flatMap(textsOf(fields.get('path') ?? item), placesOf).map((path) => ({ path, prefix, hasPathPrefix }));
  });
  // Folders that are computed may be named in any way, so their components stay unbound.
  const isUsual =
    listed.length === 0 && (!written || /^(true|\{)$/.test(written[0]!)) && !optionsOf(written).has('dirs');
  const usual = flatMap(isUsual ? ['components/islands', 'components/global', 'components'] : [], placesOf);

  const imports = optionsOf(options.get('imports'));
  const stores = textsOf(optionsOf(options.get('pinia')).get('storesDirs'));
  const hasStores = tokens.some((token) => stringOf(token) === '@pinia/nuxt');
  const own = ['composables', 'utils', ...(hasStores && stores.length === 0 ? ['stores'] : stores)];
  const common = ['shared/utils', 'shared/types'].map((each) => joinPath(dir, each));
  const isOff = imports.get('autoImport')?.[0] === 'false';
  const app = isOff ? [] : [...flatMap([...own, ...textsOf(imports.get('dirs'))], placesOf), ...common];
  const server = [joinPath(dir, 'server/utils/**'), ...common];
  const matcher = (places: string[]) => {
    const isMatch = picomatch(safeGlobs(ev, config, places.filter(Boolean)), { dot: true });
    return (path: string) => SCRIPT.test(path) && (isMatch(path) || isMatch(dirOf(path) || '.'));
  };
  return {
    extended: textsOf(options.get('extends')).map((each) => joinPath(dir, each)),
    components: [...listed, ...usual.map((path) => ({ path, prefix: '', hasPathPrefix: true }))].toSorted(
      (a, b) => b.path.length - a.path.length,
    ),
    offers: { app: matcher(app), server: matcher(server) },
    folders: unique([...app, ...server].map((each) => each.replace(/\/[^/]*[*{].*|\/[^/]*\.\w+$/, ''))),
  };
}

const configs = shared([], (ev: Evaluator): string[] => flatMap(CONFIGS, (name) => ev.view.pathsNamed(name)));
export const hasAutoImports = (ev: Evaluator): boolean => configs(ev, undefined).length > 0;
const layerAt = shared(undefined, (ev: Evaluator, config: string): Layer | undefined => readLayer(ev, config));
const isUnder = (dir: string, path: string): boolean => dir === '' || path.startsWith(`${dir}/`);

/** A config's own layer and those that it builds on, the one that wins first. */
const layersOf = shared([], (ev: Evaluator, config: string): Layer[] => {
  const all = configs(ev, undefined);
  const isIn = (layer: string, host: string) => dirOf(dirOf(layer)) === joinPath(dirOf(host), 'layers');
  const found = new Set([all.find((each) => isIn(config, each)) ?? config]);
  for (const each of found) {
    const { extended } = layerAt(ev, each)!;
    for (const other of all) if (extended.includes(dirOf(other)) || isIn(other, each)) found.add(other);
  }
  return [...found].map((each) => layerAt(ev, each)!);
});

const wordsOf = (text: string): string[] =>
  text.split(/[-_/.\s]+|(?<=[^A-Z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/).filter(Boolean);

/** The words of the folders, less those that the file's own name starts with, and then its own. */
function componentName({ path, prefix, hasPathPrefix }: ComponentFolder, file: string): string {
  const folders = hasPathPrefix
    ? dirOf(file)
        .slice(path.length)
        .replaceAll(/\([^/]*\)/g, '')
    : '';
  const before = wordsOf(`${prefix}/${folders}`);
  const stem = baseOf(file).replace(COMPONENT, '');
  const own = wordsOf(stem.toLowerCase() !== 'index' ? stem : hasPathPrefix ? '' : baseOf(dirOf(file)));
  const repeated = before.findIndex((_, at) =>
    before.slice(at).every((word, index) => word.toLowerCase() === own[index]?.toLowerCase()),
  );
  return [...(repeated < 0 ? before : before.slice(0, repeated)), ...own]
    .map((word) => word[0]!.toUpperCase() + word.slice(1))
    .join('');
}

/** The paths of a layer's components by name. There are two where the client and the server have their own. */
const componentsOf = shared(new Map(), (ev: Evaluator, { components }: Layer): Map<string, string[]> => {
  const folderOf = (file: string) => components.find(({ path }) => isUnder(path, file));
  const files = ev.view.published(Published.component).map(({ file }) => file.path);
  const dirs = unique([...components.map(({ path }) => path), ...files.filter(folderOf).map(dirOf)]);
  const paths = flatMap(dirs, (dir) => ev.view.pathsIn(dir)).filter((path) => COMPONENT.test(path) && folderOf(path));
  return groupBy(paths, (path) => componentName(folderOf(path)!, path));
});

function exported(ev: Evaluator, paths: readonly string[], name: string, space: number): Binding | undefined {
  const found = flatMap(paths, (path) => {
    const module = ev.view.file(path)?.module;
    const binding = module && exportOf(ev, module, name, space);
    return binding && (binding.targets.length > 0 || binding.external) ? binding : [];
  });
  const areTwins = name === 'default' && found.length > 1;
  return areTwins ? bound(flatMap(found, ({ targets }) => targets)) : found.at(-1);
}

const stemOf = (path: string): string => camelCase(baseOf(path).replace(SCRIPT, ''));

/** The files that may offer a name which they do not spell: by `export *`, or as their default export. */
const scriptsOf = shared(new Map(), (ev: Evaluator, { folders }: Layer): Map<string, string[]> =>
  groupBy(
    flatMap(folders, (dir) => ev.view.pathsIn(dir)),
    stemOf,
  ),
);

function exportedBy(ev: Evaluator, layer: Layer, side: Side, name: string, space: number): Binding | undefined {
  const isOffered = layer.offers[side];
  const spelling = ev.view.published(Published.export(name)).map(({ file }) => file.path);
  const scripts = scriptsOf(ev, layer);
  const barrels = spelling.length > 0 ? (scripts.get('index') ?? []) : [];
  return (
    exported(ev, [...barrels, ...spelling].filter(isOffered), name, space) ??
    exported(ev, scripts.get(name)?.filter(isOffered) ?? [], 'default', space)
  );
}

function componentOf(ev: Evaluator, layer: Layer, name: string): Binding | undefined {
  const components = /^[A-Z]/.test(name) ? componentsOf(ev, layer) : undefined;
  const paths = components?.get(name) ?? components?.get(name.replace(/^Lazy/, ''));
  return paths && exported(ev, paths, 'default', Space.Value);
}

const configAround = (ev: Evaluator, { path }: SourceFile): string | undefined =>
  configs(ev, undefined)
    .filter((each) => isUnder(dirOf(each), path))
    .toSorted((a, b) => dirOf(b).length - dirOf(a).length)[0];

/** A name that a file does not declare. Only a template has the components in scope. */
export function autoImported(
  ev: Evaluator,
  file: SourceFile,
  name: string,
  space: number,
  hasTags: boolean,
): Binding | undefined {
  const config = file.isOurs && configAround(ev, file);
  if (!config) return undefined;
  const side = isUnder(joinPath(dirOf(config), 'server'), file.path) ? 'server' : 'app';
  for (const layer of layersOf(ev, config)) {
    const found = (hasTags && componentOf(ev, layer, name)) || exportedBy(ev, layer, side, name, space);
    if (found) return found;
  }
  const specifier = PACKAGES.find((each) => exportsOf(each)!(name));
  const found = specifier && findMember(ev, typeOfBinding(ev, resolveModule(ev, file, specifier)), name, space);
  return found && (found.targets.length > 0 || found.external) ? found : undefined;
}

/** The name of the type of a module that has all those names. Its value is the path of the file that imports it. */
export const AUTO_IMPORTS = 'auto-imports';

export const autoImportsModule = (ev: Evaluator, from: SourceFile, specifier: string): Binding | undefined =>
  /^#(imports|components)$/.test(specifier) && configAround(ev, from)
    ? typed(ev.types.primitive(AUTO_IMPORTS, from.path))
    : undefined;

/** Modules of Nuxt add names that are not known. */
export const autoImportsMember = (ev: Evaluator, path: string, name: string, space: number): Binding =>
  autoImported(ev, ev.view.file(path)!, name, space, true) ?? NAME_NOT_FOUND;
