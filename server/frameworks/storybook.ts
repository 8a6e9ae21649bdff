import { scripts } from './kit/files.ts';
import type { Framework } from './kit/framework.ts';

export const storybook: Framework = {
  conventions: [{ files: scripts(String.raw`[^/]+\.stor(y|ies)|\.storybook/(main|preview|manager|test-runner)`) }],
};
