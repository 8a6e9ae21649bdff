// The rules of C#.
import { checks } from './checks/index.ts';
import { DeclFlag, isTypeKind } from '../../model/kinds.ts';
import type { Language } from '../../resolve/rules.ts';
import { plainSignatures, signaturesOf } from '../../resolve/evaluator/signatures.ts';
import { CALLS, NAMES, plainEdgeKind, SYMBOLS, TYPES } from '../../resolve/kit/defaults.ts';
import { relating } from '../../resolve/kit/fit.ts';
import { memberWalk } from '../../resolve/kit/members.ts';
import { bestOverloads } from '../../resolve/kit/overloads.ts';
import { libraryOf } from '../library.ts';
import { fit } from './conversions.ts';
import { access, member, overrides, ownMembers } from './members.ts';
import { lookup } from './names.ts';
import { filesOf, partsOf } from './namespaces.ts';
import { itemOf, operator } from './operators.ts';
import { paths } from './paths.ts';
import { templates } from './razor.ts';

export const csharp: Language = {
  ...paths,
  files: {
    // The parts of .NET that carry the repository's own types or decide an overload.
    preludes: libraryOf('csharp'),
    isTestFile: (path) => /(^|\/)tests?\/|(^|[/.])\w*Tests?\/|Tests?\.cs$/.test(path),
    exposure: {
      isCalledUnnamed: ({ name, flags }) =>
        (flags & DeclFlag.Implicit) !== 0 || /^(ToString|Equals|GetHashCode|CompareTo)$/.test(name),
    },
  },
  names: { ...NAMES, lookup, module: (ev, _, specifier) => filesOf(ev, specifier) },
  types: { ...TYPES, operator: templates.beside(operator), parts: partsOf, elementOf: itemOf },
  member: { own: ownMembers, find: memberWalk(member, 'all'), access },
  calls: {
    ...CALLS,
    signatures(ev, callee, call) {
      // An expression tree takes the same lambdas as the delegate in it.
      const isTree = callee.kind === 'named' && callee.decl.name === 'Expression' && callee.decl.file.isModel;
      if (isTree) return signaturesOf(ev, callee.args[0]!, call);
      return callee.kind === 'named' || callee.kind === 'shape' ? [] : plainSignatures(ev, callee, call);
    },
    ranksOverloads: true,
    // An extension method is a candidate only if no instance method is.
    choose: bestOverloads(({ published }) => published.length > 0),
    checksArity: (_, __, callee) => callee.parent!.kind !== 'struct',
  },
  checks,
  relate: relating(fit),
  symbols: {
    ...SYMBOLS,
    homeOf: (ev, decl) => (decl.key !== '' && isTypeKind(decl.kind) && partsOf(ev, decl)[0]) || decl,
    edgeKind: (site, target) =>
      site.kind === 'extends' && target.kind === 'interface' ? 'implements' : plainEdgeKind(site, target),
    overrides,
  },
};
