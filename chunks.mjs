// Splits the bundle into chunks, so that a process reads only the code that it uses: Node scans all of a file that it
// loads. esbuild splits only ES modules, and Node's loader of those is slow to start, so each is rewritten as CommonJS.
//
// A chunk is loaded at an `import()`, or when a property of a `lazy` is first read. That is the one export of a file
// named lazy.ts: an object of the names that the file imports, one to a line.
import fs from 'node:fs';

const NOW = 'KNOCKON_NOW';

export const lazyFiles = {
  name: 'load what lazy.ts exports on first use',
  setup({ onLoad }) {
    onLoad({ filter: /[\\/]lazy\.ts$/ }, ({ path }) => {
      const getters = Array.from(
        fs.readFileSync(path, 'utf8').matchAll(/^import \{ (\w+) \} from ('.+');/gm),
        ([, name, from]) => `get ${name}() { return (loaded.${name} ??= ${NOW}(import(${from})).${name}); }`,
      );
      return { contents: `const loaded = {}; export const lazy = { ${getters.join(', ')} };` };
    });
  },
};

const IMPORT = /\bimport\s*(?:(\w+)\s*,?\s*)?(?:\*\s*as\s+(\w+)\s*|\{([\w\s,$]*)\}\s*)?(?:from\s*)?"([^"]+)";/g;
const CALL = new RegExp(String.raw`(${NOW}\(\s*)?\bimport\(\s*"([^"]+)"\s*\)`, 'g');
const EXPORTS = /\bexport\s*\{([\w\s,$]*)\};\s*$/;

/** An import becomes a constant, since reading it through a getter at each use would slow every call. */
export function asCommonJs(code, { imports }) {
  const imported = new Set(imports.map((each) => each.path.replace(/^dist\//, './')));
  return code
    .replace(IMPORT, (statement, whole, namespace, names, from) => {
      if (!imported.has(from)) return statement;
      const targets = [whole, namespace, names && `{${names.replaceAll(/\s+as\s+/g, ':')}}`].filter(Boolean);
      return targets.map((target) => `const ${target}=require("${from}");`).join('') || `require("${from}");`;
    })
    .replace(CALL, (call, now, from) => {
      if (!imported.has(from)) return call;
      return now ? `(require("${from}")` : `Promise.resolve().then(()=>require("${from}"))`;
    })
    .replace(
      EXPORTS,
      (_, names) => `module.exports={__esModule:true,${names.replaceAll(/([\w$]+)\s+as\s+([\w$]+)/g, '$2:$1')}};\n`,
    );
}
