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

/** gocheck is dot-imported by convention. Were its names not known, any missing name in a test would seem to be its. */
const GOCHECK = /^(gopkg\.in\/check\.v1|github\.com\/go-check\/check|launchpad\.net\/gocheck)$/;
const GOCHECK_NAMES = words(`
  C Checker CheckerInfo CommentInterface Commentf DeepEquals Equals ErrorMatches FitsTypeOf HasLen Implements IsNil List
  ListAll Matches Not NotNil PanicMatches Panics Result Run RunAll RunConf Suite TestingT`);

export const mayExport = (importPath: string, name: string): boolean =>
  !GOCHECK.test(importPath) || GOCHECK_NAMES.has(name);
