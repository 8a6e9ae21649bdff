import type { Framework } from './kit/framework.ts';

/** With luassert, and the functions that Lua itself loads code with. */
export const busted: Framework = {
  setUp: 'spec_helper.lua minimal_init.lua',
  runner: { command: 'busted', runs: /_spec\.lua$/ },
  suite: { language: 'lua', support: /(?<![_.]spec|[_.]test|\btest_\w+)\.lua$/, declaresByCalls: true },
  partialMatchers: 'matches has_match near is_near is_string is_table is_number is_function',
  vagueMatchers: 'truthy is_truthy is_not_nil not_nil has_no_error',
  loaders: [{ after: /(?:require\s*\(|pcall\(require,)(?=\s*["'][\w./-]*["']\s*\.\.)/, takes: 'dotted' }],
  tests: {
    language: 'lua',
    skips: 'skip',
    skipCalls: 'pending',
    cases: 'it spec test pending',
    suites: 'describe context insulate expose',
    assertions: /^assert(\.|$)/,
  },
};
