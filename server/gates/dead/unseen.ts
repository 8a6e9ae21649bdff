// How a symbol may be used with no place that spells its name: as part of something that is used whole, or by a library
// that looks for it.
import { is } from '../../frameworks/kit/known.ts';
import type { Edge } from '../../graph/entry.ts';
import type { Graph, GraphSymbol } from '../../graph/graph.ts';
import type { Decl } from '../../graph/source-file.ts';
import { cached } from '../../model/collections.ts';
import { moduleId } from '../../model/ids.ts';
import { DeclFlag, isCallableKind, isTypeKind } from '../../model/kinds.ts';
import { isImportLine, isModuleId, isParameterType } from '../../queries/consumers.ts';
import { describeSuspect, suspectsOf } from '../../queries/doubt/index.ts';
import { Subject } from '../../queries/doubt/subject.ts';
import { rankSuspects } from '../../queries/doubt/suspect.ts';
import { isCalledImplicitly, lastSegment } from '../../queries/flows/patterns.ts';
import { foreignBases, ownBases, subtypesOf } from '../../queries/foreign.ts';
import { takesWhole, valuesAround } from '../../queries/whole.ts';
import type { Task } from '../../scheduler/task.ts';
import type { Doubt } from '../answers.ts';
import { doubtAt, placeOf, placeOfName } from '../places.ts';
import { hiddenUses } from '../uses.ts';
import { doorsOf } from '../../queries/doors.ts';

const activeAnnotation = ({ annotations }: Decl): string | undefined =>
  annotations.find(({ name }) => !is('passive', lastSegment(name)))?.name;

/** `import()` and `require()` give a module as a value. Which of its exports are then read is not always bound. */
function loadsAsValue({ kind, file: { facts }, start, end }: Edge): boolean {
  const before = kind === 'imports' ? facts.readBefore(start, 200) : '';
  const isTakenApart = /\{[^{}.]*\}\s*=\s*(?:await\s+)?\w+\(\s*.$/.test(before);
  return /\(\s*["'`]$/.test(before) && !isTakenApart && !/^.\)+\.(?!then\b)/.test(facts.readRange(end, end + 12));
}

/** The constants of a group that counts up. To remove one would change the others. */
function isCounted({ kind, file, nameEnd }: Decl): boolean {
  return kind === 'constant' && /^\s*(?:$|\/\/)|=.*\biota\b/.test(file.facts.readRange(nameEnd, nameEnd + 80));
}

const isReflection = ({ file: { facts }, start, end }: Edge): boolean =>
  is('reflections', `${facts.readBefore(start, 32)}#${facts.readRange(end, end + 32)}`);

/** `Point{1, 2}`, or `[]Point{{1, 2}}`, gives every field and names none. */
function fillsByPosition({ file: { facts }, start, end }: Edge): boolean {
  if (facts.readRange(end, end + 1) !== '{') return false;
  const rest = facts
    .readText()
    .slice(end, end + 400)
    .replaceAll(/\/\/.*/g, '');
  const opening = /\]\*?(\w+\.)?$/.test(facts.readBefore(start, 80)) ? /^\{[^{}]*\{/ : /^\{/;
  return opening.test(rest) && !/^\s*(\}|\w+\s*:)/.test(rest.replace(opening, ''));
}

export class Unseen {
  private readonly wholeUses = new Map<string, Edge | null>();
  private readonly listings = new Map<string, Doubt | undefined>();
  private readonly namings = new Map<string, Doubt | undefined>();

  constructor(private readonly graph: Graph) {}

  /** One reason to think that a symbol is used all the same. */
  *useOf(symbol: GraphSymbol): Task<Doubt | undefined> {
    const { graph } = this;
    const decl = symbol.decl!;
    const { isStructural, hasImplicitInterfaces } = decl.file.exposure;
    const here = (why: string) => doubtAt(placeOfName(decl), why);
    const annotation = activeAnnotation(decl);
    if (annotation) return here(`@${annotation} may register it`);
    if (hasImplicitInterfaces && isCounted(decl)) return here('its place gives the other constants their values');
    const base = isStructural || hasImplicitInterfaces ? undefined : this.libraryBase(symbol);
    if (base) return here(`a library may look for the subtypes of ${base}`);
    const asType = isTypeKind(symbol.kind) ? (this.asSubtype(symbol) ?? (yield* this.byStatics(symbol))) : undefined;
    if (asType) return asType;
    const container = graph.symbol(graph.container(symbol.id)!)!;
    if (isTypeKind(container.kind) && container.kind !== 'enum') return yield* this.asMember(symbol, container);
    if (decl.parent!.kind === 'block' && symbol.kind === 'method' && !isTypeKind(container.kind))
      return here('the type that it belongs to is not known');
    if (isModuleId(container.id)) return yield* this.asExport(symbol);
    for (const outer of valuesAround(graph, symbol)) {
      // Of a namespace, only that of a module can be a value.
      const use = outer.kind === 'namespace' && !isStructural ? undefined : yield* this.asWhole(outer);
      if (use) return use;
    }
    return undefined;
  }

  /** Code that holds a base as a value may list the types that have it. */
  private asSubtype({ id }: GraphSymbol): Doubt | undefined {
    const { graph } = this;
    for (const base of ownBases(graph, id)) {
      const hook = graph.members(base).find(({ name }) => is('subtypeHooks', name));
      if (hook) return doubtAt(placeOfName(hook.decl!), `${hook.qualifiedName} is told of each subtype`);
      const edge = graph.incoming(base).find(isReflection);
      if (edge) return doubtAt(placeOf(edge), `the subtypes of ${edge.name} may be looked for`);
    }
    return undefined;
  }

  /** An extension method is called with no word of its class. */
  private *byStatics({ id, decl }: GraphSymbol): Task<Doubt | undefined> {
    const statics = this.graph.members(id).filter((each) => each.decl!.published.length > 0);
    for (const member of decl!.file.exposure.isStructural ? [] : statics) {
      const [doubt] = yield* hiddenUses(this.graph, member);
      if (doubt) return doubt;
    }
    return undefined;
  }

  /** Whether a module that exports it is held as a value, or is named by a string. */
  *asExport(symbol: GraphSymbol): Task<Doubt | undefined> {
    const { exportsByName, isDynamic } = symbol.decl!.file.exposure;
    if (!exportsByName && !isDynamic?.(symbol.decl!.file)) return undefined;
    for (const { path } of doorsOf(this.graph, symbol)) {
      const module = this.graph.symbol(moduleId(path))!;
      const use = this.wholeUse(module) ?? (yield* this.naming(module));
      if (use) return use;
    }
    return undefined;
  }

  private *asWhole(value: GraphSymbol): Task<Doubt | undefined> {
    const isTopLevel = value.decl!.parent?.kind === 'module';
    return this.wholeUse(value) ?? this.listing(value) ?? (isTopLevel ? yield* this.asExport(value) : undefined);
  }

  /** `Color.values()`, or `values()` within the enum. */
  private listing({ id, kind, name, decl }: GraphSymbol): Doubt | undefined {
    if (kind !== 'enum') return undefined;
    return cached(this.listings, id, () => {
      const why = `the cases of ${name} may be listed`;
      const calls = (text: string) =>
        Array.from(text.matchAll(/(\w+)\s*\(/g)).some(([, word]) => is('enumerators', word!));
      if (calls(decl!.file.facts.readText().slice(decl!.start, decl!.end))) return doubtAt(placeOfName(decl!), why);
      const memberAfter = ({ file, end }: Edge) =>
        /^(?:\.|::)(\w+)/.exec(file.facts.readRange(end, end + 40))?.[1] ?? '';
      const edge = this.graph.incoming(id).find((each) => is('enumerators', memberAfter(each)));
      return edge && doubtAt(placeOf(edge), why);
    });
  }

  private *asMember(member: GraphSymbol, type: GraphSymbol): Task<Doubt | undefined> {
    const { graph } = this;
    const decl = member.decl!;
    const { exposure } = decl.file;
    const here = (why: string) => doubtAt(placeOfName(decl), why);
    const isData =
      member.kind === 'field' || member.kind === 'enum-member' || exposure.propertyName?.(decl) !== undefined;
    if (member.kind === 'method' && isCalledImplicitly(member.name))
      return here('a runtime calls methods of this name');
    if (exposure.isErased?.(type.decl!)) {
      const use = graph.incoming(type.id).find((edge) => !isImportLine(edge) && !isParameterType(edge));
      return isData && use ? doubtAt(placeOf(use), `a value of ${type.name} may be read or written whole`) : undefined;
    }
    const isStatic = (decl.flags & DeclFlag.Static) !== 0 && !exposure.isDynamic?.(decl.file);
    const marker = isData && !isStatic ? type.decl!.annotations[0]?.name : undefined;
    if (marker) return here(`@${marker} may read the fields of ${type.name}`);
    const literal = isData && exposure.isMadeOfFields?.(type.decl!) && graph.incoming(type.id).find(fillsByPosition);
    if (literal) return doubtAt(placeOf(literal), `the fields of ${type.name} are given by position`);
    if (!(decl.flags & (DeclFlag.Exported | DeclFlag.Protected))) return undefined;
    if (isData && !isStatic && decl.flags & DeclFlag.Exported) return here('a serializer may read it');
    const subtypes = subtypesOf(graph, type.id);
    for (const each of [type, ...subtypes.flatMap((id) => graph.symbol(id) ?? [])]) {
      const base = foreignBases(graph, each.id)[0];
      if (base && (!isStatic || exposure.isStructural)) return here(`${base.name} may call it`);
      const outer = graph.symbol(graph.container(each.id)!)!;
      if (isTypeKind(outer.kind) && exposure.isDynamic?.(decl.file) && this.libraryBase(outer))
        return here(`a library may read ${each.qualifiedName}`);
      const use = (yield* this.naming(each)) ?? (exposure.isDynamic?.(decl.file) ? this.wholeUse(each) : undefined);
      if (use) return use;
    }
    return undefined;
  }

  private libraryBase({ id }: GraphSymbol): string | undefined {
    return foreignBases(this.graph, id).find(({ name, isStandard }) => !isStandard && !/(Error|Exception)$/.test(name))
      ?.name;
  }

  private wholeUse({ id, kind, name }: GraphSymbol): Doubt | undefined {
    const isWhole = (edge: Edge) => {
      if (kind === 'module') return takesWhole(edge) || loadsAsValue(edge);
      return takesWhole(edge) && (kind !== 'class' || edge.kind === 'references');
    };
    const edge = cached(this.wholeUses, id, () => this.graph.incoming(id).find(isWhole) ?? null);
    return edge
      ? doubtAt(placeOf(edge), `${isCallableKind(kind) ? 'the result of ' : ''}${name} is used whole`)
      : undefined;
  }

  /** Whoever loads a module or a class by a string can ask it for anything. */
  private *naming(symbol: GraphSymbol): Task<Doubt | undefined> {
    const { graph, namings } = this;
    if (!namings.has(symbol.id)) {
      const suspects = yield* suspectsOf(graph, new Subject(graph, symbol));
      const isByFile = symbol.kind === 'module' && symbol.decl!.file.exposure.exportsByName;
      const [first] = rankSuspects(suspects).filter(({ reason, entry, end }) => {
        // A test names a module to mock it, and a key such as `"@trpc/client":` is no path.
        const next = entry.facts!.readRange(end, end + 2);
        if (entry.source?.isTest) return false;
        return isByFile
          ? reason === 'path of its file' && next !== '":'
          : reason === 'dotted path' && !/^[.:]/.test(next);
      });
      namings.set(symbol.id, first && doubtAt(describeSuspect(first), `${symbol.name} may be loaded by its name`));
    }
    return namings.get(symbol.id);
  }
}
