// Decides which declarations are symbols and gives each its key.
import { MODULE_KEY, symbolKey } from '../../server/model/ids.ts';
import { DeclFlag, SYMBOL_KINDS, type DeclKind, type SymbolKind } from '../../server/model/kinds.ts';
import type { Draft } from './builder.ts';

const KINDS = new Set<DeclKind>(SYMBOL_KINDS);

const isSymbol = (decl: Draft): boolean => decl.name !== '' && KINDS.has(decl.kind) && !(decl.flags & DeclFlag.Local);

const join = (outer: string, inner: string): string => (outer && inner ? `${outer}.${inner}` : outer || inner);

/** Parents are declared before their children, so one pass in order sees each container's name first. */
function qualifiedNames(decls: readonly Draft[]): string[] {
  const names = [''];
  for (let index = 1; index < decls.length; index++) {
    const decl = decls[index]!;
    const outer = join(names[decl.parentIndex]!, decl.qualifier);
    names.push(isSymbol(decl) ? join(outer, decl.name) : outer);
  }
  return names;
}

function overloadedNames(decls: readonly Draft[], names: readonly string[]): Set<string> {
  const seen = new Map<string, string>();
  const overloaded = new Set<string>();
  for (const { index, discriminator } of decls) {
    if (discriminator === '') continue;
    const name = names[index]!;
    if ((seen.get(name) ?? discriminator) !== discriminator) overloaded.add(name);
    seen.set(name, discriminator);
  }
  return overloaded;
}

export function assignKeys(decls: readonly Draft[]): void {
  const names = qualifiedNames(decls);
  const overloaded = overloadedNames(decls, names);
  const counts = new Map<string, number>();
  decls[0]!.key = MODULE_KEY;
  for (const decl of decls) {
    if (decl.index === 0) continue;
    decl.flags |= decls[decl.parentIndex]!.flags & DeclFlag.TestCode;
    if (!isSymbol(decl)) continue;
    const plain = names[decl.index]!;
    const name = overloaded.has(plain) ? plain + decl.discriminator : plain;
    const key = symbolKey(name, decl.kind as SymbolKind);
    const count = counts.get(key) ?? 0;
    if (count === 0 || !decl.merges) counts.set(key, count + 1);
    // Namesakes that nothing else tells apart are numbered in order of appearance.
    decl.key = count === 0 || decl.merges ? key : symbolKey(`${name}#${count + 1}`, decl.kind as SymbolKind);
  }
}
