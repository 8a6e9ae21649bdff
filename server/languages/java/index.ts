// Java's rules for the shared evaluator.
import type { Decl } from '../../graph/source-file.ts';
import type { Site } from '../../model/facts.ts';
import { isTypeKind, type EdgeKind } from '../../model/kinds.ts';
import { CONSTRUCTORS, JavaFlag } from '../../../workers/languages/java/terms.ts';
import { baseOf } from '../../model/paths.ts';
import type { LanguageRules } from '../../resolve/rules.ts';
import { functionalMethod, infer } from './functions.ts';
import { accessibleMember, member } from './members.ts';
import { lookup } from './names.ts';
import { callResult, operator } from './operators.ts';
import { rankOverloads } from './overloads.ts';
import { fieldOf, overrides, relations } from './overrides.ts';
import { bindSpecifier, isPlatformPackage, packageOf } from './packages.ts';
import { preludes } from './prelude/index.ts';

const TEST_DIRECTORY = /(^|\/)(src\/(tests?|it|testFixtures|\w+Test)|javatests)\/|^tests?\//;

/** The property that an accessor stands for, by the JavaBeans convention. */
function propertyName({ kind, name }: Decl): string | undefined {
  const [, first, rest] = (kind === 'method' && /^(?:get|set|is)(\p{Lu})(.*)/u.exec(name)) || [];
  return first && first.toLowerCase() + rest;
}

function isTestFile(path: string): boolean {
  if (/(^|\/)src\/main\//.test(path)) return false;
  return TEST_DIRECTORY.test(path) || /(Tests?|TestCase|[a-z]IT)\.java$/.test(baseOf(path));
}

function edgeKind({ kind }: Site, target: Decl): EdgeKind | undefined {
  if (kind === 'imports') return undefined;
  if (target.flags & JavaFlag.Accessor) return 'accesses-property';
  // A type before a dot.
  return isTypeKind(target.kind) && (kind === 'references' || kind === 'accesses-property') ? 'references' : undefined;
}

export const java: LanguageRules = {
  name: 'java',
  preludes,
  dialectOf: (path) => (path.endsWith('.java') ? 'source' : undefined),
  isConfig: () => false,
  isTestFile,
  exposure: { propertyName },

  lookup,
  module: bindSpecifier,
  operator,
  member,
  memberFrom: (ev, file, { name, space }, receiver) => accessibleMember(ev, file, receiver, name, space),

  rankOverloads,
  constructorName: () => CONSTRUCTORS,
  signatures: (ev, callee) => (callee.kind === 'named' ? functionalMethod(ev, callee) : undefined),
  callResult,
  infer,
  checksArity: (_, __, callee) => !callee.file.isBuiltin,

  generatedFrom: fieldOf,
  packageOf: ({ file }) => (isPlatformPackage(packageOf(file)) ? undefined : packageOf(file)),
  edgeKind,
  overrides,
  relations,
};
