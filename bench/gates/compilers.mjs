// The compilers that mutations.mjs compares with. Each gives the files that it checks, their
// declarations with byte offsets, and `errors()`: `[file, message]` pairs, or undefined if a file does not parse.
import { spawn, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import readline from 'node:readline';
import { listFiles } from '../accuracy/corpus.mjs';
import { cacheDir, unpacked } from '../accuracy/packages.mjs';

const TSC = path.resolve(import.meta.dirname, '../../node_modules/.bin/tsc');
const TSC_OPTIONS = {
  strict: true,
  noEmit: true,
  target: 'esnext',
  moduleResolution: 'bundler',
  types: [],
  jsx: 'preserve',
};

const TS_KINDS = {
  FunctionDeclaration: 'function',
  ClassDeclaration: 'type',
  InterfaceDeclaration: 'type',
  TypeAliasDeclaration: 'type',
  EnumDeclaration: 'type',
  VariableDeclaration: 'variable',
  MethodDeclaration: 'method',
  PropertyDeclaration: 'field',
  GetAccessor: 'field',
  EnumMember: 'field',
  PropertySignature: 'interface member',
  MethodSignature: 'interface member',
};

/** Top-level declarations and their members. The signatures of an overloaded function are left out. */
function typescriptDeclarations(ts, file, text) {
  const source = ts.createSourceFile(file, text, ts.ScriptTarget.Latest, true);
  const bytes = (offset) => Buffer.byteLength(text.slice(0, offset));
  const declared = (siblings) =>
    siblings.flatMap((whole) => {
      const variables = whole.declarationList?.declarations;
      const node = variables?.length === 1 ? variables[0] : whole;
      const kind = TS_KINDS[ts.SyntaxKind[node.kind]];
      if (!kind || !node.name || !ts.isIdentifier(node.name)) return [];
      const name = node.name.text;
      if (siblings.some((other) => other !== whole && other.kind === whole.kind && other.name?.text === name))
        return [];
      const end = whole.end + Number(ts.isEnumMember(whole) && text[whole.end] === ',');
      const own = { file, name, kind, nameEnd: bytes(node.name.end), start: bytes(whole.getStart()), end: bytes(end) };
      return [own, ...declared(node.members ?? node.type?.members ?? [])];
    });
  return declared(source.statements);
}

function typescript(root) {
  // TypeScript 7 checks quickly, but has no parser to call.
  const ts = createRequire(import.meta.url)(unpacked('npm:typescript@5.9.3'));
  const files = listFiles(root).filter((file) => /\.tsx?$/.test(file));
  const { paths } = ts.readConfigFile(path.join(root, 'tsconfig.json'), ts.sys.readFile).config.compilerOptions;
  const project = path.join(root, '.check.json');
  fs.writeFileSync(project, JSON.stringify({ compilerOptions: { ...TSC_OPTIONS, paths }, files }));
  const read = (file) => fs.readFileSync(path.join(root, file), 'utf8');
  return {
    files,
    declarations: files.flatMap((file) => typescriptDeclarations(ts, file, read(file))),
    errors(edited) {
      if (edited && ts.createSourceFile(edited, read(edited), ts.ScriptTarget.Latest).parseDiagnostics.length > 0)
        return;
      const { stdout } = spawnSync(TSC, ['-p', project, '--pretty', 'false', '--singleThreaded'], {
        cwd: root,
        encoding: 'utf8',
      });
      return Array.from(stdout.matchAll(/^(\S.*?)\(\d+,\d+\): error (.*)/gm), ([, file, message]) => [file, message]);
    },
    close() {},
  };
}

async function go(root) {
  const env = { ...process.env, GOPROXY: 'off', CGO_ENABLED: '0', GOCACHE: path.join(cacheDir, '.go-build') };
  const program = path.join(import.meta.dirname, 'typecheck.go');
  const child = spawn('go', ['run', program, root], { env, stdio: ['pipe', 'pipe', 'inherit'] });
  const lines = readline.createInterface(child.stdout)[Symbol.asyncIterator]();
  const load = async () => {
    child.stdin.write('\n');
    return JSON.parse((await lines.next()).value);
  };
  const errors = async () => {
    const checked = await load();
    return checked.unparsable ? undefined : (checked.errors ?? []);
  };
  return { ...(await load()), errors, close: () => child.stdin.end() };
}

export const COMPILERS = { typescript, go };
