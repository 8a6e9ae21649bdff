// Where the bundle's entry points are, seen from one of them or from this source file.
import path from 'node:path';
import { BUILD_ID } from '../model/version.ts';

export const entryPoint = (name: 'daemon' | 'worker'): string =>
  path.join(import.meta.dirname, BUILD_ID === 'source' ? '../../dist' : '.', `${name}.js`);
