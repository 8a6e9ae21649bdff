// What one file needs: the requests that it makes, and the texts that look as if they led to one.
import type { Place } from '../../frameworks/kit/declaring.ts';
import { is } from '../../frameworks/kit/known.ts';
import {
  chainOf,
  each,
  isThing,
  literalsOf,
  packageOf,
  plain,
  text,
  UNKNOWN,
  type Call,
  type Value,
} from '../../frameworks/kit/values.ts';
import type { SourceFile } from '../../graph/source-file.ts';
import type { Term } from '../../model/sketch.ts';
import { perFile } from '../reader.ts';
import { unitOf, type FileUnit } from '../units.ts';
import { Interpreter } from '../values/interpreter.ts';
import { addressOf, type Address } from './paths.ts';
import { Requests, underBase, type Request } from './requests.ts';

export interface Need extends Place {
  /** A `link` is a URL that is made from a route's name, and a `text` only looks like a path. */
  kind: 'request' | 'link' | 'text';
  /** Empty if it is not known. */
  methods: string[];
  address: Address;
  /** The name of the route, if it goes by that. */
  name?: string | undefined;
  isSure: boolean;
  isRelative: boolean;
  /** Its own call, and those that it passes through in wrappers. */
  call?: Term;
  through: Term[];
  /** Whether its call has many URLs, as one in a base class has, so that this one may never be asked for. */
  isOneOfMany?: boolean;
  /** Whether the callers of the function that it is in decide a part of it. */
  isOpen: boolean;
  /** Its URL, and the package whose default base it takes. */
  defaults?: [url: Value, library: string] | undefined;
  /** The literals that went into it. */
  literals: Term[];
}

export interface Needed {
  file: SourceFile;
  needs: Need[];
  /** The base URLs that it sets for all requests of a package. */
  bases: [library: string, base: Value][];
  /** The literals of the base URLs that it sets. */
  literals: Term[];
}

export const describeNeed = ({ methods, name, address }: Need): string =>
  [methods.join('|'), name ?? address.label].filter(Boolean).join(' ');

const MAX_SURE = 8;

const nameGivenTo = (helper: Call): string | undefined => plain(helper.arg(0, 'viewname', 'endpoint', 'name'));

/** The call that makes a URL from the name of a route. Only a query may follow it. */
function helperOf(url: Value): Call | undefined {
  const [first, ...rest] =
    url.is === 'text' ? url.pieces.filter((piece) => isThing(piece) || piece.text !== '') : [url];
  const isWhole = rest.length === 0 || (!isThing(rest[0]) && 'text' in rest[0]! && /^[?#]/.test(rest[0].text));
  return isThing(first) && isWhole && is('urlHelpers', first.call?.name ?? '') ? first.call : undefined;
}

function needsOf(call: Call, { url, open, defaultsOf, ...request }: Request): Need[] {
  // A function that fails gives an empty text.
  return each(url)
    .filter((one) => plain(one) !== '')
    .map((one) => {
      const helper = helperOf(one);
      return {
        ...request,
        kind: 'request',
        address: addressOf(one),
        name: helper && nameGivenTo(helper),
        call: call.term,
        isOneOfMany: each(url).length > MAX_SURE,
        through: helper ? [...request.through, helper.term] : request.through,
        isOpen: open !== undefined,
        defaults: defaultsOf === undefined ? undefined : [one, defaultsOf],
        literals: literalsOf(one),
      };
    });
}

export function needAt(place: Place, kind: Need['kind'], url: Value, methods: string[] = []): Need {
  const { start, end } = place;
  const literals = literalsOf(url);
  return {
    start,
    end,
    kind,
    methods,
    address: addressOf(url),
    isSure: kind !== 'text',
    isRelative: true,

    through: [],
    isOpen: false,
    literals,
  };
}

/** A text that is handed to what is named as a client may go under a base that is not known. */
function texts(interpreter: Interpreter, unit: FileUnit): Need[] {
  const handed = new Set<number>();
  const starts = new Set(unit.sketch.paths.map(([start]) => start));
  for (const id of unit.sketch.calls) {
    const call = interpreter.call({ unit, id });
    if (!call.term.spans.some((offset) => starts.has(offset))) continue;
    interpreter.begin();
    const names = [call.name, ...chainOf(call.receiver).map(({ name }) => name)];
    if (names.some((name) => is('clientNames', name))) for (const offset of call.term.spans) handed.add(offset);
  }
  return unit.sketch.paths.flatMap(([start, end, id]) => {
    interpreter.begin();
    const urls = each(interpreter.value({ unit, id })).filter((one) => one.is === 'text');
    return urls.map((url) => needAt({ start, end }, 'text', handed.has(start) ? underBase(UNKNOWN, url) : url));
  });
}

export const neededBy = perFile((reader, entry): Needed => {
  const file = entry.source!;
  const unit = unitOf(file)!;
  const interpreter = new Interpreter(reader);
  const requests = new Requests(interpreter);
  const needed: Needed = { file, needs: [], bases: [], literals: [] };
  for (const id of unit.sketch.calls) {
    interpreter.begin();
    const call = interpreter.call({ unit, id });
    const name = is('urlHelpers', call.name) || is('redirects', call.name) ? nameGivenTo(call) : undefined;
    if (name && !name.includes('/'))
      needed.needs.push({ ...needAt(call.span(0), 'link', text(name)), name, call: call.term });
    else for (const request of requests.madeBy(call)) needed.needs.push(...needsOf(call, request));
    needed.literals.push(...requests.basesGivenTo(call).flatMap(literalsOf));
  }
  for (const [target, id] of unit.sketch.settings) {
    interpreter.begin();
    const [holder, base] = [interpreter.value({ unit, id: target }), interpreter.value({ unit, id })];
    const chain = chainOf(holder);
    const maker = chain.find(({ call }) => call)?.call;
    const library = maker ? packageOf(maker) : chain[0]?.package;
    if (library !== undefined) needed.bases.push([library, base]);
    needed.literals.push(...literalsOf(base));
  }
  needed.needs.push(...texts(interpreter, unit));
  return needed;
});
