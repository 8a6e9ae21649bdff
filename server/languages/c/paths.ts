// Which files are C and C++.
import { baseOf } from '../../model/paths.ts';
import type { Paths } from '../../resolve/rules.ts';
import { dialectOf } from './files.ts';

export const COMPILE_COMMANDS = 'compile_commands.json';

export const paths: Paths = {
  name: 'c',
  family: 'c',
  dialectOf,
  isConfig: (path) => baseOf(path) === COMPILE_COMMANDS,
};
