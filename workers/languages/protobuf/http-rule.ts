// The routes of an rpc's `google.api.http` option, whether it is given as a whole or field by field.
import type { Node, Tree } from '../../syntax/tree.ts';

const OPTION = /^option\(\.?google\.api\.http\)/;
const VERBS = new Set(['get', 'put', 'post', 'delete', 'patch']);

/** Each as `GET /path`, from the statement that starts at `first` and ends at the offset `end`. */
export function httpBindings(tree: Tree, first: Node, end: number): string[] {
  let head = '';
  const fields: [name: string, value: string][] = [];
  for (let node = first; node && tree.start(node) < end; node = tree.next(node)) {
    const text = tree.text(node);
    if (!head.endsWith(')')) head += text;
    else if (tree.type(node) !== 'string') {
      if (tree.type(node) !== 'mark') fields.push([text, '']);
    } else if (fields.length > 0) fields.at(-1)![1] += text.slice(1, -1);
  }
  if (!OPTION.test(head)) return [];
  return fields.flatMap(([name, value], at) => {
    // The two fields of `custom` come in either order.
    const pair = name === 'custom' ? new Map(fields.slice(at + 1, at + 3)) : undefined;
    const [verb, path] = pair ? [pair.get('kind'), pair.get('path')] : [VERBS.has(name) ? name : '', value];
    if (!verb || !/^(\w+|\*)$/.test(verb) || !path?.startsWith('/')) return [];
    return `${verb === '*' ? 'ANY' : verb.toUpperCase()} ${path}`;
  });
}
