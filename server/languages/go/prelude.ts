// Models of the parts of Go's standard library that matter to a repository's own types: generics,
// which hand those types back, and the interfaces and structs that are commonly embedded.
// A type that is here is complete, so a member that it lacks is known to be missing.
import { words } from '../../model/collections.ts';
import { BUILTIN_DIR } from '../../model/paths.ts';

export const MODELS_DIR = `${BUILTIN_DIR}/go`;
export const UNIVERSE_PATH = `${MODELS_DIR}/builtin/builtin.go`;

const STANDARD_ROOTS = words(`
  C archive arena bufio builtin bytes cmp compress container context crypto database debug embed encoding errors expvar flag
  fmt go hash html image index internal io iter log maps math mime net os path plugin reflect regexp runtime simd slices sort
  strconv strings structs sync syscall testing text time unicode unique unsafe weak`);

export function isStandard(importPath: string): boolean {
  const slash = importPath.indexOf('/');
  return STANDARD_ROOTS.has(slash < 0 ? importPath : importPath.slice(0, slash));
}
