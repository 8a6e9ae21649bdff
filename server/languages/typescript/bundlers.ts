// The aliases in the configs of bundlers and test runners. A config is a program, so only its literals are read.
import { flatMap } from '../../model/collections.ts';
import { dirOf, joinPath } from '../../model/paths.ts';
import { shared } from '../../resolve/database/memo.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { itemsAt, propertiesOf, stringOf, tokensOf, type Tokens } from './config-tokens.ts';
import { starOf, withStar } from './entries.ts';
import { packagesAround } from './packages.ts';

interface Alias {
  pattern: string;
  /** Paths from the root, which start with a slash, or other specifiers. */
  targets: string[];
}

const TOOLS = ['vite', 'vitest', 'webpack', 'rspack', 'jest', 'svelte', 'nuxt', 'astro'];
/** By name, since the listing of a folder changes with every new file. */
const CONFIGS = [
  ...TOOLS.flatMap((tool) => ['js', 'ts', 'mjs', 'mts', 'cjs'].map((extension) => `${tool}.config.${extension}`)),
  ...['common', 'base', 'dev', 'prod'].flatMap((part) => [`webpack.${part}.js`, `webpack.config.${part}.js`]),
];
/** All that may stand around the strings of a path. Any other name could hold anything. */
const PATH_WORD =
  /^([().,+]|path|posix|resolve|join|normalize|_*dirname|import|meta|url|fileURLToPath|new|URL|pathname|process|cwd|require)$/;
const OWN_FOLDER = /^(\$\{(__dirname|import\.meta\.dirname|process\.cwd\(\))\}|<rootDir>)/;

function targetOf(dir: string, value: Tokens): string[] {
  const strings = flatMap(value, (token) => stringOf(token) ?? []);
  const text = strings.join('/').replace(OWN_FOLDER, './');
  const isLiteral = value.every((token) => stringOf(token) !== undefined || PATH_WORD.test(token));
  if (!isLiteral || value.length === 0 || text.includes('${')) return [];
  const isSpecifier = (value.length === 1 || value[0] === 'require') && !/^[./]/.test(text);
  return [isSpecifier ? text : `/${joinPath(dir, text)}${text.endsWith('/') ? '/' : ''}`];
}

const targetsOf = (dir: string, value: Tokens): string[] =>
  flatMap(value[0] === '[' ? itemsAt(value, 0) : [value], (each) => targetOf(dir, each));

/** A name stands for itself and for what is under it. To webpack, one that ends with `$` stands for itself alone. */
function named(name: string, targets: string[]): Alias[] {
  if (name.endsWith('$') || name.includes('*')) return [{ pattern: name.replace(/(?<=.)\$$/, ''), targets }];
  const under = { pattern: `${name.replace(/\/$/, '')}/*`, targets: targets.map((each) => `${each}/*`) };
  return [{ pattern: name, targets }, under];
}

/** A regular expression is never run. It counts if it is plain text around at most one `(.*)`. */
function matched(source: string, targets: string[], keepsRest: boolean): Alias[] {
  const parts = source.replaceAll(/^\^|\$$/g, '').split(/\(\.[*+]\??\)/);
  if (parts.length > 2 || parts.some((part) => /[\\()[\]{}|?*+^$]/.test(part.replaceAll(/\\[^\w*]/g, '')))) return [];
  const pattern = parts.map((part) => part.replaceAll('\\', '')).join('*');
  const isOpen = parts.length === 1 && !source.endsWith('$');
  const rest = isOpen && keepsRest ? '*' : '';
  return [
    { pattern: isOpen ? `${pattern}*` : pattern, targets: targets.map((each) => each.replace('$1', '*') + rest) },
  ];
}

/** `{ find, replacement }` is Vite's, and `{ name, alias }` webpack's. */
function listed(dir: string, item: Tokens): Alias[] {
  const fields = new Map(propertiesOf(itemsAt(item, 0)));
  const [find = ''] = fields.get('find') ?? fields.get('name') ?? [];
  const targets = targetsOf(dir, fields.get('replacement') ?? fields.get('alias') ?? []);
  const name = stringOf(find);
  return name ? named(name, targets) : find.startsWith('/') ? matched(find.slice(1, -1), targets, true) : [];
}

function aliasesIn(path: string, text: string): Alias[] {
  const dir = dirOf(path);
  const tokens = tokensOf(text);
  /** Where the values of a property or a variable start. */
  const valuesOf = (name: string) =>
    flatMap(tokens, (token, at) =>
      (stringOf(token) ?? token) === name && /^[:=]$/.test(tokens[at + 1] ?? '') ? at + 2 : [],
    );
  const root = joinPath(dir, stringOf(tokens[valuesOf('rootDir')[0] ?? -1]) ?? '');
  const found: Alias[] = [];
  let end = 0;
  for (const at of [...valuesOf('alias'), ...valuesOf('moduleNameMapper')].toSorted((a, b) => a - b)) {
    if (at < end || !/^[[{]$/.test(tokens[at] ?? '')) continue;
    const items = itemsAt(tokens, at);
    end = at + items.flat().length;
    const isMapper = tokens[at - 2]!.includes('Mapper');
    const aliases =
      tokens[at] === '['
        ? flatMap(items, (item) => listed(dir, item))
        : flatMap(propertiesOf(items), ([key, value]) =>
            isMapper ? matched(key, targetsOf(root, value), false) : named(key, targetsOf(dir, value)),
          );
    found.push(...aliases.filter(({ targets }) => targets.length > 0));
  }
  return found;
}

const allConfigs = shared([], (ev: Evaluator): string[] => flatMap(CONFIGS, (name) => ev.view.pathsNamed(name)));

const aliasesAt = shared([], (ev: Evaluator, dir: string): Alias[] => {
  const [own] = packagesAround(ev, dir);
  const paths = [
    ...allConfigs(ev, undefined).filter((path) => dirOf(path) === dir),
    joinPath(dir, 'jest.config.json'),
    ...(own?.dir === dir && own.manifest.jest ? [joinPath(dir, 'package.json')] : []),
  ];
  return flatMap(paths, (path) => aliasesIn(path, ev.view.anyText(path) ?? ''));
});

/** What the first alias that fits makes of a specifier, in the configs of the packages around a folder. */
export function aliased(ev: Evaluator, home: string, specifier: string): { paths: string[]; specifiers: string[] } {
  for (const dir of new Set([...packagesAround(ev, home).map((each) => each.dir), ''])) {
    for (const { pattern, targets } of aliasesAt(ev, dir)) {
      const star = starOf(pattern, specifier);
      if (star === undefined) continue;
      const filled = targets.map((each) => withStar(each, star));
      return {
        paths: filled.filter((each) => each.startsWith('/')).map((each) => joinPath(each)),
        specifiers: filled.filter((each) => !each.startsWith('/')).map((each) => joinPath(each)),
      };
    }
  }
  return { paths: [], specifiers: [] };
}
