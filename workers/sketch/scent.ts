// Picks the calls that a sketch keeps, by their look alone. A call that is passed over is not taken for harmless:
// where it leads to a wrapper of a client, it is a possible request.
import { anyOf, FRAMEWORKS, known } from '../../server/frameworks/kit/known.ts';
import { verbOf } from '../../server/frameworks/kit/routes.ts';
import type { Node } from '../syntax/tree.ts';
import { Shape, type Reading } from './syntax.ts';

export enum Scent {
  None,
  /** Counts only in a file that has a strong one. */
  Faint,
  Strong,
}

/** The start of a string: a path, perhaps after a verb, an origin or a placeholder. */
const PATH =
  /^[^"'`]{0,3}["'`](?:(?:[A-Z]{3,7} +)?\/(?![/*\s.])|https?:\/\/|(?:api|v\d)\/|(?:\$?\{[^}]{0,80}\}|%[sv])\/)/;
const STRONG_NAME = /(?:url|uri|endpoint|route|router|mux|blueprint)s?$/i;
const FAINT_NAME = /(?:path|prefix|host|base|app|api|group|server|options|opts|config|req|request|resource|args)s?$/i;
const SENDING = /^(?:get|post|put|patch|del|delete|request)$/i;
/** What a function or a value that gives a URL is called. */
const URL_MAKER = /^routes?$|(?:^|_)(?:url|uri|endpoint)|Url|URL|Uri(?![a-z])|Endpoint/;
const ROUTER_NAME = /rout|mux|server|group|^[a-z]\d?$/i;

const isFrameworks = known('urlHelpers', 'sketched');
const isNamedSo = known('clientNames', 'routers');
const isClientOrRouter = (name: string): boolean => ROUTER_NAME.test(name) || isNamedSo(name);
/** Names that are everyday words too. */
const isCommon = known(
  'anyVerb',
  'verbFirst',
  'pathFirst',
  'builders',
  'targets',
  'middleware',
  'nests',
  'prefixes',
  'groups',
  'mounts',
);
const isSending = anyOf(FRAMEWORKS.flatMap(({ client }) => Object.keys(client?.calls ?? {})));
const MAX_DEPTH = 3;
const MAX_CHAIN = 12;

export const makesUrl = (name: string): boolean => URL_MAKER.test(name);

export function isPathLike({ tree }: Reading, node: Node): boolean {
  const start = tree.slice(tree.start(node), Math.min(tree.end(node), tree.start(node) + 100));
  return start.includes('/') && PATH.test(start);
}

const byName = new Map<string, Scent>();
const MAX_NAMES = 50_000;

function scentOfName(name: string): Scent {
  let scent = byName.get(name);
  if (scent === undefined) {
    if (byName.size > MAX_NAMES) byName.clear();
    scent = STRONG_NAME.test(name) ? Scent.Strong : FAINT_NAME.test(name) ? Scent.Faint : Scent.None;
    // A slice would keep its whole file alive.
    byName.set(Buffer.from(name).toString(), scent);
  }
  return scent;
}

function scentOf(r: Reading, wrapped: Node, depth: number): Scent {
  const node = r.unwrap(wrapped);
  const shape = r.shape(node);
  if (shape === Shape.String && isPathLike(r, node)) return Scent.Strong;
  if (shape === Shape.Name) return scentOfName(r.tree.text(node));
  if (shape === Shape.Other || shape === Shape.Function || depth === MAX_DEPTH) return Scent.None;
  let scent = Scent.None;
  for (let child = r.tree.firstNamed(node); child && scent < Scent.Strong; child = r.tree.nextNamed(child)) {
    const isList = /argument|substitution|^interpolation$/.test(r.tree.type(child)) && r.shape(child) === Shape.Other;
    for (const each of isList ? r.tree.children(child) : [child]) scent = Math.max(scent, scentOf(r, each, depth + 1));
  }
  return scent;
}

/** What a short chain of calls is made on. */
function rootOf(r: Reading, call: Node): Node {
  let root = r.receiver(call);
  for (let steps = 0; steps < MAX_CHAIN && r.shape(root) === Shape.Call; steps++) root = r.receiver(root);
  return root;
}

export function scentOfCall(r: Reading, call: Node): Scent {
  if (r.syntax.routers?.includes(r.nameOf(rootOf(r, call)))) return Scent.Strong;
  const name = r.nameOf(call);
  const args = r
    .arguments(call)
    .map((each) => (r.shape(each) === Shape.Pair && r.sides(each)[0] === 0 ? r.last(each) : each));
  const scent = args.reduce((most, each) => Math.max(most, scentOf(r, each, 0)), Scent.None);
  if (scent === Scent.Strong || isFrameworks(name)) return Scent.Strong;
  if (args.length === 0) return Scent.None;
  if (scent === Scent.Faint && SENDING.test(name) && /path/i.test(r.nameOf(args[0]!))) return Scent.Strong;
  const receiver = r.receiver(call);
  const first = r.unwrap(args[0]!);
  const hasText = r.shape(first) === Shape.String;
  if (verbOf(name) === undefined && !isCommon(name) && !isSending(name))
    return hasText && /api|client|http/i.test(r.nameOf(receiver) || name) ? Scent.Strong : scent;
  const isWordy = hasText && /^\w?["'`][^"'`\s]*\//.test(r.tree.text(first));
  const owner = r.nameOf(receiver);
  if (isWordy || (!/^\w{1,2}$/.test(owner) && isClientOrRouter(owner)) || (hasText && !receiver && args.length > 1))
    return Scent.Strong;
  return isClientOrRouter(owner) || !receiver || r.shape(receiver) === Shape.Call || args.length > 1
    ? Scent.Faint
    : scent;
}

/** What a function that passes a URL on to a client may be called. */
const RELAYING = /request|fetch|send|http|api|rout|mount|register|^(?:call|do|exec\w*|load|query)$/i;
const tellingNames = new Map<string, boolean>();

/** Whether a call makes its file worth a sketch, though that has no path. Most are ruled out by their names. */
export function isTelling(r: Reading, call: Node): boolean {
  const name = r.nameOf(call);
  let may = tellingNames.get(name);
  if (may === undefined) {
    may =
      !!verbOf(name) ||
      [isFrameworks, isCommon, isSending].some((has) => has(name)) ||
      SENDING.test(name) ||
      RELAYING.test(name);
    if (tellingNames.size > MAX_NAMES) tellingNames.clear();
    tellingNames.set(Buffer.from(name).toString(), may);
  }
  may ||= r.syntax.routers?.includes(r.nameOf(r.receiver(call))) ?? false;
  return may && scentOfCall(r, call) === Scent.Strong;
}
