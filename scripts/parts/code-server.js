import { randomBytes } from 'node:crypto';
import { SetupError } from './prepare.js';

const FLAGS = [
  '--bind-addr=127.0.0.1:0',
  '--auth=password',
  '--disable-telemetry',
  '--disable-update-check',
  '--disable-getting-started-override',
  '--disable-proxy',
  '--ignore-last-opened',
];

/**
 * Serves a profile on a free loopback port, behind a new password. The server ends with this process at the latest.
 * @param {import('./profile.js').Profile} profile
 */
export async function serve(profile, args) {
  const password = randomBytes(12).toString('hex');
  const server = profile.run([...FLAGS, ...args], {
    env: { PASSWORD: password, HASHED_PASSWORD: undefined },
    all: true,
    reject: false,
  });
  const url = await new Promise((resolve, reject) => {
    let said = '';
    server.all.on('data', function listen(data) {
      said += data;
      const found = /HTTP server listening on (http:\/\/127\.0\.0\.1:\d+)\//.exec(said);
      if (!found) return;
      server.all.off('data', listen);
      resolve(found[1]);
    });
    server.then(({ message = '' }) => reject(new SetupError(`code-server did not start. ${message}`)));
  });
  return { url, password, server };
}
