// The same services without a daemon: the project lives in the client's own process.
import { duplexPair } from 'node:stream';
import { openProject } from '../indexing/open.ts';
import type { Link, Service } from './protocol.ts';

export async function localLink(root: string, service: Service): Promise<Link> {
  const project = await openProject(root, { watch: service !== 'requests' });
  const { serve } = await import('./services.ts');
  const [stream, far] = duplexPair();
  // The two ends close together, as those of a socket do.
  stream.once('close', () => far.destroy());
  far.once('close', () => stream.destroy());
  return { stream, finished: serve(service, far, project).then(() => project.close()) };
}
