import { scripts } from './kit/files.ts';
import type { Framework } from './kit/framework.ts';

const PACKAGES = '@remix-run/react @remix-run/dev @react-router/dev';
const ROUTE_EXPORTS = `loader action clientLoader clientAction middleware clientMiddleware meta links headers handle
  shouldRevalidate ErrorBoundary CatchBoundary HydrateFallback`;

/** With React Router and TanStack Router, which load routes the same way. */
export const remix: Framework = {
  conventions: [
    { packages: PACKAGES, files: scripts(String.raw`app/(root|routes|entry\.(client|server))`) },
    { packages: PACKAGES, files: scripts('app/.+'), names: ROUTE_EXPORTS },
    { packages: PACKAGES, files: scripts('routes/.+'), names: 'default' },
    { packages: '@tanstack/react-router', files: scripts('routes/.+'), names: 'Route ServerRoute' },
  ],
};
