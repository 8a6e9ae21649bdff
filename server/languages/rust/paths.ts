// Which files are Rust.
import { baseOf } from '../../model/paths.ts';
import type { Paths } from '../../resolve/rules.ts';

export const MANIFEST = 'Cargo.toml';

export const paths: Paths = {
  name: 'rust',
  family: 'rust',
  dialectOf: (path) => (path.endsWith('.rs') ? 'source' : undefined),
  isConfig: (path) => baseOf(path) === MANIFEST,
};
