import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';

export interface Balancer {
  url: string;
  /** The ports of the servers that are up. */
  ports: Set<number>;
  close(): void;
}

/** One address for all API servers. It repeats nothing: a connection to a server that dies is cut. */
export async function startBalancer(): Promise<Balancer> {
  const ports = new Set<number>();
  const open = new Set<Socket>();
  let turn = 0;
  const server = createServer({ noDelay: true }, (client) => {
    const port = [...ports][turn++ % ports.size];
    if (port === undefined) return void client.destroy();
    const upstream = connect({ port, host: '127.0.0.1', noDelay: true });
    open.add(client);
    client.on('error', () => {}).on('close', () => open.delete(client) && upstream.destroy());
    upstream.on('error', () => client.destroy());
    client.pipe(upstream).pipe(client);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    ports,
    close() {
      server.close();
      for (const socket of open) socket.destroy();
    },
  };
}
