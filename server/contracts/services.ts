// A service is the code of one family of languages under the nearest manifest.
import { frameworksIn, hasRole } from '../frameworks/kit/known.ts';
import type { Entry } from '../graph/entry.ts';
import type { Graph } from '../graph/graph.ts';
import type { SourceFile } from '../graph/source-file.ts';
import { cached, words } from '../model/collections.ts';
import { baseOf, dirOf, joinPath } from '../model/paths.ts';

export interface Service {
  /** '' for the root. */
  readonly directory: string;
  readonly family: string;
}

export class Services {
  private readonly manifests = new Map<string, Entry[]>();
  private readonly services = new Map<string, Service>();

  constructor(private readonly graph: Graph) {}

  private manifestsIn(directory: string, language: string): Entry[] {
    return cached(this.manifests, `${language} ${directory}`, () => {
      const frameworks = frameworksIn(language);
      // The index of directories has only the files that resolution reads.
      const names = frameworks.flatMap(({ manifests }) => (typeof manifests === 'string' ? [...words(manifests)] : []));
      const named = names.flatMap((name) => this.graph.entries.get(joinPath(directory, name)) ?? []);
      const listed = this.graph
        .candidates('directory', directory)
        .filter(({ path, input }) => input.kind === 'config' && dirOf(path) === directory);
      return [...named, ...listed.filter(({ path }) => hasRole(frameworks, 'manifests', baseOf(path)))];
    });
  }

  /** The same object for all files of a service. */
  of({ path, language, family }: SourceFile): Service {
    let directory = dirOf(path);
    while (directory !== '' && this.manifestsIn(directory, language).length === 0) directory = dirOf(directory);
    return cached(this.services, `${family} ${directory}`, () => ({ directory, family }));
  }

  uses(file: SourceFile, name: string): boolean {
    return this.manifestsIn(this.of(file).directory, file.language).some(({ configText }) =>
      configText?.includes(`"${name}"`),
    );
  }

  read({ directory }: Service, path: string): string | undefined {
    return this.graph.entries.get(joinPath(directory, path))?.facts?.readText();
  }
}
