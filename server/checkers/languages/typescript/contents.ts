// What the compiler is told about a graph: the text of its files, and where their imports lead.
import { createHash } from 'node:crypto';
import type { ModuleResolutionEntry, RequestFileSystem } from 'typescript/proto';
import type { Entry } from '../../../graph/entry.ts';
import type { Graph } from '../../../graph/graph.ts';
import { append } from '../../../model/collections.ts';
import { compareText } from '../../../model/hash.ts';
import { MODULE_KEY, pathOfId } from '../../../model/ids.ts';
import { sameInput, type Input } from '../../../model/input.ts';
import { EdgeFlag } from '../../../model/kinds.ts';
import { dirOf, extensionOf, joinPath, originOf } from '../../../model/paths.ts';
import type { Task } from '../../../scheduler/task.ts';
import { isScript } from './files.ts';

/** What is laid over the disk. `undefined` hides a file. */
export type Contents = ReadonlyMap<string, Input | undefined>;

const isRead = (path: string): boolean => originOf(path) === 'repository' && (isScript(path) || path.endsWith('.json'));

/** Every text is given, and not only those that differ from the disk's, so that a later save cannot show through. */
export function contentsOf(graph: Graph, hidden: Iterable<string>): Contents {
  const contents = new Map<string, Input | undefined>();
  for (const path of hidden) if (isRead(path) && !graph.entries.has(path)) contents.set(path, undefined);
  for (const { path, input, facts } of graph.entries.values()) {
    const isUsed = input.kind !== 'unread' || graph.candidatePaths('mention', path).length > 0;
    if (facts && input.kind !== 'skipped' && isRead(path) && isUsed) contents.set(path, input);
  }
  return contents;
}

/** The paths to send to get from one to the other; undefined if one would have to be given back to the disk. */
export function stepsBetween(from: Contents, to: Contents): string[] | undefined {
  for (const path of from.keys()) if (!to.has(path)) return undefined;
  return [...to].flatMap(([path, input]) => (from.has(path) && sameInput(from.get(path), input) ? [] : path));
}

export function* layerOf(root: string, contents: Contents, paths: Iterable<string>): Task<RequestFileSystem> {
  const files: Record<string, string> = {};
  const removedPaths: string[] = [];
  for (const path of paths) {
    const input = contents.get(path);
    if (input && 'facts' in input) files[`${root}/${path}`] = input.facts!.readText();
    else removedPaths.push(`${root}/${path}`);
    yield;
  }
  return { kind: 'layer', files, removedPaths };
}

export interface Imports {
  entries: ModuleResolutionEntry[];
  key: string;
}

/** A specifier, and the repository's file that it means, if it means one. */
type Import = [specifier: string, target: string | undefined];

const knownImports = new WeakMap<Entry, Import[]>();

function importsOf(entry: Entry): Import[] {
  const { resolution, facts, path } = entry;
  const assets = new Map(resolution!.assets);
  const found: Import[] = [];
  for (let index = 0; index < resolution!.linkCount; index++) {
    const { at, to, kind, flags } = resolution!.link(index);
    if (at < 0 || !(flags & EdgeFlag.Implicit) || (kind !== 'imports' && kind !== 're-exports')) continue;
    const { name } = facts!.site(at);
    const target = assets.get(at) ?? (to.endsWith(MODULE_KEY) ? pathOfId(to) : undefined);
    // Only a relative import of a build's output needs help.
    const joined = name.startsWith('.') ? joinPath(dirOf(path), name) : undefined;
    if (
      joined === undefined ||
      (target && !target.startsWith(joined.slice(0, joined.length - extensionOf(joined).length)))
    )
      found.push([name, target && isRead(target) ? target : undefined]);
  }
  return found;
}

/**
 * An import that the graph binds leads to the same file for the compiler. So a package of the workspace is its source,
 * whether or not it is installed or built, and `baseUrl` works, which this compiler no longer has.
 */
export function* importsIn(root: string, graph: Graph): Task<Imports> {
  const uses = new Map<string, [dir: string, target: string | undefined][]>();
  for (const { path } of graph.files()) {
    if (!isScript(path)) continue;
    const entry = graph.entries.get(path)!;
    if (!knownImports.has(entry)) knownImports.set(entry, importsOf(entry));
    for (const [specifier, target] of knownImports.get(entry)!) append(uses, specifier, [dirOf(path), target]);
    yield;
  }
  const absolute = (path: string) => (path === '' ? root : `${root}/${path}`);
  const entries = [...uses]
    .toSorted(([a], [b]) => compareText(a, b))
    .flatMap(([moduleName, places]) => {
      // One entry for all directories stays the same when another file imports the module, which keeps the programs.
      const isUniform = /^[@~#$]/.test(moduleName) && places.every(([, target]) => target === places[0]![1]);
      return [...new Map(isUniform ? places.slice(0, 1) : places)].flatMap(([dir, target]) => {
        if (target === undefined) return [];
        const result = { resolvedFileName: absolute(target) };
        return isUniform ? { moduleName, result } : { moduleName, containingDirectory: absolute(dir), result };
      });
    });
  return { entries, key: createHash('sha256').update(JSON.stringify(entries)).digest('hex') };
}
