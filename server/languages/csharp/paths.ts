// Which files are C#.
import type { Paths } from '../../resolve/rules.ts';

const isTemplate = (path: string): boolean => path.endsWith('.cshtml');

export const paths: Paths = {
  name: 'csharp',
  family: 'csharp',
  dialectOf: (path) => (path.endsWith('.cs') ? 'source' : undefined),
  isConfig: (path) => path.endsWith('.csproj'),
  isTemplate,
};
