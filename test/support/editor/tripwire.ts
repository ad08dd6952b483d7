import { once } from 'node:events';
import { createServer } from 'node:net';

/** A server of the suite's own, for hostile content to aim at. It counts the connections made to it. */
export function tripwire() {
  const wire = { url: '', connections: 0 };
  const server = createServer((socket) => {
    wire.connections++;
    socket.destroy();
  });
  before(async () => {
    await once(server.listen(0, '127.0.0.1'), 'listening');
    wire.url = `http://127.0.0.1:${server.address().port}`;
  });
  after(() => server.close());
  return wire;
}
