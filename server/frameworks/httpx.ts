import type { Framework } from './kit/framework.ts';

/** With requests and aiohttp, which are called in the same way. */
export const httpx: Framework = {
  languages: 'python',
  packages: 'httpx requests aiohttp',
  client: { hasVerbs: true, calls: { 'request stream': [0, 1] }, bases: 'base_url ClientSession' },
  clientNames: 'session',
  manifests: 'pyproject.toml setup.py setup.cfg requirements.txt Pipfile',
};
