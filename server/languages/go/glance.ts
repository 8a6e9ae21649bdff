// What the text of a Go file rules out.
import type { Decl } from '../../graph/source-file.ts';
import { DeclFlag, isTypeKind } from '../../model/kinds.ts';
import { baseOf, dirOf } from '../../model/paths.ts';
import { COMMON_TYPES, GoField, GoFlag, GoKey, likelyPackageName } from '../../../workers/languages/go/terms.ts';
import type { Glance } from '../../resolve/rules.ts';
import { EVERY_FILE, hasWord, type Sieve } from '../../resolve/sieve.ts';
import { manifestAt } from './manifest.ts';
import { specifierOf } from './packages.ts';
import { typeTextOf } from './type-text.ts';

/** The keys of a package's names, methods and aliases. Their parts are all written in the file. */
const OF_PACKAGE = /^[\p{L}\w]+[.=][\p{L}\w.]*$/u;
const REQUIRED_METHOD = /^([\p{L}\w]+)\/\d+\/(.*)/u;

const hasAll = (text: string, words: readonly string[]): boolean =>
  words.every((word) => word === '' || hasWord(text, word));

function publishing(key: string): Sieve {
  if (OF_PACKAGE.test(key)) {
    const parts = key.split(/[.=]/).toReversed();
    return ({ text }) => hasAll(text, parts);
  }
  const required = REQUIRED_METHOD.exec(key)?.slice(1);
  if (required) return (file) => hasAll(typeTextOf(file).interfaces, required);
  const type = key.slice(1);
  if (key === GoKey.mentions(type))
    return (file) => !COMMON_TYPES.has(type) && hasWord(typeTextOf(file).interfaces, type);
  if (key === GoKey.embeds(type))
    return (file) => hasWord(typeTextOf(file).heads, type) || hasWord(typeTextOf(file).interfaces, type);
  if (key !== GoKey.standsFor(type)) return EVERY_FILE;
  return (file) => typeTextOf(file).heads.includes('=') && hasAll(typeTextOf(file).heads, [type]);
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
    return { name: isUnknown ? undefined : alias || likelyPackageName(specifier), source: `${alias} ${specifier}` };
  },
  hasListedNames: false,
};
