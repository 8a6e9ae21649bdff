// The distributions that a Python project declares. A requirements file is a lock file to the graph, so that a change
// to it is a doubt, and its text is read here.
import path from 'node:path';
import { parse, TomlError } from 'smol-toml';
import { namesIn, textAt } from './ecosystem.ts';

const MANIFEST = /^(pyproject\.toml|Pipfile|[\w.-]*requirements[\w.-]*\.(txt|in))$/;
/** The keys under which PEP 621, PEP 735, Poetry, PDM, uv and Pipenv list them. */
const LISTS = /^((optional-|dev-)?dependencies|dependency-groups|(dev-)?packages)$/;
const MAX_NESTING = 6;

export function manifestsIn(dir: string): string[] {
  const names = namesIn(dir);
  const more = names.includes('requirements/') ? namesIn(path.join(dir, 'requirements')) : [];
  return [
    ...names.filter((name) => MANIFEST.test(name)).map((name) => path.join(dir, name)),
    ...more.filter((name) => /\.(txt|in)$/.test(name)).map((name) => path.join(dir, 'requirements', name)),
  ];
}

/** A list has requirements. A table has their names as keys, or groups of them. */
function requirementsIn(value: unknown, isListed: boolean, depth: number): string[] {
  if (Array.isArray(value)) return isListed ? value.filter((each) => typeof each === 'string') : [];
  if (typeof value !== 'object' || !value || depth > MAX_NESTING) return [];
  return Object.entries(value).flatMap(([key, each]) =>
    isListed && !Array.isArray(each) ? key : requirementsIn(each, isListed || LISTS.test(key), depth + 1),
  );
}

function requirementsOf(file: string): string[] {
  if (/\.(txt|in)$/.test(file)) return (textAt(file) ?? '').split('\n');
  try {
    return requirementsIn(parse(textAt(file) ?? ''), false, 0);
  } catch (error) {
    if (error instanceof TomlError) return [];
    throw error;
  }
}

/** Sorted, in lower case and with underscores between words. */
export function declaredIn(dir: string): string[] {
  const requirements = manifestsIn(dir).flatMap(requirementsOf);
  const names = requirements.flatMap((each) => /^[a-z\d][\w.-]*/i.exec(each.trim())?.[0] ?? []);
  return [...new Set(names.map((name) => name.toLowerCase().replaceAll(/[-.]/g, '_')))].toSorted();
}
