import type { Framework } from './kit/framework.ts';

const packages = 'laravel/framework';

export const laravel: Framework = {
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
