// Who could mean a declaration of PHP, where no edge says so.
import type { Decl, Exposure, SourceFile } from '../../graph/source-file.ts';
import { isTypeKind } from '../../model/kinds.ts';
import { Meaning, PhpFlag } from '../../../workers/languages/php/terms.ts';
import { magicNames } from './laravel.ts';

/** The property by which Twig and Symfony's forms mean an accessor. */
function propertyName({ kind, name }: Decl): string | undefined {
  const [, first, rest] = (kind === 'method' && /^(?:get|set|is|has)([A-Z])(.*)/.exec(name)) || [];
  return first && first.toLowerCase() + rest;
}

function canBeMeantAt(decl: Decl, file: SourceFile, site: number): boolean {
  const { flags, parent, space, kind } = decl;
  const expr = file.facts.expr(file.facts.callee(site));
  if (!parent || (expr.op !== 'member' && expr.op !== 'name')) return true;
  if (isTypeKind(parent.kind) !== (expr.op === 'member')) return false;
  // The private members of a trait and of a class that uses it are each other's.
  const isSealed = flags & PhpFlag.Private && !(parent.flags & (PhpFlag.Trait | PhpFlag.UsesTraits));
  if (isSealed && file.path !== decl.file.path) return false;
  // A base's `__get` may answer with a method, as Eloquent's does.
  const mayBeRead = kind === 'method' && (parent.bases.length > 0 || (parent.flags & PhpFlag.Trait) !== 0);
  return (expr.space & space) !== 0 || (mayBeRead && expr.space === Meaning.Property);
}

export const exposure: Exposure = {
  isDynamic: () => true,
  hasPathMark: true,
  propertyName,
  otherNames: magicNames,
  canBeMeantAt,
  meantAs: ({ kind, flags, space, parent, file }) =>
    [
      kind,
      flags,
      space,
      parent?.kind,
      parent?.flags,
      !parent?.bases.length,
      flags & PhpFlag.Private && file.path,
    ].join(),
  // A function may come from an extension, and an object may be of a subclass.
  isSureOfAbsence: ({ kind, outcome }) =>
    outcome === 'name not found' && (kind === 'instantiates' || kind === 'extends' || kind === 'implements'),
};
