import type { Framework } from './kit/framework.ts';

export const testify: Framework = {
  partialMatchers: 'Contains ErrorContains Len Greater* Less* InDelta Regexp IsType Subset',
  vagueMatchers: 'NotNil NotEmpty NotZero NotEqual NotPanics',
  conditions: 'True False',
  wildcards: 'mock.Anything*',
  tests: {
    language: 'go',
    assertions:
      /^(Not|No)?(Equal(Values|Error)?|Error(Is|As|Contains)?|Nil|True|False|Empty|Len|Contains|Zero|Panics|Same|ElementsMatch|Greater|Less)f?$/,
  },
  inspectors: '*Equal* *Nil *Empty IsType Same Len Contains',
};
