// What the text of a Go file rules out.
import type { Decl } from '../../graph/source-file.ts';
import { DeclFlag, isTypeKind } from '../../model/kinds.ts';
import { baseOf, dirOf } from '../../model/paths.ts';
import { GoField, GoFlag, likelyPackageName } from '../../../workers/languages/go/terms.ts';
import type { Glance } from '../../resolve/rules.ts';
import { EVERY_FILE, hasWord, type Sieve } from '../../resolve/sieve.ts';
import { manifestAt } from './manifest.ts';
import { specifierOf } from './packages.ts';

/** The keys of a package's names, methods and aliases. Their parts are all written in the file. */
const OF_PACKAGE = /^[\p{L}\w]+[.=][\p{L}\w.]*$/u;
const REQUIRED_METHOD = /^([\p{L}\w]+)\/\d+\//u;

function publishing(key: string): Sieve {
  const method = REQUIRED_METHOD.exec(key)?.[1];
  if (method === undefined && !OF_PACKAGE.test(key)) return EVERY_FILE;
  const parts = method === undefined ? key.split(/[.=]/).filter(Boolean).toReversed() : [method, 'interface'];
  return ({ text }) => parts.every((part) => hasWord(text, part));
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
