import { spawn } from 'node:child_process';
import { once } from 'node:events';
import type { ServiceName } from 'emulate';

// emulate has no host option and listens on every interface, so its server is handed a loopback socket.
const PROGRAM = `
  import { once } from 'node:events';
  import http from 'node:http';
  import net from 'node:net';
  import { createEmulator } from 'emulate';

  process.on('disconnect', () => process.exit());
  const socket = net.createServer().listen(0, '127.0.0.1');
  await once(socket, 'listening');
  const { port } = socket.address();
  http.Server.prototype.listen = function () {
    return net.Server.prototype.listen.call(this, socket);
  };
  const { service, seed } = JSON.parse(process.argv[1]);
  const baseUrl = 'http://127.0.0.1:' + port;
  await createEmulator({ service, port, baseUrl, seed: { [service]: seed } });
  process.send(baseUrl);
`;

/**
 * Starts the independent `emulate` package for one provider, in a process of its own.
 * `seed` is what its seed file holds under that provider's name. `url` has no slash at the end.
 */
export async function startEmulate(service: ServiceName, seed: object = {}) {
  const child = spawn(
    process.execPath,
    ['--input-type=module', '--eval', PROGRAM, JSON.stringify({ service, seed })],
    { cwd: new URL('../../', import.meta.url), stdio: ['ignore', 'ignore', 'inherit', 'ipc'] },
  );
  const exited = once(child, 'exit');
  const [url] = await Promise.race([once(child, 'message'), exited]);
  if (typeof url !== 'string') throw new Error(`emulate exited with code ${url} before it listened.`);
  return {
    url,
    async close() {
      child.kill();
      await exited;
    },
  };
}
