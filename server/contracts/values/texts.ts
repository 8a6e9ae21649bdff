// What the usual operations on strings give. They are known by name, as they mean the same in every library.
import {
  alternatives,
  each,
  either,
  isThing,
  listOf,
  MAX_ALTERNATIVES,
  plain,
  text,
  UNKNOWN,
  type Call,
  type Piece,
  type Text,
  type Value,
} from '../../frameworks/kit/values.ts';

const MAX_PIECES = 200;
const TRUE = text('true');
const FALSE = text('false');

function piecesOf(value: Value): readonly Piece[] {
  if (value.is === 'text') return value.pieces;
  return value.is === 'nothing' ? [] : [isThing(value) ? value : UNKNOWN];
}

export function concatenate(values: readonly Value[]): Value {
  if (values.some(({ is }) => is === 'list'))
    return listOf(values.flatMap((value) => (value.is === 'list' ? value.items : value)));
  let texts: (readonly Piece[])[] = [[]];
  for (const [index, given] of values.entries()) {
    // A whole segment is not meant to be empty, so what seems to be missing is only not known.
    const isSegment = plain(values[index - 1])?.endsWith('/') && plain(values[index + 1])?.startsWith('/');
    const value = isSegment ? either(alternatives(given).map((one) => (one.is === 'nothing' ? UNKNOWN : one))) : given;
    const choices = texts.length * alternatives(value).length > MAX_ALTERNATIVES ? [UNKNOWN] : alternatives(value);
    // Whatever follows a question mark is no part of the path.
    const isQuery = (pieces: readonly Piece[]) =>
      pieces.some((piece) => !isThing(piece) && /\?\w*(=|$)/.test(piece.text));
    texts = texts.flatMap((start) =>
      isQuery(start) ? [start] : choices.map((choice) => start.concat(piecesOf(choice))),
    );
  }
  return either(texts.map((pieces): Value => (pieces.length > MAX_PIECES ? UNKNOWN : { is: 'text', pieces })));
}

/** Undefined if it is not known. */
export function isTrue(value: Value): boolean | undefined {
  if (value.is === 'nothing') return false;
  if (value.is === 'text')
    return /^false$/i.test(plain(value) ?? '')
      ? false
      : opening(value) !== '' || (plain(value) === '' ? false : undefined);
  if (value.is !== 'either') return value.is !== 'thing' || value.isSet || undefined;
  const answers = new Set(value.items.map(isTrue));
  return answers.size === 1 ? [...answers][0] : undefined;
}

/** As much of the start of a text as is known. */
export function opening({ pieces }: Text): string {
  const end = pieces.findIndex(isThing);
  return plain({ is: 'text', pieces: end < 0 ? pieces : pieces.slice(0, end) })!;
}

export const isAbsolute = (value: Value): boolean => value.is === 'text' && /^(?:[a-z]+:)?\/\//.test(opening(value));

const truth = (holds: boolean | undefined): Value => (holds === undefined ? UNKNOWN : holds ? TRUE : FALSE);

function startsWith(value: Value | undefined, prefixes: Value | undefined): Value {
  if (value?.is === 'either') {
    const answers = new Set(value.items.map((item) => startsWith(item, prefixes)));
    return answers.size === 1 ? [...answers][0]! : UNKNOWN;
  }
  const starts = each(prefixes).map(plain);
  if (value?.is !== 'text' || starts.length === 0 || starts.includes(undefined)) return UNKNOWN;
  const known = opening(value);
  if (starts.some((start) => known.startsWith(start!))) return TRUE;
  return plain(value) === undefined && starts.some((start) => start!.startsWith(known)) ? UNKNOWN : FALSE;
}

const PLACEHOLDER = /%(?:\(\w+\))?[\d.]*[a-z]|\{[\w:!?]*\}/g;

function format(template: Value | undefined, args: readonly Value[], call: Call): Value | undefined {
  if (template?.is !== 'text') return undefined;
  let next = 0;
  const fill = (placeholder: string): Value => {
    const name = /^(?:\{|%\()(\w+)/.exec(placeholder)?.[1];
    const value = name === undefined ? args[next++] : (args[Number(name)] ?? call.option(name));
    return value ?? { ...UNKNOWN, name: name ?? '' };
  };
  const parts = template.pieces.flatMap((piece): Value[] => {
    if (isThing(piece)) return [piece];
    const fillings = Array.from(piece.text.matchAll(PLACEHOLDER), ([found]) => fill(found));
    return piece.text
      .split(PLACEHOLDER)
      .flatMap((literal, index) => [
        { is: 'text', pieces: [{ ...piece, text: literal }] },
        ...fillings.slice(index, index + 1),
      ]);
  });
  return concatenate(parts);
}

/** As a browser resolves a link, except that a base which is not known may hold a prefix. */
function resolve(base: Value, reference: Value): Value {
  const one = (from: Value, to: Value): Value => {
    if (isAbsolute(to)) return to;
    const origin = from.is === 'text' && /^[a-z]+:\/\/[^/]+/.exec(opening(from))?.[0];
    return concatenate([
      origin && to.is === 'text' && opening(to).startsWith('/') ? text(origin) : from,
      text('/'),
      to,
    ]);
  };
  return either(alternatives(base).flatMap((from) => alternatives(reference).map((to) => one(from, to))));
}

/** A pattern is taken to tidy the text, and a placeholder that is filled stays one. */
function replace(value: Value, sought: Value | undefined, by: Value | undefined): Value {
  const [old, fresh] = [plain(sought), plain(by)];
  if (!old || fresh === undefined || !/^\w+:\/\/|^\/[\w-]+$/.test(old)) return value;
  const inPiece = (piece: Piece): Piece =>
    isThing(piece) ? piece : { ...piece, text: piece.text.replace(old, () => fresh) };
  return either(
    alternatives(value).map((one) => (one.is === 'text' ? { ...one, pieces: one.pieces.map(inPiece) } : one)),
  );
}

const joinWith = (separator: Value, items: readonly Value[]): Value =>
  concatenate(items.flatMap((item, index) => (index > 0 ? [separator, item] : item)));

/** They leave the segments of a path as they are, or fill a placeholder that stays one here. */
const KEEPING =
  /^(?:(?:to_?)?string|as_str|to_owned|into|trim\w*|[lr]?strip|remove(?:pre|suf)fix|replace(?:all)?|build|touri\w*|buildandexpand|encode|queryparam|normalize)$/i;
const CONVERTING =
  /^(?:str|String|URL|Uri|URI|create|from(?:Uri|UriString|HttpUrl|Path)?|[pP]arse|encodeURI|Trim\w*|Replace(?:All)?|valueOf)$/;
const isTextual = (value: Value | undefined): boolean => alternatives(value).some(({ is }) => is === 'text');

/** The value of a call or an operator; undefined if it is no operation on strings. */
export function operate(call: Call): Value | undefined {
  const { name } = call;
  if (name === '!') return truth(isTrue(call.arg(0)!) === undefined ? undefined : !isTrue(call.arg(0)!));
  if (/^[=!]==?$/.test(name)) {
    const [a, b] = call.args.map((value) => (value.is === 'nothing' ? '\0' : plain(value)));
    if ((a ?? b) === '\0' && call.args.some((value) => isTrue(value))) return truth(name.startsWith('!'));
    return truth(a === undefined || b === undefined ? undefined : (a === b) === name.startsWith('='));
  }
  if (name === '%') {
    const values = call.arg(1)!;
    return format(call.arg(0), values.is === 'list' ? values.items : [values], call) ?? UNKNOWN;
  }
  if (/^(?:format|formatted|Format|Sprintf)$/.test(name))
    return format(call.receiver, call.args, call) ?? format(call.arg(0), call.args.slice(1), call);
  if (/^starts_?with$/i.test(name)) return startsWith(call.receiver, call.arg(0));
  if (name === 'HasPrefix') return startsWith(call.arg(0), call.arg(1));
  if (/^(?:test|includes|match)$/.test(name)) {
    const [subject, pattern] = name === 'test' ? [call.arg(0), call.receiver] : [call.receiver, call.arg(0)];
    const asksForScheme = /http|:\\?\/\\?\//.test(plain(pattern) ?? '');
    return asksForScheme && subject?.is === 'text' && opening(subject) !== '' ? truth(isAbsolute(subject)) : undefined;
  }
  if (name === 'urljoin' && call.arg(1)) return resolve(call.arg(0)!, call.arg(1)!);
  if (/^(?:URL|Uri)$/.test(name) && isTextual(call.arg(name === 'URL' ? 0 : 1)) && call.arg(1))
    return name === 'URL' ? resolve(call.arg(1)!, call.arg(0)!) : resolve(call.arg(0)!, call.arg(1)!);
  if (/^(?:join|Join|JoinPath|joinURL|urlJoin)$/.test(name)) {
    const { receiver, args } = call;
    const list = [receiver, ...args].find((value) => value?.is === 'list');
    const separator = [receiver, ...args].find((value) => value?.is === 'text');
    if (list?.is === 'list') return separator && joinWith(separator, list.items);
    return args.some(isTextual) && args.length > 1 ? joinWith(text('/'), args) : undefined;
  }
  if (/^to_?(?:upper|lower)|^(?:upper|lower)$/i.test(name) && isTextual(call.receiver)) return call.receiver;
  if (/^replace(?:all)?$/i.test(name) && isTextual(call.receiver))
    return replace(call.receiver!, call.arg(0), call.arg(1));
  if (/^(?:concat|path)$/.test(name) && isTextual(call.receiver)) return concatenate([call.receiver!, ...call.args]);
  if (
    KEEPING.test(name) &&
    (isTextual(call.receiver) || (isThing(call.receiver) && call.receiver.open && !/build/.test(name)))
  )
    return call.receiver;
  const first = CONVERTING.test(name) ? call.arg(0) : undefined;
  const isClient = /client/i.test(isThing(call.receiver) ? call.receiver.name : '');
  if (!isClient && (isTextual(first) || (isThing(first) && first.open))) return first;
  const isSetting = /getenv/i.test(name) || (isThing(call.receiver) && call.receiver.name === 'environ');
  return isSetting && isTextual(call.arg(1)) ? either([{ ...UNKNOWN, name }, call.arg(1)!]) : undefined;
}
