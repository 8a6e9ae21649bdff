import type { Framework } from './kit/framework.ts';

export const fastapi: Framework = {
  annotations: '*.middleware on_event exception_handler',
  pathAnnotations: 'api_route websocket',
  anyVerb: 'websocket',
  pathFirst: 'add_api_route',
  prefixKeywords: 'prefix',
  urlHelpers: 'url_path_for',
};
