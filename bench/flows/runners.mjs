// How to break a function, and how to learn which test files then fail, for each test runner.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';

const TIMEOUT_MS = 300_000;

const run = (cwd, command, args) => spawnSync(command, args, { cwd, encoding: 'utf8', timeout: TIMEOUT_MS });

/** Each `outcomes` maps a test file to whether it passed, or is undefined if the tests could not be built. */
export const RUNNERS = {
  vitest: {
    fault: "throw new Error('broken');",
    outcomes(root, scratch) {
      const report = path.join(scratch, 'report.json');
      const vitest = path.join(root, 'node_modules/vitest/vitest.mjs');
      fs.rmSync(report, { force: true });
      run(root, process.execPath, [
        vitest,
        'run',
        '--maxWorkers=1',
        '--no-isolate',
        '--reporter=json',
        `--outputFile=${report}`,
      ]);
      if (!fs.existsSync(report)) return undefined;
      const { testResults } = JSON.parse(fs.readFileSync(report, 'utf8'));
      const relative = (file) => path.relative(root, file).replaceAll(path.sep, '/');
      return new Map(testResults.map(({ name, status }) => [relative(name), status === 'passed']));
    },
  },

  go: {
    fault: 'panic("broken");',
    // A panic ends the test binary, so each file's tests get a run of their own.
    outcomes(root, scratch) {
      const files = fs.readdirSync(root, { recursive: true }).filter((file) => file.endsWith('_test.go'));
      const binary = path.join(scratch, 'package.test');
      const outcomes = new Map();
      for (const dir of new Set(files.map((file) => path.dirname(file)))) {
        const cwd = path.join(root, dir);
        if (run(cwd, 'go', ['test', '-vet=off', '-c', '-o', binary]).status !== 0) return undefined;
        for (const file of files.filter((each) => path.dirname(each) === dir)) {
          const names = fs.readFileSync(path.join(root, file), 'utf8').match(/(?<=^func )(Test|Example|Fuzz)\w*/gm);
          if (!names) continue;
          const { status } = run(cwd, binary, ['-test.run', `^(${names.join('|')})$`]);
          outcomes.set(file.replaceAll(path.sep, '/'), status === 0);
        }
      }
      return outcomes;
    },
  },
};
