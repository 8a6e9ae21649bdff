// Which files are Swift's.
import { ancestorsOf, baseOf } from '../../model/paths.ts';
import type { Paths } from '../../resolve/rules.ts';

/** A target may have a source file of that name too. */
const isManifest = (path: string): boolean =>
  /^Package(@swift-[\d.]+)?\.swift$/.test(baseOf(path)) && !ancestorsOf(path).some((dir) => baseOf(dir) === 'Sources');

export const paths: Paths = {
  name: 'swift',
  family: 'swift',
  dialectOf: (path) => (path.endsWith('.swift') && !isManifest(path) ? 'source' : undefined),
  isConfig: (path) => path.endsWith('.swift') && isManifest(path),
};
