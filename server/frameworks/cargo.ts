import type { Framework } from './kit/framework.ts';
import { wholeSuite } from './kit/runners.ts';

export const cargo: Framework = {
  languages: 'rust',
  manifests: 'Cargo.toml',

  loads: /(^|\/)build\.rs$/,
  runner: wholeSuite('cargo'),
  tests: { language: 'rust', cases: /(^|::)(test|rstest|test_case|bench|quickcheck|proptest|wasm_bindgen_test)$/ },
  passive: 'derive allow warn deny expect cfg inline cold must_use doc deprecated non_exhaustive repr track_caller',
  enumerators: 'iter VARIANTS from_* try_from',
};
