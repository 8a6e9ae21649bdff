// For each test runner: how to put a statement in a function, which test files then fail, and which it would choose itself.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';

/** A break can make a run hang. Its files then count as failing. */
const TIMEOUT_MS = 600_000;
/** vitest lists a file after the name of its project. */
const PROJECT = /^\[[^\]]+\] /;

const run = (cwd, command, args, env = {}) =>
  spawnSync(command, args, {
    cwd,
    env: { ...process.env, ...env },
    encoding: 'utf8',
    timeout: TIMEOUT_MS,
    maxBuffer: 2 ** 28,
  });

const relative = (root, file) => path.relative(root, path.resolve(root, file)).replaceAll(path.sep, '/');
const linesOf = (text) => text.split('\n').filter(Boolean);

/** The index of the line on which the parameters that open at a 1-based line are closed. */
function endOfHead(lines, line) {
  let open = 0;
  for (let index = line - 1; index < lines.length; index++) {
    open += lines[index].split('(').length - lines[index].split(')').length;
    if (open <= 0) return index;
  }
  return lines.length - 1;
}

/** An `insert` returns a line's index and its new text; undefined if the function has no block that starts a line. */
function afterBrace(lines, line, statement) {
  const index = endOfHead(lines, line);
  // A brace after a colon or inside angle brackets opens a result type, not the body.
  if (!/\).*\{\s*$/.test(lines[index]) || /[:<|&,]\s*\{\s*$/.test(lines[index])) return undefined;
  return [index, `${lines[index]} ${statement}`];
}

function afterColon(lines, line, statement) {
  const index = endOfHead(lines, line);
  if (!/\).*:\s*(#.*)?$/.test(lines[index])) return undefined;
  const [indent] = /^\s*/.exec(lines.slice(index + 1).find((each) => each.trim()));
  return [index, `${lines[index]}\n${indent}${statement}`];
}

/** vitest and Jest write the same report. */
function script(program, runArgs, byPath, relatedArgs) {
  const start = (root, args) => run(root, process.execPath, [path.join(root, 'node_modules', program), ...args]);
  return {
    source: /\.[cm]?[jt]sx?$/,
    insert: afterBrace,
    fault: "throw new Error('broken');",
    probe: (mark) => `process.stderr.write('${mark}');`,
    outcomes({ root, scratch, args }, only) {
      const report = path.join(scratch, 'report.json');
      fs.rmSync(report, { force: true });
      const { stderr } = start(root, [
        ...runArgs,
        ...args,
        `--outputFile=${report}`,
        ...(only ? [...byPath, ...only] : []),
      ]);
      const results = fs.existsSync(report) ? JSON.parse(fs.readFileSync(report, 'utf8')).testResults : [];
      const passed = results.filter(({ status }) => status === 'passed');
      return { passed: passed.map(({ name }) => relative(root, name)), output: stderr };
    },
    related: (root, file) =>
      linesOf(start(root, relatedArgs(file)).stdout).map((each) => relative(root, each.replace(PROJECT, ''))),
  };
}

/** The directory and the test files of each package, and the directories of what its tests are built from. */
function goPackages(root) {
  const format = '{{.ImportPath}}\t{{.Dir}}\t{{join .TestGoFiles " "}} {{join .XTestGoFiles " "}}\t{{join .Deps ","}}';
  const rows = linesOf(run(root, 'go', ['list', '-e', '-test', '-f', format, './...']).stdout).map((row) =>
    row.split('\t'),
  );
  const byName = new Map(rows.map((row) => [row[0], row]));
  return rows.flatMap(([name, dir, files]) => {
    const uses = byName.get(`${name}.test`)?.[3].split(',');
    const tests = files.split(' ').flatMap((file) => (file ? relative(root, path.join(dir, file)) : []));
    return uses ? { dir, tests, uses: uses.flatMap((each) => byName.get(each)?.[1] ?? []) } : [];
  });
}

/** They are listed once, before anything is broken. */
let packages;

/** `outcomes` gives the test files that passed, and what the tests wrote to stderr. It runs all, or `only` some. */
export const RUNNERS = {
  vitest: script('vitest/vitest.mjs', ['run', '--maxWorkers=1', '--reporter=json'], [], () => [
    'list',
    '--filesOnly',
    '--changed',
  ]),

  jest: script('jest/bin/jest.js', ['--runInBand', '--json'], ['--runTestsByPath'], (file) => [
    '--listTests',
    '--findRelatedTests',
    file,
  ]),

  pytest: {
    source: /\.py$/,
    insert: afterColon,
    fault: "raise RuntimeError('broken')",
    probe: (mark) => `__import__('os').write(2, b'${mark}')`,
    outcomes({ root, args: own }, only = []) {
      const args = ['-o', 'addopts=', '-p', 'no:cacheprovider', '--capture=sys', '--continue-on-collection-errors'];
      const { stdout, stderr } = run(
        root,
        'python',
        ['-m', 'pytest', ...args, ...own, '-q', '--tb=no', '-rpfE', ...only],
        {
          // An edit within the same second can leave stale bytecode.
          PYTHONDONTWRITEBYTECODE: '1',
          COLUMNS: '300',
        },
      );
      const filesThat = (pattern) => new Set(stdout.match(pattern));
      const failed = filesThat(/(?<=^(FAILED|ERROR) )\S+?\.py\b/gm);
      return {
        passed: [...filesThat(/(?<=^PASSED )\S+?\.py\b/gm)].filter((each) => !failed.has(each)),
        output: stderr,
      };
    },
  },

  go: {
    source: /\.go$/,
    insert: afterBrace,
    fault: 'panic("broken");',
    probe: (mark) => `print("${mark}");`,
    outcomes({ root, scratch, args }, only) {
      const outcomes = { passed: [], output: '' };
      for (const { dir, tests } of (packages ??= goPackages(root))) {
        const wanted = tests.filter((file) => only?.includes(file) ?? true);
        if (wanted.length === 0) continue;
        const binary = path.join(scratch, `${relative(root, dir).replaceAll('/', '-')}.test`);
        if (run(dir, 'go', ['test', '-vet=off', '-trimpath', '-ldflags=-s', '-c', '-o', binary]).status !== 0) continue;
        // A panic ends the test binary, so each file's tests get a run of their own.
        for (const file of wanted) {
          const names = fs.readFileSync(path.join(root, file), 'utf8').match(/(?<=^func )(Test|Example|Fuzz)\w*/gm);
          if (!names) continue;
          const { status, stderr } = run(dir, binary, [...args, '-test.run', `^(${names.join('|')})$`]);
          if (status === 0) outcomes.passed.push(file);
          outcomes.output += stderr;
        }
      }
      return outcomes;
    },
    // It has no such mode, but its cache reruns the packages that are built from the file.
    related: (root, file) =>
      file.endsWith('.go')
        ? packages.flatMap(({ tests, uses }) => (uses.includes(path.dirname(path.join(root, file))) ? tests : []))
        : undefined,
  },
};
