import type { Framework } from './kit/framework.ts';
import { wholeSuite } from './kit/runners.ts';

export const cargo: Framework = {
  loads: /(^|\/)build\.rs$/,
  runner: wholeSuite('cargo'),
  tests: { language: 'rust', cases: /(^|::)(test|rstest|test_case|bench|quickcheck|proptest|wasm_bindgen_test)$/ },
};
