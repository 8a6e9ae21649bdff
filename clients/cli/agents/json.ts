// Adds a setting to a JSON file and takes it out again, leaving every other byte as it is. The parser's own `modify` lays
// out the neighbours of an edit anew, and drops the comments beside what it removes.
import {
  createScanner,
  findNodeAtLocation,
  parseTree,
  printParseErrorCode,
  stripComments,
  type Node,
  type ParseError,
} from 'jsonc-parser';
import { UserError } from '../../../server/model/errors.ts';
import type { Setting } from './hosts.ts';

const endOf = (node: Node): number => node.offset + node.length;

function treeOf(text: string): Node {
  const errors: ParseError[] = [];
  const tree = parseTree(text, errors, { allowTrailingComma: true });
  if (errors[0]) {
    const line = text.slice(0, errors[0].offset).split('\n').length;
    throw new UserError(`line ${line} is not JSON (${printParseErrorCode(errors[0].error)})`);
  }
  if (tree?.type !== 'object') throw new UserError('it is not a JSON object');
  return tree;
}

/** The value of a setting, or for a hook the object that has its command. */
function find(tree: Node, { keys, command }: Setting): Node | undefined {
  const found = findNodeAtLocation(tree, keys);
  if (command === undefined) return found;
  return found?.children
    ?.flatMap((item) => findNodeAtLocation(item, ['hooks'])?.children ?? item)
    .find((item) => String(findNodeAtLocation(item, ['command'])?.value).startsWith(command));
}

/** Makes a value the last of an array, or with a key of an object. */
function append(text: string, container: Node, key: string | undefined, value: unknown): string {
  const eol = text.includes('\r\n') ? '\r\n' : '\n';
  const unit = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
  const outer = /^[ \t]*/.exec(text.slice(text.lastIndexOf('\n', container.offset) + 1))![0];
  const item = `\n${key === undefined ? '' : `"${key}": `}${JSON.stringify(value, undefined, unit)}`;
  const lines = item.replaceAll('\n', eol + outer + unit);
  const last = container.children!.at(-1);
  const at = last ? endOf(last) : container.offset + 1;
  const closing = !last && container.length === 2 ? eol + outer : '';
  return text.slice(0, at) + (last ? ',' : '') + lines + closing + text.slice(at);
}

export function addJson(given: string, setting: Setting): string {
  let text = given.trim() === '' ? '{}\n' : given;
  if (find(treeOf(text), setting)) return given;
  if (setting.isVersioned && !findNodeAtLocation(treeOf(text), ['version']))
    text = append(text, treeOf(text), 'version', 1);
  const { keys, command } = setting;
  let container = treeOf(text);
  for (const [depth, key] of keys.entries()) {
    const inner = findNodeAtLocation(container, [key]);
    if (!inner) {
      const value = command === undefined ? setting.value : [setting.value];
      const nested = keys.slice(depth + 1).reduceRight<object>((inside, name) => ({ [name]: inside }), value);
      return append(text, container, key, nested);
    }
    const type = depth === keys.length - 1 ? 'array' : 'object';
    if (inner.type !== type) throw new UserError(`"${keys.slice(0, depth + 1).join('.')}" is not an ${type}`);
    container = inner;
  }
  return append(text, container, undefined, setting.value);
}

/** Takes an item or a property out, with one of the commas beside it. */
function cut(text: string, item: Node): string {
  const siblings = item.parent!.children!;
  const scanner = createScanner(text, true);
  scanner.setPosition(endOf(siblings[siblings.indexOf(item) - 1] ?? item));
  scanner.scan();
  const comma = scanner.getTokenOffset();
  const bare = text[comma] === ',' ? `${text.slice(0, comma)}\0${text.slice(comma + 1)}` : text;
  // A line break that ends a comment has to stay.
  const before = bare.slice(0, item.offset).replace(/(?<!\/\/.*)\s+$/, '');
  return (before + bare.slice(endOf(item))).replace('\0', '');
}

/** Also takes out whatever held nothing else. Returns '' if that is the whole file. */
export function removeJson(text: string, setting: Setting): string {
  let item = text.trim() === '' ? undefined : find(treeOf(text), setting);
  if (!item) return text;
  const isAlone = (node: Node): boolean => {
    const container = node.parent!;
    const others = container.children!.filter((child) => child !== node);
    const keyOf = (child: Node) => child.children?.[0]?.value;
    const isOurs = (child: Node) => keyOf(child) === 'matcher' || (setting.isVersioned && keyOf(child) === 'version');
    const source = text.slice(container.offset, endOf(container));
    return others.every(isOurs) && stripComments(source) === source;
  };
  while (item.parent && (item.parent.type === 'property' || isAlone(item))) item = item.parent;
  if (item.parent) return cut(text, item);
  const around = text.slice(0, item.offset) + text.slice(endOf(item));
  return around.trim() === '' ? '' : `${text.slice(0, item.offset)}{}${text.slice(endOf(item))}`;
}
