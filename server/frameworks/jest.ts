import { joinPath } from '../model/paths.ts';
import type { Framework } from './kit/framework.ts';
import { appended, asFiles, configOf, SCRIPT } from './kit/runners.ts';
import { snapshotOwners, stringsUnder } from './kit/suites.ts';
import { isBrowserSpec } from './playwright.ts';

const LOADING = `setupFiles setupFilesAfterEnv globalSetup globalTeardown testEnvironment snapshotSerializers
  snapshotResolver resolver transform preset`;
/** A call with a factory takes no file. */
const ASKED =
  /\.(?:mock|doMock|requireMock|importMock)\(\s*(?:import\()?['"`]([^'"`\n]+)['"`](?!\)?\s*,\s*(?:\(|async\b|function\b))/g;
/** The mock of a package is used without being asked for. */
const PACKAGE = /\b(?:from|import|require)\s*\(?['"]([\w@][^'"\n]*)['"]/g;

const plain = (path: string): string =>
  path
    .replace(/^node:/, '')
    .replace(SCRIPT, '')
    .replace(/\/index$/, '');

/** Vitest finds mocks and snapshots in the same way. */
export const jest: Framework = {
  settings: /jest/i,
  setUp: /^(setupTests|jest[.-]setup)\.\w+$/,
  loads: [configOf('jest'), /(^|\/)__mocks__\//],
  runner: {
    command: 'jest react-scripts craco',
    runs: SCRIPT,
    refuses: isBrowserSpec,
    // Otherwise a path is a regular expression, which `app/[id]/` does not match.
    select: (selection) => appended(selection, ['--runTestsByPath', ...asFiles(selection.files)]),
  },
  suite: {
    language: 'typescript',
    configs: /(^|\/)(jest[\w.-]*\.(config[\w.-]*\.\w+|preset\.\w+)|jest[\w.-]*\.json|package\.json)$/,
    read(whole, path) {
      const start = path.endsWith('package.json') ? whole.search(/"jest"\s*:\s*\{/) : 0;
      const text = start < 0 ? '' : whole.slice(start);
      return {
        loads: stringsUnder(text, LOADING),
        substitutes: stringsUnder(text, 'moduleNameMapper'),
        mocksAll: /\bautomock["']?\s*:\s*true/.test(text),
        files: stringsUnder(text, 'testMatch').map((glob) => glob.replace('<rootDir>/', '')),
      };
    },
    support: /(^|\/)__mocks__\/|\.d\.[cm]?ts$/,
    launches: /\bprocess\.execPath\b|\bexecaNode\b|\b(spawn|exec|fork|x)\w*\(\s*['"`](node|tsx|ts-node|bun|npx)[ '"`]/,
    programs: /(^|\/)(bin\/[^/\n]+|cli)\.\w+$/,
    declaresByCalls: true,
    mocked(path) {
      const [, dir = '', file] = /^(?:(.*)\/)?__mocks__\/(.+)$/.exec(path) ?? [];
      return file === undefined ? undefined : { module: plain(joinPath(dir, file)), name: plain(file) };
    },
    mockable: (text) => [
      ...Array.from(text.matchAll(ASKED), ([, specifier]) => ({ specifier: plain(specifier!), isAsked: true })),
      ...Array.from(text.matchAll(PACKAGE), ([, specifier]) => ({ specifier: plain(specifier!), isAsked: false })),
    ],
    readersOf: snapshotOwners,
  },
  partialMatchers: `toMatch toMatchObject toContain* toHaveProperty toHaveLength toBeCloseTo toBeGreater* toBeLess*
    toBeInstanceOf toBeTypeOf toBeOneOf toSatisfy toThrow() toThrowError() toHaveBeenCalledTimes toHaveBeenCalledOnce`,
  vagueMatchers: 'toBeDefined toBeTruthy toBeFalsy toHaveBeenCalled toBeCalled toHaveReturned',
  wildcards: 'expect.any expect.anything expect.*Containing expect.stringMatching',
  tests: {
    language: 'typescript',
    skips: 'skip skipIf runIf todo fails failing fixme',
    cases: 'it fit xit test xtest',
    suites: 'describe fdescribe xdescribe',
    assertions: 'expect',
  },
  inspectors: 'expect spyOn mocked to*',
};
