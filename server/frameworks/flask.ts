import type { Framework } from './kit/framework.ts';

export const flask: Framework = {
  annotations: 'before_request after_request teardown_* errorhandler',
  pathAnnotations: 'route',
  getAnnotations: '*.route',
  pathFirst: 'add_url_rule',
  prefixKeywords: 'url_prefix',
  urlHelpers: 'url_for',
};
