// Picks, from all that files need, what counts: no call in a wrapper, whose callers make the request, and no text that
// went into a route or a request. It also gives each request the base that another file sets for its client.
import { each, text, UNKNOWN, type Value } from '../../frameworks/kit/values.ts';
import type { SourceFile } from '../../graph/source-file.ts';
import { groupBy, uniqueBy } from '../../model/collections.ts';
import type { AnnotatedRoute } from './annotated.ts';
import { describeNeed, needAt, type Need, type Needed } from './needs.ts';
import { addressOf } from './paths.ts';
import { underBase } from './requests.ts';
import type { Routes } from './routes.ts';

function needOfStub({ call, path, method, client }: AnnotatedRoute): Need {
  const base = each(client!.arg(-1, 'url')).find((one) => one.is === 'text') ?? UNKNOWN;
  const need = needAt(call.span(0), 'request', underBase(base, text(path)), [method === 'ANY' ? 'GET' : method]);
  return { ...need, isRelative: false };
}

function underDefaults(need: Need, bases: readonly Value[]): Need[] {
  const urls = bases.flatMap((base) => each(underBase(base, need.defaults![0])));
  return urls.length > 0 ? urls.map((url) => ({ ...need, address: addressOf(url), defaults: undefined })) : [need];
}

/** `needed` is in the order of the routes' `provided`. Each file's needs come by position. */
export function gather({ provided, services }: Routes, needed: readonly Needed[]): [SourceFile, Need[]][] {
  const made = needed.flatMap(({ needs }) => needs).filter(({ kind }) => kind !== 'text');
  const passed = new Set(made.flatMap(({ through }) => through));
  const used = new Set([
    ...provided.flatMap(({ terms }) => [...terms]),
    ...[...made, ...needed].flatMap(({ literals }) => literals),
  ]);
  const setters = groupBy(
    needed.filter(({ bases }) => bases.length > 0),
    ({ file }) => services.of(file),
  );
  const counts = ({ kind, literals, call, isOpen }: Need): boolean => {
    if (kind === 'text') return !literals.every((term) => used.has(term));
    return !call || !(used.has(call) || (passed.has(call) && (isOpen || kind === 'link')));
  };
  return needed.map(({ file, needs }, at) => {
    const bases = (setters.get(services.of(file)) ?? []).flatMap((setter) =>
      file.isTest || !setter.file.isTest ? setter.bases : [],
    );
    // What is generated from a schema spells the paths that it serves.
    const written = file.generatedFrom === '' ? needs : needs.filter(({ kind }) => kind !== 'text');
    const own = written.filter(counts).flatMap((need) =>
      underDefaults(
        need,
        bases.flatMap(([library, base]) => (library === need.defaults?.[1] ? base : [])),
      ),
    );
    const all = uniqueBy(
      [...provided[at]!.stubs.map(needOfStub), ...own],
      (need) => `${need.start} ${describeNeed(need)}`,
    );
    return [file, all.toSorted((a, b) => a.start - b.start)];
  });
}
