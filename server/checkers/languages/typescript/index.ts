// TypeScript and checked JavaScript are judged by knockon's own copy of the native compiler.
import type { Entry } from '../../../graph/entry.ts';
import type { Graph } from '../../../graph/graph.ts';
import type { SourceFile } from '../../../graph/source-file.ts';
import { baseOf } from '../../../model/paths.ts';
import type { Checker } from '../../checker.ts';
import { isJavaScript, isScript, pragmaOf } from './files.ts';
import { CompilerSession } from './session.ts';

const isSetting = (path: string): boolean => path.endsWith('.json') && !/^(package|lerna)\.json$/.test(baseOf(path));

const hasCheckJs = ({ path, configText }: Entry) => isSetting(path) && configText?.includes('"checkJs"');

const mentionsCheckJs = (graph: Graph): boolean => graph.entries.pathsWhere(hasCheckJs).length > 0;

function mayCheck(file: SourceFile, graph: Graph): boolean {
  if (!isScript(file.path)) return false;
  return !isJavaScript(file.path) || (pragmaOf(file) ?? mentionsCheckJs(graph));
}

export const typescript: Checker = {
  language: 'typescript',
  mayCheck,
  isSetting,
  start: (root) => new CompilerSession(root),
};
