// The files in which a changed type can turn up. A type gets into a file only through a name that the file uses, so this
// follows names, which bind without any type being known: from a symbol to its container, and to each user whose own
// type may be made from it.
import type { Edge } from '../../graph/entry.ts';
import type { Graph } from '../../graph/graph.ts';
import type { Decl, SourceFile } from '../../graph/source-file.ts';
import { DeclFlag, EdgeFlag, isCallableKind } from '../../model/kinds.ts';
import type { Task } from '../../scheduler/task.ts';
import { isClosed } from '../../queries/changes.ts';
import { isImportLine, isModuleId } from '../../queries/consumers.ts';
import { split } from '../diff/shapes.ts';
import type { Seed } from './seeds.ts';

/** Each with the nearest change that it depends on. */
export interface Reach {
  paths: Map<string, Seed>;
  symbols: Map<string, Seed>;
}

/** On its line. */
function textBefore({ facts }: SourceFile, offset: number): string {
  const { line, column } = facts.position(offset);
  return facts.readLine(line).slice(Math.max(0, column - 80), column - 1);
}

const bodyStarts = new WeakMap<Decl, number>();

/** The offset after a function's parameters; its end if they cannot be found. */
function afterParameters(decl: Decl): number {
  if (!bodyStarts.has(decl)) {
    const text = decl.file.facts.readText().slice(decl.nameEnd, decl.end);
    const open = text.indexOf('(');
    const lead = text.slice(0, open).replaceAll('=>', '');
    const isList =
      open >= 0 && lead.split('<').length === lead.split('>').length && !text.slice(0, open).includes('=>');
    bodyStarts.set(decl, decl.nameEnd + ((isList && split(text, open + 1)?.end) || text.length));
  }
  return bodyStarts.get(decl)!;
}

function passesOn({ file, site, kind, start, flags }: Edge): boolean {
  if (site < 0) return true;
  const owner = file.decls[file.facts.site(site).owner]!;
  if (owner.kind === 'test') return false;
  if (!isCallableKind(owner.kind) || start < afterParameters(owner)) return true;
  if (owner.flags & DeclFlag.Inferred) return !isClosed(owner);
  const isInType = kind === 'uses-type' || kind === 'imports' || (flags & EdgeFlag.TypeOnly) !== 0;
  return isInType || /\btypeof\s+[\w$.]*$/.test(textBefore(file, start));
}

/** The module's name in `import { a } from 'module'`, which says nothing of what is used. */
function isPlainSpecifier({ kind, flags, from, file, start }: Edge): boolean {
  if (kind !== 'imports' || !(flags & EdgeFlag.Implicit) || !isModuleId(from)) return false;
  return !/(\(|^)\s*.?$/.test(textBefore(file, start));
}

export function* reachOf(graph: Graph, language: string, seeds: readonly Seed[]): Task<Reach> {
  const [paths, symbols] = [new Map<string, Seed>(), new Map<string, Seed>()];
  const add = (map: Map<string, Seed>, key: string, seed: Seed) => map.has(key) || map.set(key, seed);
  // New code is the last thing to lay an error to.
  const ordered = seeds.toSorted((a, b) => +(a.change?.change === 'added') - +(b.change?.change === 'added'));
  for (const seed of ordered) if (seed.decl) add(symbols, graph.idOf(seed.decl), seed);
  for (const seed of ordered) {
    for (const id of seed.carriers) add(symbols, id, seed);
    for (const path of seed.paths) add(paths, path, seed);
  }
  let everywhere = ordered.find((seed) => seed.isEverywhere);
  const spilled = new Set<string>();
  for (const [id, seed] of symbols) {
    const { kind, decl } = graph.symbol(id) ?? {};
    if (!decl) continue;
    for (const { file } of graph.declarations(id)) add(paths, file.path, seed);
    // It may add to an interface of a library, which gets everywhere with no edge.
    if (kind === 'interface' && decl.file.exposure.isAmbient?.(decl.file)) everywhere ??= seed;
    const container = graph.container(id);
    if (container !== undefined) add(symbols, container, seed);
    for (const edge of graph.incoming(id)) {
      const { file, from } = edge;
      if (isPlainSpecifier(edge)) continue;
      add(paths, file.path, seed);
      if (!isModuleId(from)) {
        if (!symbols.has(from) && passesOn(edge)) symbols.set(from, seed);
      } else if (edge.kind === 're-exports') add(symbols, from, seed);
      else if ((!isImportLine(edge) || edge.flags & EdgeFlag.Implicit) && !spilled.has(from)) {
        // A statement at the top of a file can give a type to anything in it.
        spilled.add(from);
        for (const each of graph.symbolsIn(file.path)) if (each.kind !== 'test') add(symbols, each.id, seed);
      }
    }
    yield;
  }
  for (const file of everywhere ? graph.files() : [])
    if (file.language === language) add(paths, file.path, everywhere!);
  return { paths, symbols };
}
