import { scripts } from './kit/files.ts';
import type { Framework } from './kit/framework.ts';
import { routeOfFile, verbOf } from './kit/routes.ts';

const ROUTE_FILE = /(?:^|\/)src\/routes\/((?:.+\/)?)\+(server|page)(?:\.server|@[^/.]*)?\.(?:[jt]s|svelte)$/;
const METHODS = new Map([
  ['server fallback', 'ANY'],
  ['page load', 'GET'],
  ['page default', 'GET'],
  ['page actions', 'POST'],
]);

export const sveltekit: Framework = {
  fileRoutes(path) {
    const [, directory, role] = ROUTE_FILE.exec(path) ?? [];
    if (directory === undefined) return undefined;
    const argument = routeOfFile(directory);
    const methodOf = (name: string) =>
      role === 'server' && verbOf(name) === name ? name : METHODS.get(`${role} ${name}`);
    return (name) => (methodOf(name) ? { name: methodOf(name)!, argument } : undefined);
  },

  conventions: [
    { files: scripts(String.raw`\+(page|layout|error|server)(\.server|@[^/]*)?`) },
    { packages: '@sveltejs/kit', files: scripts(String.raw`src/(hooks(\.server|\.client)?(/index)?|params/[^/]+)`) },
  ],
};
