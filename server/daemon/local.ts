// The same service without a daemon: the project lives in the client's own process.
import { Duplex, PassThrough } from 'node:stream';
import { openProject } from '../indexing/open.ts';
import { answer } from '../requests/index.ts';
import type { Client, ClientOptions } from './client.ts';

export async function localClient({ root, onProgress }: ClientOptions): Promise<Client> {
  const project = await openProject(root);
  const closing = new AbortController();
  if (onProgress) project.onProgress(onProgress);
  return {
    request: (name, params, signal = closing.signal) =>
      answer({ project, graph: () => project.current(signal), signal }, name, params) as Promise<never>,
    close() {
      closing.abort();
      return project.close();
    },
  };
}

export async function localLsp(root: string): Promise<Duplex> {
  const { serveLsp } = await import('../lsp/session.ts');
  const project = await openProject(root, { watch: true });
  const [up, down] = [new PassThrough(), new PassThrough()];
  const [near, far] = [Duplex.from({ readable: down, writable: up }), Duplex.from({ readable: up, writable: down })];
  // Destroying one end aborts the other.
  for (const end of [near, far]) end.on('error', () => {});
  void serveLsp(far, project).then(() => project.close());
  return near;
}
