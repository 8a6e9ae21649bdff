// What the names in a schema mean. Every language's evaluator can ask, since each derives declarations from schemas.
// A look-up that gives a schema covers its whole text, so its declarations are read freely.
import type { Decl, SourceFile } from '../../graph/source-file.ts';
import { flatMap } from '../../model/collections.ts';
import { Space, type DeclKind } from '../../model/kinds.ts';
import { dotted, packageOfSchema, SchemaField, SchemaFlag } from '../../model/schema.ts';
import { shared } from '../database/memo.ts';
import type { Evaluator } from '../evaluator/evaluator.ts';
import { schemasNamed } from './copies.ts';

export const partsIn = (decl: Decl, ...kinds: DeclKind[]): Decl[] =>
  decl.file.childrenOf(decl).filter(({ kind }) => kinds.includes(kind));

/** The names from the top of its file down to it. */
export const chainOf = (decl: Decl): string[] => (decl.parent ? [...chainOf(decl.parent), decl.name] : []);

export const fullNameOf = (decl: Decl): string => chainOf(decl).reduce(dotted, packageOfSchema(decl.file));

/** The messages and enums at any depth, each before those in it. */
export const typesIn = (scope: Decl): Decl[] =>
  flatMap(partsIn(scope, 'struct', 'enum'), (type) => [type, ...typesIn(type)]);

/** A root around the importer comes first, as the compiler is most often run there. */
export function importedSchema(ev: Evaluator, from: SourceFile, specifier: string): SourceFile | undefined {
  const files = schemasNamed(ev, from.path, specifier).filter(
    (file) => file !== from && `/${file.path}`.endsWith(`/${specifier}`),
  );
  return files.find(({ path }) => from.path.startsWith(path.slice(0, -specifier.length))) ?? files[0];
}

interface Sight {
  files: readonly SourceFile[];
  /** It imports a file that neither the repository nor the compiler has. */
  isOpen: boolean;
}

export const sightOf = shared({ files: [], isOpen: true }, (ev: Evaluator, start: SourceFile): Sight => {
  const files = new Set([start]);
  let isOpen = false;
  for (const file of files) {
    for (const each of partsIn(file.module, 'wildcard')) {
      if (file !== start && !(each.flags & SchemaFlag.Public)) continue;
      const found = importedSchema(ev, file, SchemaField.specifier.of(each));
      if (found) files.add(found);
      else isOpen ||= !(each.flags & SchemaFlag.Standard);
    }
  }
  return { files: [...files], isOpen };
});

function declaredAs(files: readonly SourceFile[], fullName: string, space: number): Decl | 'package' | undefined {
  for (const file of files) {
    const own = packageOfSchema(file);
    if (own !== '' && !fullName.startsWith(`${own}.`)) continue;
    const names = fullName.slice(own === '' ? 0 : own.length + 1).split('.');
    let found: Decl | undefined = file.module;
    for (const [at, name] of names.entries()) {
      const wantsValue = space === Space.Value && at === names.length - 1;
      const fits = (each: Decl) => (wantsValue ? each.kind === 'variable' : each.space === Space.Type);
      found &&= file.childrenNamed(found, name).find(fits);
    }
    if (found) return found;
  }
  const isPackage =
    space === Space.Namespace && files.some((file) => `${packageOfSchema(file)}.`.startsWith(`${fullName}.`));
  return isPackage ? 'package' : undefined;
}

/** The innermost scope that has the first segment of a name must have the rest of it. */
export function lookupInSchema(ev: Evaluator, scope: Decl, name: string, space: number): Decl | 'package' | undefined {
  const { files } = sightOf(ev, scope.file);
  if (name.startsWith('.')) return declaredAs(files, name.slice(1), space);
  const [first = ''] = name.split('.');
  for (let outer = fullNameOf(scope); ; outer = outer.slice(0, Math.max(0, outer.lastIndexOf('.')))) {
    if (declaredAs(files, dotted(outer, first), first === name ? space : Space.Namespace))
      return declaredAs(files, dotted(outer, name), space);
    if (outer === '') return undefined;
  }
}
