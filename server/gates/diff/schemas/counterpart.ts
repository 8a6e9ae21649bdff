// What a declaration of a schema became. Each copy of a schema is followed on its own, since a symbol lives on in
// the other copies when one loses it.
import type { Decl, SourceFile } from '../../../graph/source-file.ts';
import { SchemaField } from '../../../model/schema.ts';

export const partsOf = (decl: Decl): Decl[] => decl.file.childrenOf(decl).filter(({ key }) => key !== '');

const named = (scope: Decl, { name, kind }: Decl): Decl | undefined =>
  scope.file.childrenNamed(scope, name).find((each) => each.kind === kind);

/** What stays when only the name changes. */
function shapeOf(decl: Decl): string {
  if (decl.kind === 'field' || decl.kind === 'enum-member') return SchemaField.number.of(decl) || 'choice';
  return decl.kind === 'method'
    ? `${SchemaField.input.of(decl)} ${SchemaField.output.of(decl)}`
    : partsOf(decl)
        .map(({ name }) => name)
        .join();
}

/** Its namesake in another version of its file, or else the one new sibling that has its shape. */
export function becameIn(file: SourceFile, decl: Decl): Decl | undefined {
  if (!decl.parent) return file.module;
  const scope = becameIn(file, decl.parent);
  const same = scope && named(scope, decl);
  if (!scope || same) return same;
  const only = (here: Decl, there: Decl) =>
    partsOf(here).filter((each) => each.kind === decl.kind && !named(there, each));
  const [lost, found] = [only(decl.parent, scope), only(scope, decl.parent)];
  const alike = (list: Decl[]) => list.filter((each) => shapeOf(each) === shapeOf(decl));
  if (alike(found).length === 1 && alike(lost).length === 1) return alike(found)[0];
  // An rpc is often renamed together with its messages.
  const isInPlace =
    lost.length === 1 && found.length === 1 && partsOf(decl.parent).indexOf(decl) === partsOf(scope).indexOf(found[0]!);
  return decl.kind === 'method' && isInPlace ? found[0] : undefined;
}
