// Virtual environments hold installed packages under a name of the user's choosing.
import { baseOf } from '../model/paths.ts';
import { statOf } from './stamp.ts';

/** What `venv`, virtualenv and uv leave at the top, and what conda does. */
const MARKS = ['pyvenv.cfg', 'conda-meta'];

export const isEnvironmentMark = (path: string): boolean => MARKS.includes(baseOf(path));

/** The directory, with a slash at its end, that a file shows to be an environment. The root is never taken for one. */
export function environmentMarkedBy(file: string): string | undefined {
  const names = file.split('/');
  const depth = names.findIndex((name) => MARKS.includes(name));
  return depth > 0 ? `${names.slice(0, depth).join('/')}/` : undefined;
}

export const isEnvironment = (dir: string): boolean => MARKS.some((mark) => statOf(`${dir}/${mark}`));
