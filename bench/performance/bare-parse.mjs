// The floor: prints the CPU seconds that tree-sitter needs to parse the files named on standard input.
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { setImmediate as turn } from 'node:timers/promises';

const require = createRequire(import.meta.url);
const Parser = require('node-tree-sitter');
const { typescript, tsx } = require('tree-sitter-typescript');
const c = require('tree-sitter-c');
const cpp = require('tree-sitter-cpp');
const files = fs.readFileSync(0, 'utf8').split('\n');
const GRAMMARS = {
  '.ts': typescript,
  '.tsx': tsx,
  '.go': require('tree-sitter-go'),
  '.c': c,
  '.h': files.some((file) => file.endsWith('.cc')) ? cpp : c,
  '.cc': cpp,
  '.py': require('tree-sitter-python'),
  '.cs': (await import('tree-sitter-c-sharp/bindings/node/index.js')).default,
  '.rs': require('tree-sitter-rust'),
  '.php': require('tree-sitter-php').php,
  '.java': require('tree-sitter-java'),
  '.kt': require('@tree-sitter-grammars/tree-sitter-kotlin'),
  '.lua': (await import('@tree-sitter-grammars/tree-sitter-lua/bindings/node/index.js')).default,
  '.swift': createRequire(new URL('../../grammars/', import.meta.url))(
    `tree-sitter-swift/prebuilds/${process.platform}-${process.arch}/tree-sitter-swift.node`,
  ),
  '.rb': require('tree-sitter-ruby'),
};

const parser = new Parser();
for (const grammar of Object.values(GRAMMARS)) parser.setLanguage(grammar);
const before = process.cpuUsage();
for (const file of files) {
  parser.setLanguage(GRAMMARS[path.extname(file)]).parse(fs.readFileSync(file, 'utf8'));
  // Trees are freed by finalizers, which need a turn of the event loop.
  await turn();
}
const { user, system } = process.cpuUsage(before);
console.log((user + system) / 1e6);
