import type { Framework } from './kit/framework.ts';

export const testify: Framework = {
  tests: {
    language: 'go',
    assertions:
      /^(Not|No)?(Equal(Values|Error)?|Error(Is|As|Contains)?|Nil|True|False|Empty|Len|Contains|Zero|Panics|Same|ElementsMatch|Greater|Less)f?$/,
  },
  inspectors: '*Equal* *Nil *Empty IsType Same Len Contains',
};
