// The rules of C#.
import { isTypeKind } from '../../model/kinds.ts';
import type { LanguageRules } from '../../resolve/rules.ts';
import { signaturesOf } from '../../resolve/evaluator/signatures.ts';
import { fit } from './conversions.ts';
import { member, memberFrom, overrides, ownMembers } from './members.ts';
import { lookup } from './names.ts';
import { filesOf, partsOf } from './namespaces.ts';
import { itemOf, operator } from './operators.ts';
import { PRELUDE } from './prelude.ts';

export const csharp: LanguageRules = {
  name: 'csharp',
  preludes: [PRELUDE],
  dialectOf: (path) => (path.endsWith('.cs') ? 'source' : undefined),
  isConfig: (path) => path.endsWith('.csproj'),
  isTestFile: (path) => /(^|\/)tests?\/|(^|[/.])\w*Tests?\/|Tests?\.cs$/.test(path),
  exposure: {},

  lookup,
  module: (ev, _, specifier) => filesOf(ev, specifier),
  operator,

  parts: partsOf,
  ownMembers,
  member,
  memberFrom,
  inheritance: 'all',

  overloads: 'best',
  // An extension method is a candidate only if no instance method is.
  isConditional: ({ published }) => published.length > 0,
  signatures(ev, callee, call) {
    // An expression tree takes the same lambdas as the delegate in it.
    const isTree = callee.kind === 'named' && callee.decl.name === 'Expression' && callee.decl.file.isBuiltin;
    if (isTree) return signaturesOf(ev, callee.args[0]!, call);
    return callee.kind === 'named' || callee.kind === 'shape' ? [] : undefined;
  },
  elementOf: itemOf,
  fit,
  checksArity: (_, __, callee) => !callee.file.isBuiltin && callee.parent!.kind !== 'struct',

  canonical: (ev, decl) => (isTypeKind(decl.kind) ? (partsOf(ev, decl)[0] ?? decl) : decl),
  edgeKind: ({ kind }, target) => (kind === 'extends' && target.kind === 'interface' ? 'implements' : undefined),
  overrides,
};
