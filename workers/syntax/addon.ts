// The fastest back end: our own addon, which parses and copies the tree in one call. See addon/addon.c.
import { createRequire } from 'node:module';
import { BUILD_ID } from '../../server/model/version.ts';
import { internalize, shapeOf } from './flatten.ts';
import { reportsAllowed, tooTangled } from './refusals.ts';
import { Tree, type Vocabulary } from './tree.ts';

/** Seen from this file, or from the bundle. */
const ADDON = `${BUILD_ID === 'source' ? '.' : '../workers/syntax'}/addon/build/Release/knockon.node`;

const TOO_TANGLED = 1;

interface Addon {
  describe(language: unknown, types: string[], named: boolean[], fields: string[]): void;
  parse(
    language: unknown,
    shapes: Uint8Array,
    text: string,
    reports: number,
    maxDepth: number,
  ): [nodes: Int32Array, comments: Int32Array, hasError: boolean] | number;
}

/** `language` is what a grammar's native binding exports under that name. Throws if the addon was not compiled. */
export function addonParser(language: unknown): (text: string, maxDepth: number) => Tree | undefined {
  const addon = createRequire(import.meta.url)(ADDON) as Addon;
  const [types, named, fields] = [[''], [false], ['']];
  addon.describe(language, types, named, fields);
  const vocabulary: Vocabulary = { types: types.map(internalize), named, fields: fields.map(internalize) };
  const shapes = Uint8Array.from(types, (type, code) => shapeOf(type, named[code]!));
  return (text, maxDepth) => {
    const result = addon.parse(language, shapes, text, reportsAllowed(text), maxDepth);
    if (result === TOO_TANGLED) throw tooTangled();
    if (typeof result === 'number') return undefined;
    return new Tree(text, result[0], vocabulary, result[1], result[2]);
  };
}
