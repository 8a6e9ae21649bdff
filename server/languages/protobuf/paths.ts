// Which files are Protocol Buffers.
import { SCHEMA } from '../../model/schema.ts';
import type { Paths } from '../../resolve/rules.ts';

export const paths: Paths = {
  name: 'protobuf',
  family: SCHEMA,
  dialectOf: (path) => (path.endsWith('.proto') ? 'source' : undefined),
  isConfig: () => false,
};
