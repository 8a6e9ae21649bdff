// What a framework loads by convention, and what a manifest offers to other programs.
import type { Convention } from '../../frameworks/kit/framework.ts';
import { anyOf, FRAMEWORKS } from '../../frameworks/kit/known.ts';
import type { Graph, GraphSymbol } from '../../graph/graph.ts';
import { cached } from '../../model/collections.ts';
import { packageId } from '../../model/ids.ts';
import { DeclFlag, isTypeKind } from '../../model/kinds.ts';
import { ancestorsOf, joinPath } from '../../model/paths.ts';
import { isModuleId } from '../../queries/consumers.ts';
import { lastSegment } from '../../queries/flows/patterns.ts';
import { foreignBases } from '../../queries/foreign.ts';
import { doorsOf, type Door } from '../../queries/doors.ts';

const compile = ({ packages, files, annotated, bases, names, after, members }: Convention) => ({
  packages: packages?.split(/\s+/),
  files,
  after,
  annotated: annotated && anyOf([annotated]),
  bases: bases && anyOf([bases]),
  names: names && anyOf([names]),
  members: anyOf([members]),
});
type Compiled = ReturnType<typeof compile>;

const CONVENTIONS = FRAMEWORKS.flatMap(({ conventions = [] }) => conventions.map(compile));
const OFFERS = FRAMEWORKS.flatMap(({ offers }) => offers ?? []);

export class Loaded {
  private readonly byFile = new Map<string, Compiled[]>();
  private readonly bySymbol = new Map<string, Compiled[]>();
  private readonly offered = new Map<string, RegExp[]>();
  private readonly manifests = new Map<string, string[]>();

  constructor(private readonly graph: Graph) {}

  /** Whether a framework finds the symbol, or finds it as a member of another. */
  has(symbol: GraphSymbol): boolean {
    if (this.matching(symbol).length > 0) return true;
    const outer = this.graph.container(symbol.id);
    const container = outer === undefined || isModuleId(outer) ? undefined : this.graph.symbol(outer);
    if (!container) return doorsOf(this.graph, symbol).some(({ path }) => this.isOffered(path));
    // The keys of a value are its content. Of a type, the framework calls only what it knows.
    if (!isTypeKind(container.kind))
      return container.kind !== 'function' && container.kind !== 'method' && this.has(container);
    if (this.matching(container).some(({ members }) => members(symbol.name))) return true;
    return (
      (symbol.decl!.flags & DeclFlag.Exported) !== 0 &&
      doorsOf(this.graph, container).some(({ path }) => this.isOffered(path) || this.takesAll(path))
    );
  }

  private takesAll(path: string): boolean {
    return this.conventionsAt(path).some(
      ({ names, annotated, bases, after }) => !(names || annotated || bases || after),
    );
  }

  private matching(symbol: GraphSymbol): Compiled[] {
    return cached(this.bySymbol, symbol.id, () => {
      const { file, annotations, parent, nameStart } = symbol.decl!;
      const doors = doorsOf(this.graph, symbol);
      const isInView = doors.length > 0 || (parent!.kind === 'module' && !file.exposure.exportsByName);
      const places: Door[] = doors.length > 0 ? doors : [{ path: file.path, names: [symbol.name] }];
      return places.flatMap(({ path, names: given }) =>
        this.conventionsAt(path).filter(({ annotated, bases, names, after }) => {
          if (after) return after.test(file.facts.readBefore(nameStart, 200));
          if (annotated && !annotations.some(({ name }) => annotated(lastSegment(name)))) return false;
          if (bases && !foreignBases(this.graph, symbol.id).some(({ name }) => bases(name))) return false;
          if (names) return given.some(names);
          return annotated || bases || isInView;
        }),
      );
    });
  }

  private conventionsAt(path: string): Compiled[] {
    return cached(this.byFile, path, () =>
      CONVENTIONS.filter(
        ({ files, packages }) =>
          (files?.test(path) ?? true) && (packages?.some((name) => this.uses(name, path)) ?? true),
      ),
    );
  }

  private uses(name: string, path: string): boolean {
    const { graph } = this;
    const textsIn = (dir: string) =>
      cached(this.manifests, dir, () =>
        OFFERS.flatMap(({ manifest }) => graph.configText(joinPath(dir, manifest)) ?? []),
      );
    const isListed = ancestorsOf(path).some((dir) => textsIn(dir).some((text) => text.includes(`"${name}"`)));
    return isListed || graph.isUsed(packageId(name));
  }

  private offeredIn(dir: string): RegExp[] {
    const { graph } = this;
    const hasSourceIn = (name: string) => graph.files().some(({ path }) => path.startsWith(`${joinPath(dir, name)}/`));
    return cached(this.offered, dir, () =>
      OFFERS.flatMap(({ manifest, files }) => {
        const text = graph.configText(joinPath(dir, manifest));
        return text === undefined ? [] : files(text, hasSourceIn);
      }),
    );
  }

  private isOffered(path: string): boolean {
    return ancestorsOf(path).some((dir) =>
      this.offeredIn(dir).some((pattern) => pattern.test(dir === '' ? path : path.slice(dir.length + 1))),
    );
  }
}
