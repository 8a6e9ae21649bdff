// Decides which declarations are symbols and gives each its key.
import { MODULE_KEY, symbolKey } from '../../server/model/ids.ts';
import { DeclFlag, isTypeKind, SYMBOL_KINDS, type DeclKind, type SymbolKind } from '../../server/model/kinds.ts';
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
  for (const { index, kind, discriminator } of decls) {
    // A plain type and a generic one may share a name.
    if (discriminator === '' && !isTypeKind(kind)) continue;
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
  // What each declaration's children start with: its name, discriminator included.
  const prefixes = [''];
  decls[0]!.key = MODULE_KEY;
  for (const decl of decls) {
    if (decl.index === 0) continue;
    decl.flags |= decls[decl.parentIndex]!.flags & DeclFlag.TestCode;
    const outer = join(prefixes[decl.parentIndex]!, decl.qualifier);
    prefixes.push(outer);
    if (!isSymbol(decl)) continue;
    const name = join(outer, decl.name) + (overloaded.has(names[decl.index]!) ? decl.discriminator : '');
    const key = symbolKey(name, decl.kind as SymbolKind);
    const count = counts.get(key) ?? 0;
    if (count === 0 || !decl.merges) counts.set(key, count + 1);
    // Namesakes that nothing else tells apart are numbered in order of appearance.
    const unique = count === 0 || decl.merges ? name : `${name}#${count + 1}`;
    prefixes[decl.index] = unique;
    decl.key = symbolKey(unique, decl.kind as SymbolKind);
  }
  nameKeysOfLiterals(decls, prefixes, counts);
}

/** They come last, and give their names only to each other, so that no other id depends on them. */
function nameKeysOfLiterals(decls: readonly Draft[], prefixes: string[], counts: Map<string, number>): void {
  const twins = new Map<number, Draft>();
  for (const decl of decls) {
    if (decl.key !== '') continue;
    prefixes[decl.index] = prefixes[decl.parentIndex]!;
    if (!(decl.flags & DeclFlag.Key)) continue;
    const first = twins.get(decl.twin);
    const name = join(prefixes[decl.parentIndex]!, decl.name);
    const key = symbolKey(name, decl.kind as SymbolKind);
    const count = (counts.get(key) ?? 0) + 1;
    prefixes[decl.index] = first ? prefixes[first.index]! : count === 1 ? name : `${name}#${count}`;
    decl.key = first?.key ?? symbolKey(prefixes[decl.index]!, decl.kind as SymbolKind);
    if (first) continue;
    counts.set(key, count);
    twins.set(decl.twin, decl);
  }
}
