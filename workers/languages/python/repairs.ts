// Valid Python that the grammar rejects or misreads.
import { asName, rewrite, type Edit, type Repair, type Repairs } from '../../syntax/repair.ts';

const TOKEN =
  /#.*|"""(?:[^\\]|\\[^])*?(?:"""|$)|'''(?:[^\\]|\\[^])*?(?:'''|$)|"(?:[^"\\\n]|\\[^])*"?|'(?:[^'\\\n]|\\[^])*'?|[()[\]{}]|\n[ \t]*/g;

/** Indentation means nothing inside brackets, but the grammar ends a block at a line with too little of it. */
const continuationLines: Repair = (text) => {
  const edits: Edit[] = [];
  let [depth, indent, closed] = [0, '', 0];
  for (const { 0: token, index } of text.matchAll(TOKEN)) {
    if ('([{'.includes(token)) depth++;
    else if (')]}'.includes(token)) depth = Math.max(0, depth - 1);
    else if (token[0] === '\n' && depth === 0) indent = token.slice(1, 200);
    else if (token[0] === '\n' && token.length <= indent.length)
      edits.push({ start: index + 1, end: index + 1, text: indent });
    if (depth === 0) closed = edits.length;
  }
  return edits.slice(0, closed);
};

export const REPAIRS: Repairs = {
  // `type(a).b = c` would declare a type.
  always: [rewrite(/^[ \t]*(type)[([]/m, asName)],
  onError: [
    // The grammar has no defaults for type parameters. Written as bounds, they say much the same.
    rewrite(/\b(?:def|class|type) +\w+\[((?:[^[\]]|\[[^[\]]{0,200}\]){1,400})\]/, (list) => list.replaceAll('=', ':')),
    rewrite(/^[ \t]*(lazy (?:import|from)) /m, (words) => words.slice('lazy '.length)),
    continuationLines,
  ],
};
