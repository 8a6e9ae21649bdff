// What the text of a Go file rules out.
import type { Decl } from '../../graph/source-file.ts';
import { DeclFlag, isTypeKind } from '../../model/kinds.ts';
import { baseOf, dirOf } from '../../model/paths.ts';
import { BASIC_TYPES, COMMON_TYPES, GoField, GoFlag, GoKey } from '../../../workers/languages/go/terms.ts';
import type { Glance } from '../../resolve/rules.ts';
import { EVERY_FILE, hasWord, type FileText, type Sieve } from '../../resolve/sieve.ts';
import { manifestAt } from './manifest.ts';
import { likelyName, specifierOf } from './packages.ts';
import { declarationsOf, receiversOf, typeTextOf, withTypeWord } from './type-text.ts';

/** The keys of a package's names, methods and aliases. Their parts are all written in the file. */
const OF_PACKAGE = /^[\p{L}\w]+[.=][\p{L}\w.]*$/u;
const REQUIRED_METHOD = /^([\p{L}\w]+)\/\d+\/(.*)/u;

const hasAll = (text: string, words: readonly string[]): boolean =>
  words.every((word) => word === '' || hasWord(text, word));

/** A declared name stands first in its declaration, in a line or in a list. */
const mayDeclare = (file: FileText, name: string): boolean =>
  new RegExp(String.raw`${name}(?!\w)(?<=[\n;,][\s(]*${name})`).test(declarationsOf(file));

const mayAlias =
  (type: string): Sieve =>
  (file) =>
    typeTextOf(file).heads.includes('=') && hasAll(typeTextOf(file).heads, [type]);

/** A basic type is mentioned in no key, but a package's type of the same name is. */
function mayMention(type: string): Sieve {
  const qualified = BASIC_TYPES.has(type) || type === 'any' ? new RegExp(String.raw`\.\s*${type}\b`) : undefined;
  return (file) => qualified?.test(typeTextOf(file).interfaces) ?? hasWord(typeTextOf(file).interfaces, type);
}

/** It is an element of an interface, or it follows the name of a type and is no part of another form. */
function mayBuildOn(type: string): Sieve {
  if (!/^\w+$/.test(type)) return EVERY_FILE;
  const qualifier = String.raw`(?:[^\s.()[\]{},;*=]+\s*\.\s*)?`;
  const element = new RegExp(String.raw`${type}(?!\w)(?<=[{;\n]\s*${qualifier}${type})`);
  const target = new RegExp(String.raw`${type}(?!\w)(?<=(?:[^\s()[,;*.][ \t]+|[=\]]\s*)${qualifier}${type})`);
  return (file) => element.test(typeTextOf(file).interfaces) || target.test(typeTextOf(file).heads);
}

function ofPackage(key: string): Sieve {
  const [pkg = '', name = '', ...rest] = key.split(/[.=]/);
  const words = [...rest, name, pkg];
  if (key === GoKey.name(pkg, name)) return (file) => hasAll(file.text, words) && mayDeclare(file, name);
  if (key === GoKey.aliases(pkg, name)) return mayAlias(name);
  return (file) => hasAll(file.text, words) && receiversOf(file).some((each) => hasAll(each, [name, ...rest]));
}

function publishing(key: string, files: readonly FileText[]): readonly FileText[] {
  if (OF_PACKAGE.test(key)) return files.filter(ofPackage(key));
  const required = REQUIRED_METHOD.exec(key)?.slice(1);
  if (required)
    return withTypeWord(files, required[0]!).filter((file) => hasAll(typeTextOf(file).interfaces, required));
  const type = key.slice(1);
  if (key === GoKey.mentions(type))
    return COMMON_TYPES.has(type) ? [] : withTypeWord(files, type).filter(mayMention(type));
  if (key === GoKey.embeds(type)) return withTypeWord(files, type).filter(mayBuildOn(type));
  return key === GoKey.standsFor(type) ? withTypeWord(files, type).filter(mayAlias(type)) : files;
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
