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
  passive: 'cached_property atomic',
  conventions: [
    { packages: 'django', files: /(^|\/)(\w*settings\w*|settings\/\w+)\.py$/, names: /^[A-Z][A-Z\d_]*$/ },
    {
      packages: 'django',
      files: /(^|\/)(\w*urls\w*|urls\/\w+)\.py$/,
      names: 'urlpatterns app_name handler4* handler500',
    },
    { packages: 'django', files: /(^|\/)[aw]sgi\.py$/, names: 'application' },
    { packages: 'django', files: /\/__init__\.py$/, names: 'default_app_config' },
    { packages: 'django', files: /\/templatetags\/\w+\.py$/, names: 'register' },
    { packages: 'django', files: /\/migrations\/\w+\.py$/, names: 'Migration', members: '*' },
    {
      packages: 'django',
      files: /\/management\/commands\/\w+\.py$/,
      names: 'Command',
      members: 'help handle add_arguments',
    },
    { packages: 'django', bases: 'AppConfig', members: '*' },
    { packages: 'django', bases: 'Model', members: 'Meta' },
    { packages: 'django', annotated: 'register filter simple_tag inclusion_tag tag' },
  ],
};
