import type { Framework } from './kit/framework.ts';

export const flask: Framework = {
  annotations: 'before_request after_request teardown_* errorhandler',
  pathAnnotations: 'route',
  getAnnotations: '*.route',
  pathFirst: 'add_url_rule',
  prefixKeywords: 'url_prefix',
  renderers: 'render_template stream_template render',
  templateFunctions: 'template_filter app_template_filter',
  templatePackages: 'flask quart jinja2',
  urlHelpers: 'url_for',
};
