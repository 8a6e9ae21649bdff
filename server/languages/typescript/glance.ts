// What the text of a TypeScript or JavaScript file rules out.
import { escapeRegExp } from '../../frameworks/kit/files.ts';
import type { Decl, SourceFile } from '../../graph/source-file.ts';
import { cached } from '../../model/collections.ts';
import { DeclFlag } from '../../model/kinds.ts';
import { baseOf, dirOf, joinPath } from '../../model/paths.ts';
import { pathWord } from '../../model/spelling.ts';
import { EXPORT_ASSIGNMENT, Published } from '../../../workers/languages/typescript/terms.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import type { Glance } from '../../resolve/rules.ts';
import { EVERY_FILE, type FileText, type Sieve } from '../../resolve/sieve.ts';
import { exposure } from './exposure.ts';
import { readJson } from './json.ts';
import { canMerge } from './merging.ts';
import { hasAutoImports } from './nuxt.ts';
import { workspaceAt } from './packages.ts';
import { projectAt, projectsIn } from './tsconfig.ts';

const PREAMBLE = /^(?:\s+|\/\/.*|#!.*|\/\*[^]*?\*\/|['"]use [\w ]+['"];?)*/;
const MODULE_START = /^(?:export\s|import\s*(?:type\s+)?(?:[{*'"]|[\w$]+\s*(?:,|from\b)))/;

/** Only the first statement is looked at, since any later line could be in a string. */
function mayHaveGlobals(text: string): boolean {
  const start = PREAMBLE.exec(text)![0].length;
  return !MODULE_START.test(text.slice(start, start + 200)) || /\bglobal\s*[{/]/.test(text);
}

function remembering(test: (text: string) => boolean): Sieve {
  const known = new WeakMap<FileText, boolean>();
  return (file) => cached(known, file, () => test(file.text));
}

const hasGlobals = remembering(mayHaveGlobals);
const hasModuleBlock = remembering((text) => /\bmodule\s*['"/]/.test(text));

function mayPublish(key: string): Sieve {
  const after = (prefix: string) => (key.startsWith(prefix) ? key.slice(prefix.length) : undefined);
  const [exported, global] = [after(Published.export('')), after(Published.global(''))];
  if (exported !== undefined) return ({ text }) => text.includes(exported);
  if (global !== undefined) return (file) => hasGlobals(file) && file.text.includes(global);
  return (after(Published.module('')) ?? after(Published.augmentation(''))) === undefined ? EVERY_FILE : hasModuleBlock;
}

const isLoose = (path: string): boolean => !/\.[cm]?[jt]sx?$/.test(path);

/** A template knows a directive, a pipe and their ports by names that their decorators give. */
const isNamedByDecorator = ({ file, parent, annotations }: Decl): boolean =>
  (annotations.length > 0 || parent!.kind === 'class') && file.facts.readText().includes('@angular/');

function naming(decl: Decl): Sieve | undefined {
  const { file, flags, kind, name, parent } = decl;
  if (flags & DeclFlag.NamedByFile || kind === 'constructor' || isNamedByDecorator(decl)) return undefined;
  // A component's props have other names in a tag, as `v-model` is for `modelValue`.
  if (parent!.kind !== 'module' && (isLoose(file.path) || /^(model[A-Z]|on[A-Z]|children$)/.test(name)))
    return undefined;
  // A declaration file offers what it does not export, too.
  const isOwn = /(?<!\.d)\.tsx?$/.test(file.path) && exposure.confinedTo!(decl) === 'file';
  return isOwn ? ({ path }) => path === file.path : EVERY_FILE;
}

const isSetting = (path: string): boolean =>
  /(^|\/)(package|[^/]*config[^/]*|base)\.json$|config[^/]*\/[^/]*\.json$|\.config\.[^/]*$|(^|\/)webpack\.[^/]*$/.test(
    path,
  );

/** A specifier ends with the name of the file, or of the folder of an index, unless a config gives it another. */
function importing({ path }: SourceFile, all: readonly FileText[]): Sieve {
  const dir = dirOf(path);
  const isIndex = pathWord(path) === 'index';
  const word = escapeRegExp(pathWord(isIndex ? dir : path));
  const ending = new RegExp(String.raw`(?<![\w-])${word}(?:/index)?(?:\.\w+)*/?['"\`?]`);
  const isEntry =
    isIndex && all.some((each) => [dir, dirOf(dir)].some((home) => each.path === joinPath(home, 'package.json')));
  if (isEntry || (isIndex && dir === '') || all.some((each) => isSetting(each.path) && ending.test(each.text)))
    return EVERY_FILE;
  return ({ path: from, text }) =>
    ending.test(text) || (isIndex && from.startsWith(`${dir}/`) && /\.\/?['"`]|\/index\b/.test(text));
}

function takesModule(file: SourceFile, site: number): boolean {
  const { facts } = file;
  const { start, expr: module, owner } = facts.site(site);
  const isWhole = ({ kind, type }: Decl) => {
    const expr = kind === 'import' || kind === 'export' ? facts.expr(type) : undefined;
    return !!expr && (type === module || (expr.op === 'operator' && expr.args.includes(module)));
  };
  const isPlain = owner === file.module.index && /\b(from|import)\s*['"]$/.test(facts.readBefore(start, 20));
  return !isPlain || file.decls.some(isWhole);
}

function readConfig(ev: Evaluator, path: string): void {
  if (path.endsWith('.json')) readJson(ev, path);
  if (/^[tj]sconfig/.test(baseOf(path))) projectAt(ev, path);
  projectsIn(ev, dirOf(path));
  workspaceAt(ev, dirOf(path));
}

export const glance: Glance = {
  suits: (ev) => !hasAutoImports(ev),
  readConfig,
  publishing: (key, files) => files.filter(mayPublish(key)),
  isLoose,
  naming,
  canMerge,
  // A class may implement an interface with what it inherits.
  overriding: (_, namesakes) =>
    namesakes.length > 1 ? ({ text }) => text.includes('implements') && text.includes('extends') : 'none',
  offeredBy: ({ name }) => (name === EXPORT_ASSIGNMENT ? undefined : name === 'default' ? 'file' : 'name'),
  importing,
  isHeld: ({ path, facts }) => (isLoose(path) || /\bexports\b|\bexport\s*=/.test(facts.readText()) ? true : undefined),
  takesModule,
  isSetting,
  // Its declaration has that name, and is compared like any other.
  importedBy: ({ name }) => ({ name, source: name }),
  hasListedNames: true,
};
