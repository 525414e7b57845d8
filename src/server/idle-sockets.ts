import type { Server } from 'node:http';
import type { Socket } from 'node:net';

/**
 * The connections with no request in hand, whether or not they have ever sent one. Past `most`, the one that
 * has been idle longest is closed, so that they cannot use up the process's file descriptors.
 */
export class IdleSockets {
  private readonly idle = new Set<Socket>();
  private readonly inHand = new WeakMap<Socket, number>();

  constructor(
    server: Server,
    private readonly most: number,
  ) {
    server.on('connection', (socket) => {
      socket.on('close', () => this.idle.delete(socket));
      this.count(socket, 0);
    });
    server.on('request', ({ socket }, res) => {
      this.count(socket, 1);
      res.on('close', () => this.count(socket, -1));
    });
  }

  /** Closes all but the `kept` most recently used. */
  close(kept = 0): void {
    for (const socket of this.idle) {
      if (this.idle.size <= kept) break;
      this.idle.delete(socket);
      socket.destroy();
    }
  }

  private count(socket: Socket, change: number): void {
    const requests = (this.inHand.get(socket) ?? 0) + change;
    this.inHand.set(socket, requests);
    if (requests > 0 || socket.destroyed) this.idle.delete(socket);
    else if (this.idle.add(socket).size > this.most) this.close(this.most);
  }
}
