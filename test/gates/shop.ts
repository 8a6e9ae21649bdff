// Runs `diff` with the native compiler on real git repositories, in this process.
import { afterAll, afterEach, vi } from 'vitest';
import { typescript } from '../../server/checkers/languages/typescript/index.ts';
import { contextOf } from '../../server/gates/sides.ts';
import { openProject } from '../../server/indexing/open.ts';
import { answer } from '../../server/requests/index.ts';
import { tempRepo } from '../support/process.ts';
import { applied } from './support.ts';

export const { signal } = new AbortController();
const projects = [];
export const start = vi.spyOn(typescript, 'start');
afterEach(() => {
  for (const { type, value } of start.mock.results) if (type === 'return') value.close();
  start.mockClear();
  vi.unstubAllEnvs();
});
afterAll(() => Promise.all(projects.map((project) => project.close())));

export const config = (options = {}, rest = {}) =>
  JSON.stringify({ compilerOptions: { strict: true, lib: ['es5'], types: [], ...options }, ...rest });

export const SHOP = {
  'tsconfig.json': config(),
  'src/parcel.ts': `export interface Parcel {
  weight: number;
  label?: string;
  size: 'small' | 'large';
}
export declare function load(id: number): Parcel;
export class Till {
  open() { return 1; }
}
`,
  'src/heavy.ts': `import { load } from './parcel';\nexport const weightOf = (id: number) => load(id).weight;\n`,
  'src/price.ts': `import { weightOf } from './heavy';\nexport const price: number = weightOf(1);\n`,
  'src/make.ts': `import { Till, type Parcel } from './parcel';
export const made: Parcel = { weight: 1, size: 'large' };
export function begin(till: Till): number {
  return till.open();
}
`,
};
export const RETYPE = { 'src/parcel.ts': ['weight: number', 'weight: string'] };
export const RETYPED = ['src/make.ts:2 type', 'src/price.ts:2 type'];

export const lineOf = ({ file, line }) => `${file}:${line}`;
export const sitesOf = ({ broken }) => broken.map((site) => `${lineOf(site)} ${site.cause}`);

export async function open(files) {
  const repo = tempRepo({ '.gitignore': 'node_modules\ndist\n', ...files }, { git: true });
  const project = await openProject(repo.root, { cacheDir: repo.cacheDir });
  projects.push(project);
  const ask = (params = {}) => answer(contextOf(project, project, signal), 'diff', params);
  const after = (edits, params?) => (repo.write(applied(files, edits)), ask(params));
  return { repo, project, ask, after };
}

export const diffOf = async (files, edits) => (await open(files)).after(edits);
