// An import may load one file on one platform and another on the next, so its names are bound in both. When one file
// loses a name the site is still bound, and a compiler sees only one platform.
import type { Edge, Entry } from '../../graph/entry.ts';
import type { Graph, GraphSymbol } from '../../graph/graph.ts';
import { groupBy } from '../../model/collections.ts';
import { isPackageId, pathOfId } from '../../model/ids.ts';
import { isModuleId } from '../../queries/consumers.ts';
import type { Comparison } from './comparison.ts';

const bySite = new WeakMap<Entry, Map<number, Edge[]>>();

function edgesOfSite(entry: Entry, site: number): Edge[] {
  if (!bySite.has(entry))
    bySite.set(
      entry,
      groupBy(entry.edges(), (edge) => edge.site),
    );
  return bySite.get(entry)!.get(site)!;
}

/** What the site of an edge to a module, or to something at its top, means in other files. */
export function variantsAt(graph: Graph, { to, file, site }: Edge): string[] {
  const isTop = (id: string) => !isPackageId(id) && isModuleId(graph.container(id) ?? id);
  if (site < 0 || !file.exposure.hasVariants || !isTop(to)) return [];
  const edges = edgesOfSite(graph.entries.get(file.path)!, site);
  return edges.flatMap((each) => (pathOfId(each.to) !== pathOfId(to) && isTop(each.to) ? each.to : []));
}

/** The sites of the head that meant a symbol of the base, and are left with its variants. */
export function leftWithVariants({ base, head }: Comparison, { id }: GraphSymbol): Edge[] {
  const shared = base.incoming(id).filter((edge) => variantsAt(base, edge).length > 0);
  const paths = new Set(shared.map(({ file }) => file.path));
  const variants = new Set(shared.flatMap((edge) => variantsAt(base, edge)));
  return [...variants].flatMap((each) => head.incoming(each).filter(({ file }) => paths.has(file.path)));
}
