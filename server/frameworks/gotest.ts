import type { Framework } from './kit/framework.ts';
import { asDirectories } from './kit/runners.ts';

/** With gocheck. */
export const gotest: Framework = {
  runner: { command: 'go gotestsum', runs: /\.go$/, select: asDirectories },
  // gocheck is dot-imported by convention. Were its names not known, any missing name in a test would seem to be its.
  exports: [
    {
      from: 'gopkg.in/check.v1 github.com/go-check/check launchpad.net/gocheck',
      names: `C Checker CheckerInfo CommentInterface Commentf DeepEquals Equals ErrorMatches FitsTypeOf HasLen
        Implements IsNil List ListAll Matches Not NotNil PanicMatches Panics Result Run RunAll RunConf
        Suite TestingT`,
    },
  ],
  tests: { language: 'go', failures: 'Error Errorf Fatal Fatalf Fail FailNow Assert Check' },
  // A module that hides some packages means the others for its users.
  offers: {
    manifest: 'go.mod',
    files: (_, hasSourceIn) => (hasSourceIn('internal') ? [/^(?!(.*\/)?(internal|cmd)\/|main\.go).*\.go$/] : []),
  },
  conventions: [{ files: /\.go$/, after: /\/\/(export|go:linkname|go:wasmexport) .*\n(\/\/.*\n)*(func|var) $/ }],
};
