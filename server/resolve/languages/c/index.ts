import { MODULE_NOT_FOUND, NAME_NOT_FOUND } from '../../binding.ts';
import type { LanguageRules } from '../../rules.ts';

export const c: LanguageRules = {
  name: 'c',
  preludes: [],
  dialectOf: () => undefined,
  isConfig: () => false,
  isTestFile: () => false,
  lookup: () => NAME_NOT_FOUND,
  module: () => MODULE_NOT_FOUND,
};
