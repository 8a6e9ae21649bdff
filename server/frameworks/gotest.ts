import { cached, groupBy } from '../model/collections.ts';
import { ancestorsOf, dirOf } from '../model/paths.ts';
import type { Framework } from './kit/framework.ts';
import { asDirectories, inserted, within, type Run, type Selection } from './kit/runners.ts';
import { globMatcher, type Reader, type Sources } from './kit/suites.ts';

/** The go command passes over these directories. */
const IGNORED = /(^|\/)(testdata|_[^/]*)\//;
const EMBEDDING = /((?:^[ \t]*\/\/go:embed .*\r?\n)+)(?:\s*\/\/.*\n){0,20}\s*(?:var\s+)?(\w+)/gm;

/** It takes packages, and only those of the module that it is started in. */
function select(selection: Selection): Run[] {
  const { files, read, nearest } = selection;
  const homeOf = (file: string) => {
    const dir = nearest(file, 'go.mod') ?? '';
    return dir === (nearest('go.mod', 'go.mod') ?? '') ? '' : dir;
  };
  return Array.from(groupBy(files, homeOf), ([dir, some]) => {
    const packages = Array.from(groupBy(some, dirOf).values(), (own) => {
      const [name] = asDirectories([within(dir, own[0]!)]);
      // To name a package whose files are all left out by their tags is an error, but a pattern may match nothing.
      return own.every((file) => /^\/\/go:build /m.test(read(file) ?? '')) ? `${name}/...` : name!;
    });
    return { dir, command: inserted(selection, '-args', packages) };
  });
}

interface Embedding {
  reader: Reader;
  matches(path: string): boolean;
}

function embeddingsIn(dir: string, sources: Sources): Embedding[] {
  return sources.in(dir).flatMap((file) =>
    Array.from(file.endsWith('.go') ? sources.text(file).matchAll(EMBEDDING) : [], ([, lines, name]) => {
      const patterns = lines!.replaceAll(/\/\/go:embed|\ball:/g, '').match(/"[^"]*"|`[^`]*`|\S+/g) ?? [];
      const globs = patterns.map((each) => each.replaceAll(/["`]/g, '')).flatMap((each) => [each, `${each}/**`]);
      return { reader: { path: file, name }, matches: globMatcher(globs) };
    }),
  );
}

/** By directory, since every changed file asks about all those above it. */
const embeddings = new WeakMap<Sources, Map<string, Embedding[]>>();

function embedders(path: string, sources: Sources): Reader[] {
  const known = cached(embeddings, sources, () => new Map<string, Embedding[]>());
  return ancestorsOf(path).flatMap((dir) =>
    cached(known, dir, () => embeddingsIn(dir, sources)).flatMap(({ reader, matches }) =>
      matches(within(dir, path)) ? reader : [],
    ),
  );
}

/** With gocheck. */
export const gotest: Framework = {
  runner: { command: 'go gotestsum', runs: /\.go$/, refuses: (file) => IGNORED.test(file), select },
  suite: {
    language: 'go',
    support: IGNORED,
    launches: /\bCommand(Context)?\((\w+, )?("go", "(run|build)"|os\.Args\[0\])/,
    readersOf: embedders,
  },
  // gocheck is dot-imported by convention. Were its names not known, any missing name in a test would seem to be its.
  exports: [
    {
      from: 'gopkg.in/check.v1 github.com/go-check/check launchpad.net/gocheck',
      names: `C Checker CheckerInfo CommentInterface Commentf DeepEquals Equals ErrorMatches FitsTypeOf HasLen
        Implements IsNil List ListAll Matches Not NotNil PanicMatches Panics Result Run RunAll RunConf
        Suite TestingT`,
    },
  ],
  tests: {
    language: 'go',
    skipCalls: /(^([tbfc]|tb)|\.T\(\))\.Skip(f|Now)?$/,
    failures: 'Error Errorf Fatal Fatalf Fail FailNow Assert Check',
  },
  // A module that hides some packages means the others for its users.
  offers: {
    manifest: 'go.mod',
    files: (_, hasSourceIn) => (hasSourceIn('internal') ? [/^(?!(.*\/)?(internal|cmd)\/|main\.go).*\.go$/] : []),
  },
  conventions: [{ files: /\.go$/, after: /\/\/(export|go:linkname|go:wasmexport) .*\n(\/\/.*\n)*(func|var) $/ }],
};
