// What the text of a Go file rules out.
import { escapeRegExp } from '../../frameworks/kit/files.ts';
import type { Decl } from '../../graph/source-file.ts';
import { DeclFlag, isTypeKind } from '../../model/kinds.ts';
import { baseOf, dirOf } from '../../model/paths.ts';
import { BASIC_TYPES, COMMON_TYPES, GoField, GoFlag, GoKey } from '../../../workers/languages/go/terms.ts';
import type { Glance } from '../../resolve/rules.ts';
import { EVERY_FILE, hasWord, type FileText } from '../../resolve/sieve.ts';
import { manifestAt } from './manifest.ts';
import { likelyName, specifierOf } from './packages.ts';
import { declarationsOf, typeTextOf, withTypeWord, type TypeText } from './type-text.ts';

/** The keys of a package's names, methods and aliases. Their parts are all written in the file. */
const OF_PACKAGE = /^[\p{L}\w]+[.=][\p{L}\w.]*$/u;
const REQUIRED_METHOD = /^([\p{L}\w]+)\/\d+\/(.*)/u;

const hasAll = (text: string, words: readonly string[]): boolean =>
  words.every((word) => word === '' || hasWord(text, word));

/** It is an element of an interface, or what a type is declared as. */
function buildsOn(type: string): (parts: TypeText) => boolean {
  const name = escapeRegExp(type);
  const element = new RegExp(String.raw`${name}(?!\w)(?<=[{;\n][^(;\n]*)`);
  const target = new RegExp(String.raw`^\w+(?:\[.*\])? +(?:= )?(?:\w+\.)?${name}(?:\[.*)?$`, 'm');
  return ({ interfaces, heads }) => element.test(interfaces) || target.test(heads);
}

const aliases =
  (type: string) =>
  ({ heads }: TypeText) =>
    heads.includes('=') && hasAll(heads, [type]);

/** A basic type is mentioned in no key, but a package's type of the same name is. */
function mentions(type: string): (parts: TypeText) => boolean {
  const qualified = BASIC_TYPES.has(type) || type === 'any' ? new RegExp(String.raw`\.\s*${type}\b`) : undefined;
  return ({ interfaces }) => qualified?.test(interfaces) ?? hasWord(interfaces, type);
}

function withTypes(files: readonly FileText[], word: string, test: (parts: TypeText) => boolean): FileText[] {
  return withTypeWord(files, word).filter((file) => {
    const parts = typeTextOf(file);
    return !parts || test(parts);
  });
}

function ofPackage(key: string, files: readonly FileText[]): FileText[] {
  const [pkg = '', name = '', member] = key.split(/[.=]/);
  if (key === GoKey.aliases(pkg, name)) return withTypes(files, name, aliases(name));
  return files.filter((file) => {
    if (!hasAll(file.text, [member ?? '', name, pkg])) return false;
    const parts = declarationsOf(file);
    return !parts || (member === undefined ? parts.names.has(name) : parts.methods.has(`${name}.${member}`));
  });
}

function publishing(key: string, files: readonly FileText[]): readonly FileText[] {
  if (OF_PACKAGE.test(key)) return ofPackage(key, files);
  const required = REQUIRED_METHOD.exec(key)?.slice(1);
  if (required) return withTypes(files, required[0]!, ({ interfaces }) => hasAll(interfaces, required));
  const type = key.slice(1);
  if (key === GoKey.mentions(type)) return COMMON_TYPES.has(type) ? [] : withTypes(files, type, mentions(type));
  if (key === GoKey.embeds(type)) return withTypes(files, type, buildsOn(type));
  return key === GoKey.standsFor(type) ? withTypes(files, type, aliases(type)) : files;
}

export const isValueOfPackage = ({ kind, parent }: Decl): boolean =>
  parent?.kind === 'module' && kind !== 'method' && !isTypeKind(kind);

export const glance: Glance = {
  suits: () => true,
  readConfig: (ev, path) => void manifestAt(ev, path),
  publishing,
  isLoose: () => false,
  naming(decl, all) {
    // A type gives its name to an embedded field, which any package may use.
    if (!isValueOfPackage(decl)) return EVERY_FILE;
    const dir = dirOf(decl.file.path);
    if (!(decl.flags & DeclFlag.Exported)) return ({ path }) => dirOf(path) === dir;
    // An import path ends with the name of the folder, unless that is the root of a module.
    if (dir === '' || all.some(({ path }) => path === `${dir}/go.mod`)) return EVERY_FILE;
    return ({ path, text }) => dirOf(path) === dir || text.includes(baseOf(dir));
  },
  canMerge: () => false,
  // Any code that passes a value may relate its methods to those of an interface.
  overriding: ({ kind }, namesakes) =>
    kind === 'method' && namesakes.some((each) => each.kind === 'method' && each.qualifier === '') ? undefined : 'none',
  offeredBy: () => 'name',
  importing: () => undefined,
  isHeld: () => false,
  takesModule: () => false,
  isSetting: () => false,
  importedBy(decl) {
    const [alias, specifier] = [GoField.alias.of(decl), specifierOf(decl)];
    const isUnknown = alias === '.' || (alias === '' && decl.flags & GoFlag.Misnamed);
    return { name: isUnknown ? undefined : likelyName(decl), source: `${alias} ${specifier}` };
  },
  hasListedNames: false,
};
