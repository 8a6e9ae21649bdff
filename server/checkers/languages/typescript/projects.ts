// Which program checks a file, and with what options.
import { parse } from 'jsonc-parser';
import type { ConfigFileResponse } from 'typescript/proto';
import type { Graph } from '../../../graph/graph.ts';
import type { SourceFile } from '../../../graph/source-file.ts';
import { ancestorsOf, baseOf, dirOf, joinPath } from '../../../model/paths.ts';
import { isDeclarations, isJavaScript, isScript } from './files.ts';

type Options = ConfigFileResponse['options'];

export interface Program {
  name: string;
  /** Absolute. */
  roots: string[];
  options: Options;
  /** Its config extends one that is not there, and may be stricter than these options. */
  isPartial: boolean;
}

interface Configured extends Program {
  owned: Set<string>;
}

/** Has the compiler read a config file as a graph has it. The text is that of a config beside it that extends it. */
export type ConfigReader = (path: string, text: string) => Promise<ConfigFileResponse>;

// The compiler's numbers for `module`, `moduleResolution`, `target` and `jsx`.
const [PRESERVE_MODULES, FIRST_NODE_MODULE, LAST_NODE_MODULE] = [200, 100, 199];
const [NODE_10, BUNDLER] = [2, 100];
const [ES2015, ES_NEXT] = [2, 99];
const PRESERVE_JSX = 1;

/** The errors for a file that is not found, cannot be read, or extends itself. */
const UNREAD_CONFIG = [6053, 5083, 18000];

/** What only emits, or tidies, breaks no site. */
const IMPOSED = {
  noEmit: true,
  noCheck: false,
  composite: false,
  incremental: false,
  declaration: false,
  isolatedDeclarations: false,
  noUnusedLocals: false,
  noUnusedParameters: false,
  noResolve: false,
  noLib: false,
  rootDir: undefined,
  outFile: undefined,
  baseUrl: undefined,
};

const WITHOUT_CONFIG = {
  target: ES_NEXT,
  module: PRESERVE_MODULES,
  jsx: PRESERVE_JSX,
  allowImportingTsExtensions: true,
  experimentalDecorators: true,
  skipLibCheck: true,
  types: ['*'],
};

function jsonAt(graph: Graph, path: string): Record<string, unknown> {
  const json: unknown = parse(graph.configText(path) ?? '{}');
  return typeof json === 'object' && json ? (json as Record<string, unknown>) : {};
}

/** Version 6 changed the defaults. A config that does not say which it was written for gets the lenient ones. */
function hasNewDefaults(graph: Graph, config: string): boolean {
  const versions = ancestorsOf(config).flatMap((dir) => {
    const { dependencies, devDependencies } = jsonAt(graph, joinPath(dir, 'package.json'));
    return [devDependencies, dependencies].flatMap((table) => Reflect.get(Object(table), 'typescript') ?? []);
  });
  return Number(/\d+/.exec(String(versions[0]))?.[0]) >= 6;
}

function optionsOf(graph: Graph, config: string, given: Options): Options {
  const former = hasNewDefaults(graph, config)
    ? {}
    : { strict: false, types: ['*'], noUncheckedSideEffectImports: false };
  const options = { ...former, ...given, ...IMPOSED };
  const { module = 0, moduleResolution = 0, target = ES_NEXT } = options;
  const isNode = module >= FIRST_NODE_MODULE && module <= LAST_NODE_MODULE;
  // The ways of resolving that this compiler dropped are nearest to a bundler's.
  const resolving = moduleResolution <= NODE_10 && !isNode && { moduleResolution: BUNDLER, module: PRESERVE_MODULES };
  // Such a config counts on the types of a package to bring the language's own, and those may not be installed.
  const { lib } = options;
  const isBare = lib && !lib.some((name) => /^lib\.es\w+\.d\.ts$/.test(name));
  const completed = isBare && { lib: ['lib.esnext.d.ts', ...(lib.length > 0 ? lib : ['lib.dom.d.ts'])] };
  return { ...options, ...resolving, ...completed, target: Math.max(target, ES2015) } as Options;
}

/** The projects of the graphs that have the same paths and configs. */
export class Projects {
  private readonly root: string;
  private readonly programs = new Map<string, Configured>();
  private readonly strays = new Map<string, Program>();

  constructor(root: string) {
    this.root = root;
  }

  /** A directory's own config, then those that it references, then its others. */
  private configsIn(graph: Graph, dir: string): string[] {
    const isThere = (path: string) => graph.configText(path) !== undefined;
    const configs = new Set(['tsconfig.json', 'jsconfig.json'].map((name) => joinPath(dir, name)).filter(isThere));
    for (const config of configs) {
      for (const reference of [jsonAt(graph, config).references].flat()) {
        const target: unknown = Reflect.get(Object(reference), 'path');
        if (typeof target !== 'string') continue;
        const path = joinPath(dirOf(config), target, target.endsWith('.json') ? '' : 'tsconfig.json');
        if (isThere(path)) configs.add(path);
      }
    }
    const others = graph.candidatePaths('directory', dir).filter((path) => /^tsconfig\..+\.json$/.test(baseOf(path)));
    return [...new Set([...configs, ...others.filter((path) => dirOf(path) === dir && isThere(path))])];
  }

  private async configured(graph: Graph, config: string, read: ConfigReader) {
    if (!this.programs.has(config)) {
      // With these the compiler lists the files and loads nothing more.
      const compilerOptions = {
        noResolve: true,
        noLib: true,
        ...(baseOf(config) === 'jsconfig.json' && { allowJs: true }),
      };
      const probe = { extends: `./${baseOf(config)}`, compilerOptions, typeAcquisition: { enable: false } };
      const { fileNames, options, errors } = await read(`${config}.knockon.json`, JSON.stringify(probe));
      const roots = fileNames ?? [];
      this.programs.set(config, {
        name: config,
        roots,
        owned: new Set(roots),
        options: optionsOf(graph, config, options),
        isPartial: errors?.some(({ code }) => UNREAD_CONFIG.includes(code)) ?? false,
      });
    }
    return this.programs.get(config)!;
  }

  /** A file that no project includes, often a test, is checked with the options and the globals of the nearest. */
  private strayProgram(graph: Graph, dir: string, allowJs: boolean, nearest?: Configured): Program {
    const name = JSON.stringify([nearest?.name, dir, allowJs]);
    if (!this.strays.has(name)) {
      const scripts = graph.files().filter(({ path }) => isScript(path) && (allowJs || !isJavaScript(path)));
      const isIncluded = (path: string) => nearest?.owned.has(`${this.root}/${path}`) ?? false;
      const isGlobal = (file: SourceFile) =>
        (isDeclarations(file.path) || (!isJavaScript(file.path) && file.exposure.isAmbient?.(file))) &&
        (!nearest || isIncluded(file.path));
      const own = scripts.filter(
        (file) => isGlobal(file) || (!isIncluded(file.path) && (dir === '' || file.path.startsWith(`${dir}/`))),
      );
      const options = {
        ...(nearest?.options ?? { ...WITHOUT_CONFIG, ...IMPOSED }),
        ...(allowJs && { allowJs }),
      } as Options;
      this.strays.set(name, {
        name,
        roots: own.map(({ path }) => `${this.root}/${path}`),
        options,
        isPartial: nearest?.isPartial ?? false,
      });
    }
    return this.strays.get(name)!;
  }

  async programOf(graph: Graph, path: string, read: ConfigReader): Promise<Program> {
    let nearest: Configured | undefined;
    for (const dir of ancestorsOf(path)) {
      for (const config of this.configsIn(graph, dir)) {
        const program = await this.configured(graph, config, read);
        if (program.owned.has(`${this.root}/${path}`)) return program;
        // A config that only lists references has no options to lend.
        if (!nearest || (nearest.roots.length === 0 && dirOf(nearest.name) === dir)) nearest = program;
      }
    }
    const home = ancestorsOf(path).find((dir) => dir === '' || graph.entries.has(joinPath(dir, 'package.json')))!;
    return this.strayProgram(graph, home, isJavaScript(path), nearest);
  }
}
