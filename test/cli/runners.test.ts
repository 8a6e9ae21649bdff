// The form in which each runner is given a selection.
import { describe, expect, it } from 'vitest';
import { runsFor } from '../../clients/cli/runner.ts';
import { tempRepo } from '../support/process.ts';

const TESTS = {
  'app/[id]/a.test.ts': "import { test } from 'vitest';\n",
  'e2e/[b].spec.ts': "import { expect, test } from './fixtures';\n",
  'shop/test_a.py': '',
  'a_test.go': '',
  'pkg/b_test.go': '',
  'pkg/testdata/c_test.go': '',
  'slow/d_test.go': '//go:build slow\n',
  'tools/lint/e_test.go': '',
  'core/src/lib.rs': '',
  'cli/tests/usage.rs': '',
  'src/test/java/box/HeapTest.java': 'class HeapTest {\n  class Empty {}\n}\nclass PileTest {}\n',
  'src/test/java/box/Contract.java': 'public abstract class Contract {}\n',
  'web/api/src/test/java/box/LoginIT.java': 'public final class LoginIT {}\n',
  'App.Tests/Quotes.cs':
    'namespace App {\n  // a class of tests\n  [Collection("db")] public sealed class QuoteTests {}\n  abstract class Base {}\n  class Fees {}\n}\n',
};
const OTHERS = {
  'e2e/fixtures.ts': "import { test as base } from '@playwright/test';\n",
  'go.mod': '',
  'tools/go.mod': '',
  'core/Cargo.toml': '',
  'cli/Cargo.toml': '',
  'settings.gradle': "rootProject.name = 'box'\ninclude 'web:api'\n",
  'package.json': JSON.stringify({ scripts: { test: 'CI=1 jest --ci', all: 'jest && eslint .', rust: 'cargo test' } }),
};

describe('a selection', () => {
  const repo = tempRepo({ ...TESTS, ...OTHERS });
  const runs = (command, options) =>
    runsFor(command.split(' '), { files: Object.keys(TESTS), cwd: repo.path(''), isComplete: true, ...options }).map(
      (run) => (run.dir ? `${run.dir}: ` : '') + run.command.join(' '),
    );

  it.each([
    ['npx vitest run', 'app/[id]/a.test.ts'],
    ['node node_modules/jest/bin/jest.js', '--runTestsByPath app/[id]/a.test.ts'],
    ['npm test', '-- --runTestsByPath app/[id]/a.test.ts'],
    ['pnpm run test', '--runTestsByPath app/[id]/a.test.ts'],
    ['playwright test', String.raw`e2e\/\[b\]\.spec\.ts`],
    ['python -m pytest', 'shop/test_a.py'],
    ['./manage.py test', 'shop.test_a'],
    ['python shop/manage.py test', 'test_a'],
    ['dotnet test', '--filter FullyQualifiedName~QuoteTests|FullyQualifiedName~Fees'],
    [
      './mvnw verify',
      '-Dtest=HeapTest,HeapTest$*,PileTest,PileTest$* -Dsurefire.failIfNoSpecifiedTests=false -Dit.test=LoginIT,LoginIT$* -Dfailsafe.failIfNoSpecifiedTests=false -Dit.failIfNoSpecifiedTests=false',
    ],
  ])('is appended to %s', (command, args) => expect(runs(command)).toEqual([`${command} ${args}`]));

  it.each([
    ['go test -args -x', ['go test . ./pkg ./slow/... -args -x', 'tools: go test ./lint -args -x']],
    ['cargo test -- --nocapture', ['core: cargo test -- --nocapture', 'cli: cargo test --test usage -- --nocapture']],
    ['gradle test -i', ['gradle :test --tests *HeapTest* --tests *PileTest* :web:api:test --tests *LoginIT* -i']],
  ])('is worked into %s', (command, wanted) => expect(runs(command)).toEqual(wanted));

  it.each([
    'make test',
    'npm run all',
    'npm run rust',
    'cargo test --workspace',
    'mvn test -Dtest=A',
    'gradle check',
    'dotnet test --filter A',
    'python -m unittest discover',
  ])('is left out of %s', (command) => expect(runs(command)).toEqual([command]));

  it.each(['cargo test', 'mvn test', 'gradle test', 'dotnet test'])('is left out of %s when in doubt', (command) => {
    expect(runs(command, { isComplete: false })).toEqual([command]);
  });

  it("runs nothing when all of it is another runner's", () => {
    expect(runs('jest', { files: ['e2e/[b].spec.ts', 'a_test.go'] })).toEqual([]);
  });

  it('is from the working directory', () => {
    const options = { cwd: repo.path('pkg'), files: ['../a_test.go', 'b_test.go', '../tools/lint/e_test.go'] };
    expect(runs('go test', options)).toEqual(['go test .. .', '../tools: go test ./lint']);
  });
});
