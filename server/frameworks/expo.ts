import { scripts } from './kit/files.ts';
import type { Framework } from './kit/framework.ts';

export const expo: Framework = {
  conventions: [
    {
      packages: 'expo-router',
      files: scripts('app/.+'),
      names: 'default ErrorBoundary unstable_settings generateStaticParams GET POST PUT PATCH DELETE',
    },
    { packages: 'expo', files: scripts('App'), names: 'default' },
  ],
};
