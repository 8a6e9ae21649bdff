import { groupBy } from '../model/collections.ts';
import { joinPath } from '../model/paths.ts';
import type { Framework } from './kit/framework.ts';
import { asGiven, inserted, within, type Run, type Selection } from './kit/runners.ts';

const CHOOSES_PACKAGES = /^(-p|--(package|workspace|all|manifest-path)(=|$))/;
const CHOOSES_TARGETS = /^--(lib|bins?|tests?|doc|examples?|bench(es)?|all-targets)(=|$)/;
const FENCED = /^[ \t]*\/\/[/!][ \t]*```(.*)\n((?:[ \t]*\/\/[/!].*\n)*?)[ \t]*\/\/[/!][ \t]*```/gm;

/** It takes a path for a filter of names, and would pass with no test run. So it is run once in each package. */
function select(selection: Selection): Run[] {
  const { words, files, isComplete, read, nearest } = selection;
  const packages = groupBy(files, (file) => nearest(file, 'Cargo.toml'));
  const isPlain =
    words.some((word) => /^(t|test|nextest)$/.test(word)) && !words.some((word) => CHOOSES_PACKAGES.test(word));
  if (!isComplete || !isPlain || packages.has(undefined)) return asGiven(selection);
  return Array.from(packages, ([dir = '', some]) => {
    const targets = some.map((file) => /^tests\/([\w-]+)\.rs$/.exec(within(dir, file))?.[1]);
    const isFoundByPath = !/\[\[test\]\]|autotests/.test(read(joinPath(dir, 'Cargo.toml')) ?? '');
    const isNarrow = isFoundByPath && !targets.includes(undefined) && !words.some((word) => CHOOSES_TARGETS.test(word));
    return { dir, command: inserted(selection, '--', isNarrow ? targets.flatMap((name) => ['--test', name!]) : []) };
  });
}

export const cargo: Framework = {
  languages: 'rust',
  manifests: 'Cargo.toml',

  loads: /(^|\/)build\.rs$/,
  runner: { command: 'cargo', runs: /\.rs$/, select },
  suite: {
    language: 'rust',
    configs: /(^|\/)Cargo\.toml$/,
    read: (text) => ({ runsExamples: text.includes('[package]') && !/^doctest\s*=\s*false/m.test(text) }),
    launches: /\bCARGO_BIN_EXE_|\bcargo_bin\w*\b|\b(trycmd|snapbox)::/,
    examples: (text) =>
      Array.from(text.matchAll(FENCED)).flatMap(([, kind, code]) =>
        /^\s*($|rust|should_panic|no_run|edition)/.test(kind!) && !kind!.includes('ignore') ? code! : [],
      ),
  },
  vagueMatchers: 'assert_ne',
  conditions: 'assert',
  tests: {
    language: 'rust',
    skips: 'ignore',
    cases: /(^|::)(test|rstest|test_case|bench|quickcheck|proptest|wasm_bindgen_test)$/,
  },
  passive: 'derive allow warn deny expect cfg inline cold must_use doc deprecated non_exhaustive repr track_caller',
  enumerators: 'iter VARIANTS from_* try_from',
};
