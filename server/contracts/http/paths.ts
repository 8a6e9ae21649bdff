// The paths of routes and requests as lists of segments, whichever way a framework writes their parameters.
import { isThing, type Piece, type Value } from '../../frameworks/kit/values.ts';
import { unique } from '../../model/collections.ts';

/** Within a segment: a parameter, or a part that is not known. */
export const HOLE = '\0';
/** A whole segment: any number of segments. */
export const REST = '\u0001';
/** A whole segment: a parameter that takes only digits. */
export const NUMBER = `${HOLE}#`;
/** Within a segment: a parameter whose value has slashes in it, where a request gives it as one unknown. */
export const SPAN = `\u0003${HOLE}`;
/** Shown for what is not known. */
export const ELLIPSIS = '…';

/** In the path of a route: where its version goes. The version follows, up to the next slash. */
export const VERSION_MARK = '\u0002';

const MAX_SEGMENTS = 40;
const MAX_OPTIONAL = 3;

/** Puts a hole in place of each outermost pair of brackets. They may hold a pattern, which may hold slashes. */
function withoutBrackets(path: string, replace: (inner: string, opening: string) => string): string {
  const CLOSING: Record<string, string> = { '{': '}', '[': ']', '<': '>', '(': ')' };
  let result = '';
  for (let at = 0; at < path.length; at++) {
    const opening = path[at]!;
    if (opening === '\\') result += /\w/.test(path[++at] ?? '') ? HOLE : (path[at] ?? '');
    else if (!Object.hasOwn(CLOSING, opening)) result += opening;
    else {
      const start = at;
      for (let depth = 1; depth > 0 && ++at < path.length;)
        depth += +(path[at] === opening) - +(path[at] === CLOSING[opening]);
      result += replace(path.slice(start + 1, at), opening);
    }
  }
  return result;
}

function parameter(inner: string, opening: string): string {
  if (inner === '$') return '';
  const isRest = /^\[?\.\.\.|\.\.\.$|^\*|^path:|:path$|\.[*+]$/.test(inner);
  const isOptional = opening === '[' ? inner.startsWith('[') : opening === '{' && /^\/|^[^:]*=|\?$/.test(inner);
  return (
    (inner.startsWith('/') ? '/' : '') +
    (isRest ? REST : /^int:|:(?:int|long)\b|(?:\\d|\[0-9\])[+*]$/.test(inner) ? NUMBER : HOLE) +
    (isOptional ? '?' : '')
  );
}

/** After a parameter, as in `{id}:cancel`, a colon is itself. */
const COLON_OR_STAR = new RegExp(`(?<![\\w${HOLE}]):\\w+|\\*`, 'g');

function segmentOf(written: string): string {
  if (written.includes(REST) || written.includes(ELLIPSIS) || /^\*|^:\w+[*+]$|^\.[*+]$/.test(written)) return REST;
  if (written === NUMBER) return NUMBER;
  return written
    .replaceAll(NUMBER, HOLE)
    .replaceAll(COLON_OR_STAR, HOLE)
    .replaceAll(new RegExp(`${HOLE}[${HOLE}+]*`, 'g'), HOLE);
}

/** A parameter with a path of its own, as in `{name=shelves/*}`. */
const TEMPLATE = /\{[\w.]+=([^{}]*)\}/g;

/** One for each choice of the parameters that may be left out. Last come those with a `SPAN`. */
export function shapesOfRoute(path: string): string[][] {
  const fill = (replace: (inner: string) => string) =>
    path.replaceAll(TEMPLATE, (whole, inner: string) => (/[*/]/.test(inner) ? replace(inner) : whole));
  const spelled = (inner: string) => inner.replaceAll(/\*\*?/g, (stars) => (stars === '*' ? HOLE : REST));
  const forms = [fill(spelled), fill((inner) => (inner.includes('/') ? SPAN : spelled(inner)))];
  return unique(forms).flatMap(shapesOf);
}

function shapesOf(path: string): string[][] {
  const bare = withoutBrackets(path, parameter)
    .replaceAll(/\/\?(?=\$?$)|\^|\$(?=\/|$)/g, '')
    .replace(`${REST}:`, `${REST}/${HOLE}:`);
  let shapes: string[][] = [[]];
  for (const written of bare.split('/').filter(Boolean).slice(0, MAX_SEGMENTS)) {
    const isOptional = written.endsWith('?') && shapes.length < 2 ** MAX_OPTIONAL;
    const segment = segmentOf(written.replace(/\?$/, ''));
    shapes = [...shapes.map((shape) => [...shape, segment]), ...(isOptional ? shapes : [])];
  }
  return shapes;
}

const piecesOf = (value: Value): readonly Piece[] =>
  value.is === 'text' ? value.pieces : isThing(value) ? [value] : [];

/** A route's path as it is shown. */
export const spell = (value: Value): string =>
  piecesOf(value)
    .map((piece) => (isThing(piece) ? ELLIPSIS : piece.text))
    .join('');

export interface Address {
  /** '' for a relative URL, and undefined where the base is not known. */
  host: string | undefined;
  segments: string[];
  /** As it is shown, as in `/parcels/{id}`. */
  label: string;
  endsInSlash: boolean;
  /** Whether an unknown in it is named as a word of a path would be, and not as an id. */
  isWordy?: boolean;
}

/** An unknown that goes by such a name may hold slashes, */
const WIDE = /url|uri|path|endpoint|route|prefix|suffix|href/i;
/** and one of these holds a query. */
const QUERY = /query|params|search|^qs|stringify|encode$|filter/i;

const namesOf = (thing: Value | undefined): string => (isThing(thing) ? `${namesOf(thing.on)}.${thing.name}` : '');

/** The URL with a mark for each unknown, and as it is shown. */
function write(url: Value): [written: string, label: string] {
  const pieces = piecesOf(url).filter((piece) => isThing(piece) || piece.text !== '');
  let [written, label] = ['', ''];
  for (const [index, piece] of pieces.entries()) {
    if (!isThing(piece)) {
      [written, label] = [written + piece.text, label + piece.text];
      continue;
    }
    const isLast = index > 0 && index === pieces.length - 1;
    const isGlued = isLast && (/\w$/.test(written) || written.endsWith(HOLE));
    if (isGlued ? QUERY.test(namesOf(piece)) : isLast && /^(?:query|qs|search)/i.test(piece.name)) break;
    const isWide =
      (WIDE.test(piece.name) && !/encode|escape|quote/i.test(piece.name)) || (isGlued && !written.endsWith(HOLE));
    written += isWide ? REST : HOLE;
    label += `{${(!piece.call && piece.name.replace(/\W/g, '')) || ELLIPSIS}}`;
  }
  return [written, label];
}

const UNKNOWNS = `[${HOLE}${REST}]`;
const URL_PARTS = new RegExp(`^((?:(?:[a-z]|${UNKNOWNS})+:)?//)?([^/?#]*)([^?#]*)`);
/** `${base}users` goes on in the base's last segment. */
const GLUED = new RegExp(`^${UNKNOWNS}+([^:]*)$`);

export const hasHole = (segment: string): boolean => segment.includes(HOLE) || segment.includes(REST);

/** Whether any of a segment is known. */
export const isLiteral = (segment: string): boolean => segment.replaceAll(HOLE, '').replaceAll(REST, '') !== '';

export function addressOf(url: Value): Address {
  const [written, label] = write(url);
  // An empty base and a path may leave two slashes, with no host after them.
  const [, scheme, authority = '', rest = ''] = URL_PARTS.exec(written.replace(/^\/+(?=\/[^./:]*(?:\/|$))/, ''))!;
  const isUnknown = hasHole(scheme ? authority.replace(/:.*/, '') : authority.slice(0, 1));
  const host = isUnknown ? undefined : scheme ? authority.replace(/:[^\]]*$/, '').toLowerCase() : '';
  const glued = isUnknown && !scheme ? GLUED.exec(authority)?.[1] : undefined;
  // `${base}${path}` and `http://localhost:${port}${path}`
  const isBare = rest === '' && !glued && (scheme ? authority.endsWith(REST) : isUnknown || authority === '');
  const path = isBare ? REST : scheme || isUnknown ? `${glued ?? ''}/${rest}` : authority + rest;
  const segments = path
    .replaceAll(/\{\w*\}|(?<=\/):\w+|%[sdv](?![\dA-F])/g, HOLE)
    .split('/')
    .filter((segment) => segment !== '' && segment !== '.')
    .slice(0, MAX_SEGMENTS);
  const tidy = label.replace(/[?#].*/s, '').replaceAll(/(?<!:)\/{2,}/g, '/');
  return {
    host,
    segments,
    label: tidy || ELLIPSIS,
    endsInSlash: tidy.endsWith('/'),
    isWordy: /\{\w*(?:type|kind|action|resource|entity|mode|section)\}/i.test(tidy),
  };
}
