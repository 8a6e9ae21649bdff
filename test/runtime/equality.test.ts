// After every step of a random sequence of edits, the live graph equals a clean build.
// KNOCKON_SEED and KNOCKON_RUNS explore further than the default.
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { openProject } from '../../server/indexing/open.ts';
import { installedPath } from '../../server/model/paths.ts';
import { describeFlows } from '../flows/support.ts';
import { dump, graphOf } from '../support/graph.ts';
import { tempRepo } from '../support/process.ts';
import { EDITS } from './edits.ts';
import { healthy, MIXED, PROJECTS } from './projects.ts';
import { exportOf, watched } from './support.ts';

const seed = Number(process.env.KNOCKON_SEED ?? 1);
const numRuns = Number(process.env.KNOCKON_RUNS ?? 2);
const STEPS = 25;

const KINDS = [...Object.keys(EDITS), 'rewrite', 'rewrite', 'rewrite', 'ignore', 'exclude', 'restart', 'revert'];

const stepsFor = (project) =>
  fc.array(
    fc.record({
      kind: fc.constantFrom(...KINDS),
      file: fc.constantFrom(...Object.keys(project)),
      n: fc.noBias(fc.nat(9999)),
      unsaved: fc.constantFrom(false, false, false, true),
    }),
    { minLength: STEPS, maxLength: STEPS },
  );

async function expectClean(graph, files, hidden) {
  const shown = Object.entries(files).filter(([file, text]) => text !== undefined && !hidden.includes(file));
  const clean = await graphOf(Object.fromEntries(shown));
  expect(exportOf(graph)).toBe(exportOf(clean));
  expect(dump(graph)).toEqual(dump(clean));
  expect(describeFlows(graph)).toEqual(describeFlows(clean, { fresh: true }));
}

async function play(project, steps) {
  const files = healthy(project);
  const buffers = {};
  const hidden = { ignore: undefined, exclude: undefined };
  const repo = tempRepo(files);
  let live;
  let overlay;
  const start = async () => {
    live = await openProject(repo.root, { cacheDir: repo.cacheDir, workers: 1, watch: true });
    overlay = live.openOverlay();
    for (const [file, text] of Object.entries(buffers)) overlay.setBuffer(file, text);
  };
  const save = (changes) => {
    repo.write(changes);
    Object.assign(files, changes);
  };

  await start();
  try {
    await watched(live);
    for (const { kind, file, n, unsaved } of steps) {
      if (kind === 'restart') {
        await live.close();
        save(EDITS.rewrite(files, file, project[file], n));
        await start();
      } else if (kind === 'revert') {
        hidden.exclude = undefined;
        save({ ...Object.fromEntries(Object.keys(files).map((each) => [each, undefined])), ...healthy(project) });
      } else if (kind in hidden) {
        hidden[kind] = n % 2 ? file : undefined;
        if (kind === 'ignore') repo.write({ '.gitignore': hidden.ignore && `/${file}` });
        else save({ 'knockon.toml': hidden.exclude && `index.exclude = ["${file}"]` });
      } else if (unsaved) {
        for (const [each, text] of Object.entries(EDITS[kind](files, file, project[file], n))) {
          overlay.setBuffer(each, text);
          if (text === undefined) delete buffers[each];
          else buffers[each] = text;
        }
      } else save(EDITS[kind](files, file, project[file], n));

      // What git ignores is still read for its declarations, from the disk, if it is imported.
      const generated = hidden.ignore ? { [installedPath('npm', hidden.ignore)]: files[hidden.ignore] } : {};
      await expectClean(await live.current(), { ...files, ...generated }, Object.values(hidden));
      if (unsaved || n % 3 === 0)
        await expectClean(await overlay.current(), { ...files, ...buffers, ...generated }, Object.values(hidden));
    }
  } finally {
    await live.close();
  }
}

it.each([...Object.entries(PROJECTS), ['all languages at once', MIXED]])(
  '%s',
  async (_, project) => {
    const property = fc.asyncProperty(stepsFor(project), (steps) => play(project, steps));
    await fc.assert(property, { seed, numRuns, endOnFailure: true });
  },
  0,
);
