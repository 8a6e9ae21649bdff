// Needs the .NET SDK on the PATH. The oracle is compiled by, and against, the Roslyn that comes with it.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { oracleFile, run } from './run.mjs';

const env = { DOTNET_CLI_TELEMETRY_OPTOUT: '1', DOTNET_NOLOGO: '1', DOTNET_SYSTEM_GLOBALIZATION_INVARIANT: '1' };
const dotnet = (...args) => execFileSync('dotnet', args, { encoding: 'utf8', env: { ...process.env, ...env } });

export default function roslyn(corpus, root) {
  const [, version, sdks] = /(\S+) \[(.+)\]\s*$/.exec(dotnet('--list-sdks'));
  const compiler = path.join(sdks, version, 'Roslyn/bincore');
  const packs = path.join(sdks, '../packs/Microsoft.NETCore.App.Ref');
  const refs = path.join(packs, fs.readdirSync(packs).at(-1), 'ref');
  const framework = path.join(refs, fs.readdirSync(refs).at(-1));
  const libraries = ['Microsoft.CodeAnalysis.dll', 'Microsoft.CodeAnalysis.CSharp.dll'];

  const dir = fs.mkdtempSync(path.join(os.tmpdir(), 'roslyn-'));
  try {
    for (const name of libraries) fs.copyFileSync(path.join(compiler, name), path.join(dir, name));
    fs.copyFileSync(path.join(compiler, 'csc.runtimeconfig.json'), path.join(dir, 'oracle.runtimeconfig.json'));
    const references = [framework, dir].flatMap((from) =>
      fs.readdirSync(from).flatMap((name) => (name.endsWith('.dll') ? `-r:${path.join(from, name)}` : [])),
    );
    const program = path.join(dir, 'oracle.dll');
    dotnet(path.join(compiler, 'csc.dll'), '-nologo', `-out:${program}`, ...references, oracleFile('Roslyn.cs'));
    return run('dotnet', [program, root, framework], { env });
  } finally {
    fs.rmSync(dir, { recursive: true });
  }
}
