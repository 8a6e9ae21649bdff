// A count of consumers above each type and function. Those that can be counted at once come with their
// command; the editor resolves the rest as they scroll into view.
import type { CodeLens, CodeLensParams } from 'vscode-languageserver';
import { enclosingSymbol, type Decl } from '../graph/source-file.ts';
import { DeclFlag, isTypeKind } from '../model/kinds.ts';
import type { Task } from '../scheduler/task.ts';
import { SHOW_USAGES } from './common/protocol.ts';
import { advance, digestOf } from './digest.ts';
import { nameRangeOf, type EditorView } from './view.ts';
import { lensTitle } from './wording.ts';

/** Fields and private variables would put a lens on every other line. */
function hasLens(decl: Decl): boolean {
  const { kind, key, flags, nameStart, nameEnd } = decl;
  if (key === '' || nameStart === nameEnd || flags & (DeclFlag.Handler | DeclFlag.Key)) return false;
  if (kind === 'variable' || kind === 'constant')
    return (flags & DeclFlag.Exported) !== 0 && enclosingSymbol(decl)?.kind === 'module';
  return isTypeKind(kind) || kind === 'function' || kind === 'method';
}

/** Returns the lens as it is if the count cannot be had by `until`. */
export function* resolveLens({ graph }: EditorView, lens: CodeLens, until = Infinity): Task<CodeLens> {
  const { uri, id = '' } = lens.data ?? {};
  const symbol = graph.symbol(id);
  // The symbol has been edited away, and new lenses are about to be asked for.
  if (!symbol) return { ...lens, command: { title: '', command: '' } };
  const { direct } = digestOf(graph, symbol);
  yield* advance([direct], until);
  if (!direct.value) return lens;
  // The argument is the parameters of `knockon/usages`.
  const argument = { target: id, textDocument: { uri }, position: lens.range.start };
  return { ...lens, command: { title: lensTitle(direct.value), command: SHOW_USAGES, arguments: [argument] } };
}

export function* codeLenses(view: EditorView, { textDocument }: CodeLensParams, until: number): Task<CodeLens[]> {
  const decls = (view.file(textDocument)?.decls ?? []).filter(hasLens).toSorted((a, b) => a.nameStart - b.nameStart);
  const lenses = new Map<string, CodeLens>();
  for (const decl of decls) {
    const id = view.graph.idOf(decl);
    if (lenses.has(id)) continue;
    const lens = { range: nameRangeOf(decl), data: { uri: textDocument.uri, id } };
    lenses.set(id, performance.now() < until ? yield* resolveLens(view, lens, until) : lens);
  }
  return [...lenses.values()];
}
