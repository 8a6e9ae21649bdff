// Build constraints. Every variant of a declaration is kept, whatever the host, and a file sees
// those that could be compiled together with it.
import type { Decl, SourceFile } from '../../graph/source-file.ts';
import { unique } from '../../model/collections.ts';
import { baseOf, dirOf } from '../../model/paths.ts';
import { GoField } from '../../../workers/languages/go/terms.ts';
import { derivedDirOf } from './generated.ts';

const UNIX = 'aix android darwin dragonfly freebsd hurd illumos ios linux netbsd openbsd solaris'.split(' ');
const SYSTEMS = [...UNIX, ...'js nacl plan9 wasip1 windows zos'.split(' ')];
const ARCHITECTURES =
  '386 amd64 arm arm64 loong64 mips mipsle mips64 mips64le ppc ppc64 ppc64le riscv64 s390x sparc64 wasm'.split(' ');
/** A system that also builds the files of another. */
const IMPLIED: Record<string, string | undefined> = { android: 'linux', ios: 'darwin', illumos: 'solaris' };
const SUFFIX = new RegExp(`(?:_(${SYSTEMS.join('|')}))?(?:_(${ARCHITECTURES.join('|')}))?(?:_test)?\\.go$`);

/** A file's path without the platform that it names; undefined unless that has an architecture. */
export function variantOf(path: string): string | undefined {
  const suffix = SUFFIX.exec(path);
  return suffix?.[2] && path.slice(0, suffix.index);
}

/** Past these, two constraints are taken to agree. */
const MAX_FREE_TAGS = 6;
const MAX_TOKENS = 400;

/** What a file's name and its first lines say. */
interface Header {
  readonly dir: string;
  readonly packageName: string;
  readonly constraint: string;
  /** No build of its package includes it, as with a generator. */
  readonly isIgnored: boolean;
  readonly isTestOnly: boolean;
  reach: Reach | undefined;
}

/** A pure function of the file, so it hides no dependency. */
const headers = new WeakMap<SourceFile, Header>();

export const isTestOnly = (path: string): boolean => path.endsWith('_test.go');

export function headerOf(file: SourceFile): Header {
  let header = headers.get(file);
  if (header) return header;
  const name = baseOf(file.path);
  const [, system, architecture] = SUFFIX.exec(name) ?? [];
  const [packageName, written] = [GoField.package.of(file.module), GoField.constraint.of(file.module)];
  const constraint = [written && `(${written})`, system, architecture].filter(Boolean).join('&&');
  const isIgnored = /(?<![!\w])ignore\b/.test(written) || /^[._]/.test(name);
  headers.set(
    file,
    (header = {
      dir: (file.origin === 'derived' ? derivedDirOf : dirOf)(file.path),
      packageName,
      constraint,
      isIgnored,
      isTestOnly: isTestOnly(name),
      reach: undefined,
    }),
  );
  return header;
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

/** Where a constraint can hold: one bit for each pair of a system and an architecture. */
interface Reach {
  readonly constraint: string;
  readonly platforms: bigint;
  /** Its other tags, such as `cgo`, which a build may or may not set. */
  readonly free: readonly string[];
}

const EVERYWHERE: Reach = { constraint: '', platforms: -1n, free: [] };

function measureReach(constraint: string): Reach {
  const tokens: string[] = constraint.match(/&&|\|\||[!()]|[\w.]+/g) ?? [];
  const tags = unique(tokens.filter((token) => /^\w/.test(token) && token !== 'unix'));
  const free = tags.filter((tag) => !SYSTEMS.includes(tag) && !ARCHITECTURES.includes(tag));
  if (free.length > MAX_FREE_TAGS || tokens.length > MAX_TOKENS) return EVERYWHERE;
  const choices = Array.from({ length: 1 << free.length }, (_, bits) => free.filter((_, at) => bits & (1 << at)));
  let platforms = 0n;
  for (const system of SYSTEMS) {
    const canHold = (architecture: string): boolean => {
      const set = [architecture, system, IMPLIED[system], UNIX.includes(system) && 'unix'];
      return choices.some((chosen) => holds(tokens, (tag) => set.includes(tag) || chosen.includes(tag)));
    };
    const otherwise = canHold('');
    for (const each of ARCHITECTURES)
      platforms = (platforms << 1n) | BigInt(tags.includes(each) ? canHold(each) : otherwise);
  }
  return { constraint, platforms, free };
}

/** These too hide no dependency. They outlive an update, since measuring one takes longer than most edits. */
const reaches = new Map<string, Reach>();
const MAX_REACHES = 10_000;

function reachOf(constraint: string): Reach {
  if (reaches.size > MAX_REACHES) reaches.clear();
  if (!reaches.has(constraint)) reaches.set(constraint, measureReach(constraint));
  return reaches.get(constraint)!;
}

const reachIn = (header: Header): Reach => (header.reach ??= reachOf(header.constraint));

export function buildTogether(a: SourceFile, b: SourceFile): boolean {
  if (a === b) return true;
  const one = headerOf(a);
  const other = headerOf(b);
  if (one.constraint === '' || other.constraint === '') return true;
  const first = reachIn(one);
  const second = reachIn(other);
  if ((first.platforms & second.platforms) === 0n) return false;
  const shareTags = first.free.some((tag) => second.free.includes(tag));
  return !shareTags || reachOf(`${first.constraint}&&${second.constraint}`).platforms !== 0n;
}

export function isCompiledFor(from: SourceFile, file: SourceFile): boolean {
  if (file === from) return true;
  const { dir, isIgnored, isTestOnly } = headerOf(file);
  if (!isIgnored && !isTestOnly) return true;
  const asker = headerOf(from);
  return (!isTestOnly || (asker.isTestOnly && dir === asker.dir)) && (!isIgnored || asker.isIgnored);
}

/** Those of some namesakes that a file can mean. */
export function visibleFrom(from: SourceFile | undefined, decls: readonly Decl[]): readonly Decl[] {
  if (!from || decls.length === 0) return decls;
  if (decls.length === 1) return isCompiledFor(from, decls[0]!.file) ? decls : [];
  if (decls.some(({ file }) => file === from)) return decls.filter(({ file }) => file === from);
  const compiled = decls.filter(({ file }) => isCompiledFor(from, file));
  if (compiled.length <= 1) return compiled;
  const together = compiled.filter(({ file }) => buildTogether(from, file));
  return together.length > 0 ? together : compiled;
}
