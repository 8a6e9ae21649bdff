import type { Framework } from './kit/framework.ts';

export const fastapi: Framework = {
  renderers: 'TemplateResponse',
  templatePackages: 'fastapi starlette',
  annotations: '*.middleware on_event exception_handler',
  pathAnnotations: 'api_route websocket',
  anyVerb: 'websocket',
  pathFirst: 'add_api_route',
  prefixKeywords: 'prefix',
  urlHelpers: 'url_path_for',
};
