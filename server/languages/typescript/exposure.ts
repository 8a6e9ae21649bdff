// Who could mean a declaration of TypeScript or JavaScript.
import type { Decl, SourceFile, Exposure } from '../../graph/source-file.ts';
import { DeclFlag } from '../../model/kinds.ts';
import { EXPORT_ASSIGNMENT, Published } from '../../../workers/languages/typescript/terms.ts';

const isTopLevel = ({ parent }: Decl): boolean => parent?.kind === 'module';

const isExported = ({ flags, published }: Decl): boolean => (flags & DeclFlag.Exported) !== 0 || published.length > 0;

/** `module.exports = { price }` exports a name with no mark on its declaration. */
const assignsExports = ({ file }: Decl): boolean => file.childrenNamed(file.module, EXPORT_ASSIGNMENT).length > 0;

function isDefaultExport(decl: Decl): boolean {
  const { file, name, index } = decl;
  if (!isTopLevel(decl)) return false;
  const exports = ['default', EXPORT_ASSIGNMENT].flatMap((each) => file.childrenNamed(file.module, each));
  return exports.some((each) => {
    const expr = file.facts.expr(each.type);
    // `export default wrap(Card) as typeof Card` is a symbol of its own.
    if (each.key !== '') return each === decl;
    return (expr.op === 'name' && expr.name === name) || (expr.op === 'declaration' && expr.decl === index);
  });
}

const isErased = ({ kind }: Decl): boolean => kind === 'interface' || kind === 'type';

const ambient = new WeakMap<SourceFile, boolean>();

function isAmbient(file: SourceFile): boolean {
  const isGlobal = ({ published: [key = ''], name }: Decl) =>
    key === Published.global(name) || key === Published.module(name) || key.startsWith(Published.augmentation(''));
  if (!ambient.has(file)) ambient.set(file, !file.isTest && file.decls.some(isGlobal));
  return ambient.get(file)!;
}

export const exposure: Exposure = {
  // A private member is open all the same: `service['cache']` and decorators get at it.
  confinedTo: (decl) =>
    decl.name.startsWith('#') || (isTopLevel(decl) && !isExported(decl) && !assignsExports(decl)) ? 'file' : undefined,
  isErased,
  // `super()` names no class, and a class may implement an interface by where it is passed.
  isAlwaysNamed: ({ kind, parent }) =>
    kind === 'test' ||
    (parent?.kind === 'module' && (kind === 'function' || kind === 'variable' || kind === 'constant')),
  isCalledUnnamed: ({ name }) => /^(\[Symbol\.|(toString|valueOf|toJSON|then)$)/.test(name),
  isNamedOnlyByModule: (decl) =>
    isTopLevel(decl) &&
    decl.kind !== 'class' &&
    /\.m?tsx?$/.test(decl.file.path) &&
    !isAmbient(decl.file) &&
    decl.name[0] === decl.name[0]!.toLowerCase(),
  isReflected: (decl) => !isErased(decl),
  isDefaultExport,
  isAmbient,
  isDynamic: ({ path }) => /\.[cm]?jsx?$/.test(path),
  // Any script can add a global or a property, but the exports of an ES module are fixed.
  isSureOfAbsence: ({ source }) =>
    source !== undefined &&
    /\.[cm]?[jt]sx?$/.test(source.path) &&
    !/\bexports\b|\bexport\s*[*=]/.test(source.facts.readText()),
  directoryFile: 'index',
  exportsByName: true,
  isStructural: true,
  hasVariants: true,
};
