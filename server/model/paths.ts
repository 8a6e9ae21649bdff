// Paths inside the graph are relative to the root and use `/`. The root directory is ''.

/** Where the models of standard libraries live. No file on disk has such a path. */
export const BUILTIN_DIR = '<builtin>';

/** Where installed packages live, in one folder for each ecosystem. No file on disk has such a path either. */
export const INSTALLED_DIR = '<installed>';

/** Where the declarations live that are derived from a schema, in place of generated code that is not there. */
export const DERIVED_DIR = '<derived>';

export const CONFIG_FILE = 'knockon.toml';

/** Where a file comes from. A dependency's file is exact, and a model of a library leaves things out. */
export type Origin = 'repository' | 'dependency' | 'model' | 'derived';

export const isInstalled = (path: string): boolean => path.startsWith(`${INSTALLED_DIR}/`);

export const isDerived = (path: string): boolean => path.startsWith(`${DERIVED_DIR}/`);

/** Whether it is loaded only when resolution needs it, and so is in no index. */
export const isOnDemand = (path: string): boolean => isInstalled(path) || isDerived(path);

export const installedPath = (ecosystem: string, path: string): string => joinPath(INSTALLED_DIR, ecosystem, path);

export const originOf = (path: string): Origin =>
  path.startsWith(`${BUILTIN_DIR}/`)
    ? 'model'
    : isInstalled(path)
      ? 'dependency'
      : isDerived(path)
        ? 'derived'
        : 'repository';

export const dirOf = (path: string): string => path.slice(0, Math.max(0, path.lastIndexOf('/')));

export const baseOf = (path: string): string => path.slice(path.lastIndexOf('/') + 1);

/** The last extension, with its dot; '' if there is none. */
export function extensionOf(path: string): string {
  const base = baseOf(path);
  const dot = base.lastIndexOf('.');
  return dot > 0 ? base.slice(dot) : '';
}

/** The last segment without its extension. */
export const stemOf = (path: string): string => baseOf(path).slice(0, baseOf(path).length - extensionOf(path).length);

/** Joins and normalises. The result starts with `..` when it leaves the root. */
export function joinPath(...parts: string[]): string {
  const joined = parts.join('/');
  if (!/(?:^|\/)\.{0,2}(?:\/|$)/.test(joined)) return joined;
  const segments: string[] = [];
  for (const segment of joined.split('/')) {
    if (segment === '' || segment === '.') continue;
    if (segment === '..' && segments.length > 0 && segments.at(-1) !== '..') segments.pop();
    else segments.push(segment);
  }
  return segments.join('/');
}

/** The directories that hold a path, nearest first, ending with the root. */
export function ancestorsOf(path: string): string[] {
  const dirs = [dirOf(path)];
  while (dirs.at(-1) !== '') dirs.push(dirOf(dirs.at(-1)!));
  return dirs;
}
