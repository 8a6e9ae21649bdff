// The routes that a schema gives its rpcs, which a gateway turns into calls. The rpc stands as the handler, so a request
// leads on from it as a stub's call does.
import type { RouteDeclaration } from '../../frameworks/kit/declaring.ts';
import type { Graph } from '../../graph/graph.ts';
import type { Decl, SourceFile } from '../../graph/source-file.ts';
import { cached } from '../../model/collections.ts';
import { ancestorsOf } from '../../model/paths.ts';
import { bindingsOf } from '../../model/schema.ts';
import { listRpcs } from '../rpcs.ts';

export interface Transcoded extends Pick<RouteDeclaration, 'method' | 'path' | 'handler' | 'start' | 'end'> {
  file: SourceFile;
  /** The file of the rpc's handler, or else the schema. */
  server: SourceFile;
}

/** Of the copies of an rpc that have routes, the one that shares the most folders with its server. */
function servedCopy(copies: readonly Decl[], server: string): Decl | undefined {
  const bound = copies.filter((decl) => !decl.file.isTest && bindingsOf(decl).length > 0);
  const within = (dir: string) => bound.find(({ file }) => dir === '' || file.path.startsWith(`${dir}/`));
  return ancestorsOf(server).map(within).find(Boolean);
}

/** To other routers, `{name=jobs}` is a parameter with a default, and a lone star takes any number of segments. */
const plainly = (path: string): string =>
  path.replaceAll(
    /\{[\w.]+=([\w.-]+)\}|\{[^}]*\}|(?<!\*)\*(?!\*)/g,
    (part, word?: string) => word ?? (part === '*' ? '{_}' : part),
  );

export function transcodedRoutes(graph: Graph): Transcoded[] {
  const texts = new Map<SourceFile, string>();
  return listRpcs(graph).flatMap(({ symbol, handlers }) => {
    const server = (handlers.find(({ isTest }) => !isTest) ?? symbol).decl!.file;
    const decl = servedCopy(graph.declarations(symbol.id), server.path);
    if (!decl) return [];
    const { file } = decl;
    const written = cached(texts, file, () => file.facts.readText()).slice(decl.start, decl.end);
    let passed = 0;
    return bindingsOf(decl).map(({ method, path }) => {
      // A path may be written in pieces.
      const at = written.indexOf(path, passed);
      if (at >= 0) passed = at + path.length;
      const [start, end] = at < 0 ? [decl.nameStart, decl.nameEnd] : [decl.start + at - 1, decl.start + passed + 1];
      return { method, path: plainly(path), handler: symbol.id, start, end, file, server };
    });
  });
}
