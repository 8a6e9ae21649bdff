import type { Framework } from './kit/framework.ts';

export const django: Framework = {
  annotations: 'api_view receiver require_http_methods require_GET require_POST login_required',
  pathFirst: 'path re_path',
  queries: 'create filter exclude get update get_or_create update_or_create',
  urlHelpers: 'reverse reverse_lazy',
  loads: [/(^|\/)(\w*settings|settings\/\w+|runtests|manage)\.py$/, /(^|\/)migrations?\//i],
  runner: {
    command: 'manage.py django-admin',
    runs: /\.py$/,
    select: (files) => files.map((file) => file.replace(/\.py$/, '').replaceAll('/', '.')),
  },
};
