import type { Framework } from './kit/framework.ts';

export const netHttp: Framework = { hooks: 'ServeHTTP', anyVerb: 'Handle HandleFunc', routers: 'mux' };
