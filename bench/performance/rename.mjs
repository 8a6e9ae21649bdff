// Renames an export with 100 consumer files in an unsaved buffer, and waits for all their diagnostics.
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { commitAll } from './corpora.mjs';
import { knockonServer, startEditor } from './editor.mjs';
import { BIN, elapsed, quantile, timed } from './measure.mjs';

const CONSUMERS = 100;
const ROUNDS = 7;
const API = 'renamed/api.ts';

const api = (name) => `export function ${name}(id: string) {\n  return { id };\n}\n`;

function consumer(index) {
  const uses = Array.from(
    { length: 40 },
    (_, n) => `export function step${n}(id: string) {\n  return id.trim().length + ${n};\n}\n`,
  );
  return `import { loadUser } from './api';\nexport const user${index} = loadUser('${index}').id;\n${uses.join('')}`;
}

/** Adds the files to a corpus, so that the rename happens in a repository of real size. */
export async function measureRename({ root }, env) {
  fs.mkdirSync(path.join(root, 'renamed'));
  fs.writeFileSync(path.join(root, API), api('loadUser'));
  for (let index = 0; index < CONSUMERS; index++)
    fs.writeFileSync(path.join(root, `renamed/use${index}.ts`), consumer(index));
  commitAll(root);

  const editor = await startEditor(root, knockonServer(env));
  const broken = new Set();
  editor.client.onNotification('textDocument/publishDiagnostics', ({ uri, diagnostics }) => {
    if (diagnostics.length === 0) broken.delete(uri);
    else if (uri.includes('/renamed/use')) broken.add(uri);
  });
  let version = 1;
  async function renameTo(name, expected) {
    const textDocument = { uri: editor.uri(API), version: ++version };
    editor.client.notify('textDocument/didChange', { textDocument, contentChanges: [{ text: api(name) }] });
    for (const deadline = Date.now() + 60_000; broken.size !== expected; await sleep(2)) {
      if (Date.now() > deadline) throw new Error(`${broken.size} files have diagnostics, not ${expected}`);
    }
  }

  try {
    editor.open(API, 'typescript');
    await editor.indexed();
    const times = [];
    for (let round = 0; round < ROUNDS; round++) {
      await sleep(500);
      times.push(await elapsed(() => renameTo(`fetchUser${round}`, CONSUMERS)));
      await renameTo('loadUser', 0);
    }
    return quantile(times, 0.5);
  } finally {
    await editor.client.close();
    timed(process.execPath, [BIN, 'daemon', 'stop'], { cwd: root, env });
  }
}
