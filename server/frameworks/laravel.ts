import type { Framework } from './kit/framework.ts';
import { ROUTE_RULES } from './laravel-routes.ts';

const packages = 'laravel/framework';

export const laravel: Framework = {
  // One package has the router, the client and the cache, so it does not say what a `get` is.
  languages: 'php',
  manifests: 'composer.json',
  declares: ROUTE_RULES,
  client: {
    hasVerbs: true,
    calls: { 'getJson postJson putJson patchJson deleteJson': [-1, 0], 'json call': [0, 1] },
    bases: 'baseUrl',
    isRelative: true,
  },
  sketched: 'withRouting base_path',
  redirects: 'to_route',
  urlHelpers: 'route',
  loads: /(^|\/)(routes|config|bootstrap|lang|app\/Providers|database\/(migrations|seeders|factories))\/.*\.php$/,
  conventions: [
    { packages, files: /(^|\/)database\/(migrations|seeders|factories)\/.*\.php$/, members: '*' },
    {
      packages,
      files: /\/(Console|Listeners|Policies|Observers|Providers|Livewire|View|Casts)\/.*\.php$/,
      members: '*',
    },
    { packages, bases: 'FormRequest', members: 'rules authorize messages attributes after withValidator prepareFor*' },
    { packages, bases: 'Model User Pivot', members: 'boot* initialize* casts' },
  ],
};
