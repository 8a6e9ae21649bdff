// The same services without a daemon: the project lives in the client's own process.
import { Duplex } from 'node:stream';
import { openProject } from '../indexing/open.ts';
import type { Link, Service } from './protocol.ts';
import { serve } from './services.ts';

/** Two ends, as of a socket: each reads what the other writes, and they close together. */
function streamPair(): [Duplex, Duplex] {
  const end = (other: () => Duplex) =>
    new Duplex({
      read() {},
      write(chunk, _encoding, done) {
        other().push(chunk);
        done();
      },
      final(done) {
        other().push(null);
        done();
      },
      destroy(_error, done) {
        other().destroy();
        done(null);
      },
    });
  const pair: [Duplex, Duplex] = [end(() => pair[1]), end(() => pair[0])];
  return pair;
}

export async function localLink(root: string, service: Service): Promise<Link> {
  const project = await openProject(root, { watch: service !== 'requests' });
  const [stream, far] = streamPair();
  return { stream, finished: serve(service, far, project).then(() => project.close()) };
}
