// Finds the requests that a call makes: through a client, or through a project's own functions that come down to one.
import type { Term } from '../../model/sketch.ts';
import type { Client, Framework } from '../../frameworks/kit/framework.ts';
import { frameworksOf, is, matches } from '../../frameworks/kit/known.ts';
import { verbOf, verbsIn } from '../../frameworks/kit/routes.ts';
import type { Interpreter } from '../values/interpreter.ts';
import { concatenate, isAbsolute, opening } from '../values/texts.ts';
import {
  chainOf,
  each,
  either,
  fieldOf,
  isThing,
  literalsOf,
  packageOf,
  text,
  UNKNOWN,
  type Call,
  type Closure,
  type Source,
  type Text,
  type Value,
} from '../../frameworks/kit/values.ts';
import type { Place } from '../../frameworks/kit/declaring.ts';
import { addressOf, isLiteral, REST } from './paths.ts';

export interface Request extends Place {
  /** Empty if it is not known. */
  methods: string[];
  /** With its base. Each alternative is requested. */
  url: Value;
  /** Whether the callee is known to send it. */
  isSure: boolean;
  /** Whether its client can send a URL with no host. */
  isRelative: boolean;
  /** The function or loop whose parameters decide its URL or its method. */
  open: Source | undefined;
  /** The calls that it passes through in wrappers, outermost first. */
  through: Term[];
  /** The package of a client that has no base of its own, and so takes one that is set for all. */
  defaultsOf?: string | undefined;
}

const MAX_WRAPPERS = 8;
const URL_KEYS = ['url', 'uri', 'path', 'endpoint'];
/** A literal with one of these declares a route. */
const ROUTE_KEYS = new Set(['handler', 'component', 'element', 'responses']);
const NAMED_AS_URL = /url|uri|path|endpoint|route|href|input|resource|link/i;

/** `GET` for `get`, `getForObject` and `GetAsync`. */
const verbAtStart = (name: string): string | undefined =>
  /^\$?(get|post|put|patch|delete|del|head|options)(?![a-z])/i
    .exec(name.replace(/(?<=[a-z])[A-Z].*/, ''))?.[1]!
    .toUpperCase()
    .replace(/^DEL$/, 'DELETE');

function openIn(value: Value | undefined): Source | undefined {
  for (const one of each(value)) {
    for (const piece of one.is === 'text' ? one.pieces : isThing(one) ? [one] : []) {
      if (!isThing(piece) && piece.text.includes('?')) break;
      if (isThing(piece) && piece.open) return piece.open;
    }
  }
  return undefined;
}

function baseOf(call: Call, { bases }: Client): Value | undefined {
  const names = bases?.split(' ') ?? [];
  const makers = [...chainOf(each(call.callee)[0]), ...chainOf(each(call.receiver)[0])].flatMap(
    (link) => link.call ?? [],
  );
  // The options of a request come last, after any body.
  const isLast = call.args.length > (/^p(?:ost|ut|atch)$/i.test(call.name) ? 2 : 0);
  const own = isLast ? fieldOf(call.args.at(-1), ...names) : undefined;
  if (own && !isThing(own)) return own;
  for (const maker of makers) {
    const given = names.includes(maker.name) ? maker.arg(0) : undefined;
    const base = maker.option(...names) ?? (given?.is === 'record' ? undefined : given);
    if (base && base.is !== 'nothing') return base;
  }
  return undefined;
}

const knownOf = ({ pieces }: Text): string => pieces.map((piece) => (isThing(piece) ? '' : piece.text)).join('');

export function underBase(base: Value | undefined, url: Value): Value {
  if (!base) return url;
  // A URL that starts with an unknown and goes on with a slash has a base of its own.
  const isWhole = (one: Value) =>
    isAbsolute(one) || (one.is === 'text' && opening(one) === '' && knownOf(one).startsWith('/'));
  return either(each(url).map((one) => (isWhole(one) ? one : concatenate([base, text('/'), one]))));
}

/** Where the method and the URL are among the arguments; -1 for a method that is given otherwise. */
function formOf(call: Call, client: Client, isKnown: boolean): readonly [method: number, url: number] | undefined {
  const { name, callee } = call;
  const stated = Object.entries(client.calls ?? {}).find(([pattern]) => matches(pattern, name))?.[1];
  if (stated) return stated;
  if (client.hasVerbs && (verbOf(name) ?? verbAtStart(name.length < 5 ? name : '')) && verbOf(name) !== 'ANY')
    return [-1, 0];
  const isInstance = isThing(callee) && (callee.call !== undefined || callee.on === undefined);
  return isKnown && client.isCallable && isInstance && !matches(client.makers, name) ? [-1, 0] : undefined;
}

function sent(interpreter: Interpreter, call: Call, framework: Framework, isKnown: boolean): Request | undefined {
  const client = framework.client!;
  const form = formOf(call, client, isKnown);
  if (!form || (client.isForTests && !call.source.unit.isTest)) return undefined;
  const [methodAt, urlAt] = form;
  const written = call.arg(urlAt, 'url', 'uri', 'path', 'requestUri');
  const first = written?.is === 'function' && client.takesFunctions ? interpreter.resultOf(written, call) : written;
  const options = [call.arg(0), call.arg(urlAt + 1)].find((value) => fieldOf(value, ...URL_KEYS));
  const url = each(first).some((one) => one.is === 'text')
    ? first
    : (fieldOf(first, ...URL_KEYS) ?? (first?.is === 'record' ? undefined : first) ?? fieldOf(options, ...URL_KEYS));
  // `fetch(new Request(url))` is one request.
  if (!url || each(url).every((one) => one.is !== 'text' && (!isThing(one) || /Request/.test(one.call?.name ?? ''))))
    return undefined;
  const { isTest } = call.source.unit;
  const base = baseOf(call, client) ?? (client.isIndirect ? UNKNOWN : undefined);
  const isGlobal = matches(client.globals, call.name) || matches(client.globals, chainOf(call.receiver)[0]?.name ?? '');
  const isSure = isKnown || isTest || isGlobal;
  const isPath = each(url).some(
    (one) => one.is === 'text' && one.pieces.some((piece) => !isThing(piece) && piece.text.includes('/')),
  );
  const isNamed = each(url).some((one) =>
    (one.is === 'text' ? one.pieces : [one]).some(
      (piece) => isThing(piece) && (NAMED_AS_URL.test(piece.name) || piece.call),
    ),
  );
  const isClient = chainOf(call.receiver).some(({ name }) => is('clientNames', name));
  const isDedicated = isKnown && !framework.serves;
  if (
    !isPath &&
    !base &&
    !(isGlobal && (!call.receiver || isClient)) &&
    !(isNamed && (isClient || isDedicated)) &&
    !(isDedicated && isThing(url) && url.open)
  )
    return undefined;

  const chained = [...chainOf(call.receiver).flatMap((link) => link.call ?? []), ...call.sequel];
  const later = client.isFluent
    ? chained.flatMap((other) => verbOf(other.name) ?? (other.name === 'method' ? verbsIn(other.arg(0)) : []))
    : [];
  const given =
    methodAt >= 0 ? call.arg(methodAt, 'method') : (call.option('method', 'type') ?? openOptions(call, urlAt));
  const own = client.isIndirect ? 'GET' : methodAt < 0 ? verbAtStart(call.name) : undefined;
  const methods = own ? [own] : later.length > 0 ? later : given && given.is !== 'nothing' ? methodsOf(given) : ['GET'];
  return {
    ...call.span(urlAt),
    methods,
    url: underBase(base, url),
    isSure: isSure || later.length > 0,
    isRelative: !!client.isRelative,
    open: openIn(url) ?? openIn(base) ?? (own ? undefined : openIn(given)),
    through: [],
    defaultsOf: base ? undefined : packageOf(call),
  };
}

/** Options that are not written out may hold any method. */
function openOptions(call: Call, urlAt: number): Value | undefined {
  const options = each(call.arg(urlAt + 1)).find(isThing);
  return options && { ...options, name: 'method' };
}

/** An open parameter beside a known method is one that a caller may set, and the known one is the default. */
function methodsOf(value: Value): string[] {
  const known = each(value).filter((one) => !isThing(one) || !one.open);
  const verbs = known.map(verbsIn);
  const isDefault = known.length === 0 && each(value).every((one) => isThing(one) && one.on !== undefined);
  return isDefault ? [] : verbs.some(({ length }) => length === 0) ? [] : [...new Set(verbs.flat())];
}

/** `send({ method: 'GET', url: '/parcels' })` says what it is, whatever `send` does. Generated clients are written so. */
function described(call: Call): Request | undefined {
  const position = call.args.findIndex((value) =>
    each(fieldOf(value, 'url', 'path')).some((one) => one.is === 'text' && opening(one).startsWith('/')),
  );
  const record = call.args[position];
  const isRoute = each(record).some((one) => one.is === 'record' && one.keys.some((key) => ROUTE_KEYS.has(key)));
  if (!record || isRoute) return undefined;
  const methods = [...verbsIn(fieldOf(record, 'method')), ...[verbOf(call.name) ?? []].flat()].slice(0, 1);
  if (methods.length === 0) return undefined;
  // Options that are spread over it are not taken to replace it.
  const url = either(each(fieldOf(record, 'url', 'path')).filter((one) => one.is === 'text'));
  return {
    ...call.span(position),
    methods,
    url: underBase(UNKNOWN, url),
    isSure: true,
    isRelative: true,
    open: openIn(url),
    through: [],
  };
}

/** Whether the callers can only fill the parameters of its path, as an id does. */
function isSettled({ url, methods }: Request): boolean {
  return (
    methods.length > 0 &&
    each(url).every((one) => {
      const { segments } = addressOf(one);
      const first = one.is === 'text' ? one.pieces[0] : undefined;
      return segments.some(isLiteral) && !segments.join('').includes(REST) && !(isThing(first) && first.open);
    })
  );
}

export class Requests {
  private readonly opens = new Map<Term, Request[] | undefined>();

  constructor(private readonly interpreter: Interpreter) {}

  /** What a call requests by itself, if that depends on the parameters around it. */
  private whileOpen(source: Source, depth: number): Request[] | undefined {
    const call = this.interpreter.call(source);
    if (!this.opens.has(call.term)) {
      this.opens.set(call.term, undefined);
      const own = this.madeBy(call, depth);
      // The function that sends may be a parameter too.
      const isGiven = isThing(call.callee) && call.callee.open !== undefined && !call.receiver;
      if (isGiven || own.some(({ open }) => open)) this.opens.set(call.term, own);
    }
    return this.opens.get(call.term);
  }

  private throughWrappers(call: Call, depth: number): Request[] {
    const { interpreter } = this;
    const isUrl = (one: Value) => one.is === 'text' && verbsIn(one).length === 0;
    const position = call.args.findIndex((value) => each(fieldOf(value, ...URL_KEYS) ?? value).some(isUrl));
    const place = call.span(Math.max(0, position));
    const inside = (source: Source, callee: Closure): Request[] => {
      const own = this.whileOpen(source, depth + 1);
      if (!own) return [];
      const passed = interpreter.call(source, interpreter.enter(callee, call));
      const made = this.madeBy(passed, depth + 1);
      if (own.length === 0 || !own.every(isSettled))
        return made.map((request) => ({ ...request, ...place, through: [passed.term, ...request.through] }));
      // That function is the consumer. Its caller is one too only if it writes a part of the path.
      const written = new Set(own.flatMap(({ url }) => literalsOf(url)));
      const adds = ({ url }: Request) => literalsOf(url).some((literal) => !written.has(literal));
      return made.filter(adds).map((request) => ({ ...request, ...place, through: [] }));
    };
    return each(call.callee).flatMap((callee) =>
      callee.is === 'function'
        ? interpreter.once(callee.term, [], () =>
            interpreter.callsIn(callee).flatMap((source) => inside(source, callee)),
          )
        : [],
    );
  }

  basesGivenTo(call: Call): Value[] {
    return frameworksOf(call).frameworks.flatMap(
      ({ client }) => (client?.bases && call.option(...client.bases.split(' '))) || [],
    );
  }

  madeBy(call: Call, depth = 0): Request[] {
    if (depth > MAX_WRAPPERS || this.interpreter.isSpent) return [];
    const callees = each(call.callee);
    const isOurs = callees.some((one) => one.is === 'function');
    const { frameworks, isKnown } = frameworksOf(call);
    const readings = isOurs
      ? []
      : frameworks.flatMap((one) => (one.client && sent(this.interpreter, call, one, isKnown)) || []);
    const direct = readings.find(({ isSure }) => isSure) ?? readings[0];
    const found = direct ? [direct] : this.throughWrappers(call, depth);
    const description = direct?.isSure || (isKnown && !direct) ? undefined : described(call);
    if (!description) return found;
    const own = literalsOf(description.url);
    const faithful = found.filter(
      ({ url, isSure, methods }) =>
        isSure &&
        methods.length > 0 &&
        each(url).every((one) => own.every((literal) => literalsOf(one).includes(literal))),
    );
    return faithful.length > 0 ? faithful : [{ ...description, through: found.flatMap(({ through }) => through) }];
  }
}
