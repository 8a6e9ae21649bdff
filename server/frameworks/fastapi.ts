import type { Framework } from './kit/framework.ts';

export const fastapi: Framework = {
  languages: 'python',
  packages: 'fastapi starlette',
  serves: {},
  client: {
    isForTests: true,
    hasVerbs: true,
    calls: { 'request stream': [0, 1], websocket_connect: [-1, 0] },
    bases: 'base_url',
  },
  mounts: 'include_router mount',
  subrouters: 'APIRouter',
  getAnnotations: 'api_route',
  getByDefault: 'add_api_route',
  sketched: 'include_router add_api_route',
  testHosts: 'testserver test',
  wireName: /\b(?:serialization_|validation_)?alias\s*=\s*["']([^"']+)/,

  renderers: 'TemplateResponse',
  templatePackages: 'fastapi starlette',
  annotations: '*.middleware on_event exception_handler',
  pathAnnotations: 'api_route websocket',
  anyVerb: 'websocket',
  pathFirst: 'add_api_route',
  urlHelpers: 'url_path_for',
};
