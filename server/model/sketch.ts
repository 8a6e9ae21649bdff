// The values of a file, as far as they may be URLs, routers or what carries those. Placeholders say what type a value
// has; a sketch says how it is put together. Locals are already replaced, and any other name is left to its site's edge.

/** An index into a sketch's terms. 0 is "nothing known". */
export type TermId = number;

export type Term =
  | { op: 'unknown' | 'nothing' | 'self' }
  | { op: 'text'; text: string }
  /** `join` is `+` or a template. `either` is any of its parts, and `default` the first that is set. */
  | { op: 'join' | 'list' | 'either' | 'default'; parts: TermId[] }
  /** A condition, and the values if it holds and if not. */
  | { op: 'choice'; parts: [TermId, TermId, TermId] }
  /** A member of `of`, if that is given. */
  | { op: 'name'; name: string; at: number; of?: TermId }
  | { op: 'parameter'; name: string; of: TermId; index: number; fallback: TermId }
  /** The variable of a loop over `of`. */
  | { op: 'item'; name: string; of: TermId }
  /** The key of a spread is ''. `of` names its type, if it has one. */
  | { op: 'record'; keys: string[]; parts: TermId[]; of: TermId }
  | FunctionTerm
  | CallTerm;

export interface FunctionTerm {
  op: 'function';
  at: number;
  end: number;
  result: TermId;
}

/** Also an operator, under its sign, and an annotation. */
export interface CallTerm {
  op: 'call';
  of: TermId;
  /** The arguments, and the keyword of each or ''. */
  parts: TermId[];
  keys: string[];
  /** Where the callee's name starts and ends, and then each argument. */
  spans: number[];
  /** The call that is made on its result, if it is in a chain. */
  next: TermId;
}

export interface Sketch {
  terms: Term[];
  /** The calls that may register or request something, by position. */
  calls: TermId[];
  /** By the offset of the name that is declared or assigned to. */
  values: [at: number, value: TermId][];
  /** By the offset of the name of the declaration that has them. */
  annotations: [at: number, call: TermId][];
  /** Assignments to a member, such as a client's base URL. */
  settings: [member: TermId, value: TermId][];
  /** The texts that look like the path of a URL. */
  paths: [start: number, end: number, text: TermId][];
}

/** In place of an offset among a sketch's values: what one gets who loads the file. */
export const MODULE_VALUE = -1;

/** Whether anything in it can provide or need a contract. Otherwise it only has constants for other files. */
export const isActive = ({ calls, annotations, paths, settings }: Sketch): boolean =>
  calls.length + annotations.length + paths.length + settings.length > 0;

export function moveSketch(sketch: Sketch, moved: (offset: number) => number): Sketch {
  const locate = (offset: number) => (offset < 0 ? offset : moved(offset));
  const locateEnd = (offset: number) => locate(offset - 1) + 1;
  const move = (term: Term): Term => {
    if (term.op === 'name') return { ...term, at: locate(term.at) };
    if (term.op === 'function') return { ...term, at: locate(term.at), end: locateEnd(term.end) };
    if (term.op !== 'call') return term;
    return { ...term, spans: term.spans.map((offset, index) => (index % 2 ? locateEnd : locate)(offset)) };
  };
  return {
    ...sketch,
    terms: sketch.terms.map(move),
    values: sketch.values.map(([at, value]) => [locate(at), value]),
    annotations: sketch.annotations.map(([at, call]) => [locate(at), call]),
    paths: sketch.paths.map(([start, end, text]) => [locate(start), locateEnd(end), text]),
  };
}
