// The rules of Protocol Buffers. Its names are looked up in `resolve/schemas`, where other languages can ask too.
import type { Decl, SourceFile } from '../../graph/source-file.ts';
import { NONE } from '../../model/collections.ts';
import { Space } from '../../model/kinds.ts';
import {
  bound,
  BUILTIN,
  external,
  LOCAL,
  MEMBER_NOT_FOUND,
  MODULE_NOT_FOUND,
  NAME_NOT_FOUND,
  targetOf,
  typed,
  type Binding,
} from '../../resolve/evaluator/binding.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { UNKNOWN } from '../../resolve/evaluator/types.ts';
import { CALLS, NAMES, SYMBOLS, TYPES } from '../../resolve/kit/defaults.ts';
import { relating, Verdict } from '../../resolve/kit/fit.ts';
import type { Language } from '../../resolve/rules.ts';
import { homeInSchemas } from '../../resolve/schemas/copies.ts';
import { importedSchema, lookupInSchema, sightOf } from '../../resolve/schemas/names.ts';
import { paths } from './paths.ts';
import { generatedNames } from './spellings.ts';

function lookup(ev: Evaluator, scope: Decl, name: string, space: number): Binding {
  const found = lookupInSchema(ev, scope, name, space);
  if (found) return found === 'package' ? LOCAL : bound([targetOf(found)]);
  if (/^\.?google(\.protobuf(\.|$)|$)/.test(name)) return BUILTIN;
  if (!sightOf(ev, scope.file).isOpen) return NAME_NOT_FOUND;
  return space === Space.Namespace ? LOCAL : typed(UNKNOWN, 'external');
}

function bindImport(ev: Evaluator, from: SourceFile, specifier: string): Binding {
  const file = importedSchema(ev, from, specifier);
  if (file) return bound([targetOf(file.module)]);
  if (specifier.startsWith('google/protobuf/')) return BUILTIN;
  return specifier.includes('/') ? external(ev.types.external(specifier.split('/')[0]!, '')) : MODULE_NOT_FOUND;
}

export const protobuf: Language = {
  ...paths,
  files: {
    preludes: NONE,
    isTestFile: (path) => /(^|\/)(tests?|test_?data)\//.test(path),
    exposure: { generatedNames, isCalledUnnamed: () => false },
  },
  names: { ...NAMES, lookup, module: bindImport },
  types: { ...TYPES, operator: () => LOCAL },
  member: { own: () => NONE, find: () => MEMBER_NOT_FOUND, access: () => MEMBER_NOT_FOUND },
  calls: { ...CALLS, signatures: () => NONE },
  checks: undefined,
  relate: relating(() => Verdict.Maybe),
  symbols: { ...SYMBOLS, homeOf: homeInSchemas },
};
