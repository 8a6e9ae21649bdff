// Whether a string could be the path of a file. What it is relative to is rarely known, so only its end is compared.
import type { Entry } from '../../graph/entry.ts';
import type { Graph } from '../../graph/graph.ts';
import type { SourceFile } from '../../graph/source-file.ts';
import { hashText } from '../../model/hash.ts';
import { moduleId } from '../../model/ids.ts';
import { ancestorsOf, dirOf, extensionOf, joinPath, stemOf } from '../../model/paths.ts';
import { Form, pathWord, type Spelling } from '../../model/spelling.ts';
import { patternsOver } from './patterns.ts';
import { Likelihood, type Suspect } from './suspect.ts';

const withoutExtension = (path: string): string => path.slice(0, path.length - extensionOf(path).length);

/** A script may be named as it is built. */
const family = (path: string): string => extensionOf(path).replace(/^\.[cm]?[jt]sx?$/, '.js');

export function namesFile(entry: Entry, { start, end }: Spelling, path: string, file?: SourceFile): boolean {
  const spelled = entry.facts!.readRange(start, end);
  const tail = spelled.replace(/^(?:\.{0,2}\/|(?:[@~$]\w*|<\w+>)\/)+/, '');
  const isIndex = file?.exposure.directoryFile === stemOf(path);
  const forms = family(tail) === family(path) ? [withoutExtension(path) + extensionOf(tail)] : [];
  // With no extension, `/settings` is far more likely a route, and `text/plain` a media type.
  if (/^(\.\.?|[@~$]\w*|<\w+>)\//.test(spelled)) forms.push(withoutExtension(path), ...(isIndex ? [dirOf(path)] : []));
  if (!/^\.\.?\//.test(spelled)) return forms.some((form) => `/${form}`.endsWith(`/${tail}`));
  // A relative path starts at the file that holds it, or at a directory that a program is run in.
  return ancestorsOf(entry.path).some((dir) => forms.includes(joinPath(dir, spelled)));
}

function mention(entry: Entry, { start, end, owner }: { start: number; end: number; owner: number }): Suspect {
  const from = entry.source ? entry.idOf(entry.source.decls[owner]!) : moduleId(entry.path);
  const name = entry.facts!.readRange(start, end);
  return { entry, start, end, name, from, reason: 'path of its file', likelihood: Likelihood.High };
}

/** The imports of a file that is no source. */
export const importersOf = (graph: Graph, path: string): Suspect[] =>
  (graph.file(path) ? [] : graph.candidates('mention', path)).flatMap((entry) =>
    entry.resolution!.assets.flatMap(([site, asset]) =>
      asset === path ? mention(entry, entry.facts!.site(site)) : [],
    ),
  );

/** The strings that could be the path of a file of any kind, or a pattern that it matches. */
export function mentionsOfFile(graph: Graph, path: string): Suspect[] {
  const word = pathWord(path);
  const found = [...patternsOver(graph, path)];
  for (const entry of graph.candidates('spelling', word)) {
    for (const spelling of entry.path === path ? [] : entry.facts!.spellingsOf(hashText(word))) {
      if (spelling.form === Form.Path && namesFile(entry, spelling, path, graph.file(path)))
        found.push(mention(entry, spelling));
    }
  }
  return found;
}
