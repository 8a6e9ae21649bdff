// Build constraints. Every variant of a declaration is kept, whatever the host, and a file sees
// those that could be compiled together with it.
import type { Decl, SourceFile } from '../../../graph/source-file.ts';
import { unique } from '../../../model/collections.ts';
import { splitHeader } from '../../../model/languages/go.ts';
import { baseOf, dirOf } from '../../../model/paths.ts';
import type { Evaluator } from '../../evaluator.ts';
import { shared } from '../../memo.ts';

const UNIX = 'aix android darwin dragonfly freebsd hurd illumos ios linux netbsd openbsd solaris'.split(' ');
const SYSTEMS = [...UNIX, ...'js nacl plan9 wasip1 windows zos'.split(' ')];
const ARCHITECTURES =
  '386 amd64 arm arm64 loong64 mips mipsle mips64 mips64le ppc ppc64 ppc64le riscv64 s390x sparc64 wasm'.split(' ');
/** A system that also builds the files of another. */
const IMPLIED: Record<string, string | undefined> = { android: 'linux', ios: 'darwin', illumos: 'solaris' };
const SUFFIX = new RegExp(`(?:_(${SYSTEMS.join('|')}))?(?:_(${ARCHITECTURES.join('|')}))?(?:_test)?\\.go$`);

/** Past these, two constraints are taken to agree. */
const MAX_FREE_TAGS = 6;
const MAX_TOKENS = 400;

function constraintOf(file: SourceFile): string {
  const [, system, architecture] = SUFFIX.exec(baseOf(file.path))!;
  const written = splitHeader(file.module.detail)[1];
  return [written && `(${written})`, system, architecture].filter(Boolean).join('&&');
}

function holds(tokens: readonly string[], isSet: (tag: string) => boolean): boolean {
  let at = 0;
  const term = (): boolean => {
    const token = tokens[at++] ?? '';
    if (token === '!') return !term();
    if (token !== '(') return isSet(token);
    const inner = either();
    at++;
    return inner;
  };
  const both = (): boolean => {
    let result = term();
    while (tokens[at] === '&&' && ++at) result = term() && result;
    return result;
  };
  const either = (): boolean => {
    let result = both();
    while (tokens[at] === '||' && ++at) result = both() || result;
    return result;
  };
  return either();
}

const isSatisfiable = shared(true, (_: Evaluator, constraint: string): boolean => {
  const tokens: string[] = constraint.match(/&&|\|\||[!()]|[\w.]+/g) ?? [];
  const tags = unique(tokens.filter((token) => /^\w/.test(token) && token !== 'unix'));
  const free = tags.filter((tag) => !SYSTEMS.includes(tag) && !ARCHITECTURES.includes(tag));
  if (free.length > MAX_FREE_TAGS || tokens.length > MAX_TOKENS) return true;
  for (const architecture of ['', ...tags.filter((tag) => ARCHITECTURES.includes(tag))]) {
    for (const system of SYSTEMS) {
      const set = [architecture, system, IMPLIED[system], UNIX.includes(system) && 'unix'];
      for (let chosen = 0; chosen < 1 << free.length; chosen++) {
        const isChosen = (tag: string) => free.includes(tag) && (chosen & (1 << free.indexOf(tag))) !== 0;
        if (holds(tokens, (tag) => set.includes(tag) || isChosen(tag))) return true;
      }
    }
  }
  return false;
});

/** A file that no build of its package includes, such as a generator. */
export const isIgnored = (file: SourceFile): boolean =>
  /(?<![!\w])ignore\b/.test(splitHeader(file.module.detail)[1]) || /^[._]/.test(baseOf(file.path));

export const isTestOnly = (file: SourceFile): boolean => file.path.endsWith('_test.go');

export function buildTogether(ev: Evaluator, a: SourceFile, b: SourceFile): boolean {
  if (a === b) return true;
  const first = constraintOf(a);
  const second = first && constraintOf(b);
  return second === '' || isSatisfiable(ev, `${first}&&${second}`);
}

/** Those of some namesakes that a file can mean. */
export function visibleFrom(ev: Evaluator, from: SourceFile | undefined, decls: readonly Decl[]): readonly Decl[] {
  if (!from || decls.length === 0) return decls;
  if (decls.some(({ file }) => file === from)) return decls.filter(({ file }) => file === from);
  const compiled = decls.filter(
    ({ file }) =>
      (!isTestOnly(file) || (isTestOnly(from) && dirOf(file.path) === dirOf(from.path))) &&
      (!isIgnored(file) || isIgnored(from)),
  );
  if (compiled.length <= 1) return compiled;
  const together = compiled.filter(({ file }) => buildTogether(ev, from, file));
  return together.length > 0 ? together : compiled;
}
