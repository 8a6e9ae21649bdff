import type { Framework } from './kit/framework.ts';

export const grpcGateway: Framework = {
  wireName: /\bjson_name\s*=\s*["']([^"']+)/,
};
