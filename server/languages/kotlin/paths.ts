// Which files are Kotlin.
import type { Paths } from '../../resolve/rules.ts';

export const paths: Paths = {
  name: 'kotlin',
  family: 'java',
  // A script is most often a build's, whose names come from its plug-ins.
  dialectOf: (path) => (path.endsWith('.kt') ? 'source' : undefined),
  isConfig: () => false,
};
