import type { Framework } from './kit/framework.ts';

/** With the clients that are called in the same way. */
export const axios: Framework = {
  languages: 'typescript',
  packages: 'axios @nestjs/axios @nuxtjs/axios redaxios ky got superagent',
  client: {
    hasVerbs: true,
    calls: { 'request axios ky got': [-1, 0] },
    isCallable: true,
    globals: 'axios $axios',
    makers: 'create extend use eject is* all spread',
    bases: 'baseURL prefixUrl baseUrl prefix',
    isRelative: true,
  },
  clientNames: 'axios $axios ky',
};
