// Which files are Java.
import type { Paths } from '../../resolve/rules.ts';

const isTemplate = (path: string, text: string): boolean =>
  path.endsWith('.html') && /\s(?:th:|data-th-)[a-z-]+=["']/.test(text);

export const paths: Paths = {
  name: 'java',
  family: 'java',
  dialectOf: (path) => (path.endsWith('.java') ? 'source' : undefined),
  isConfig: () => false,
  isTemplate,
};
