import { Agent, request } from 'node:http';
import { z } from 'zod';

const withId = z.object({ id: z.string() });
const withKey = z.object({ key: z.string() });

/** A client that keeps its connections. It costs a fraction of `fetch`, which matters where it shares the cores. */
export class Client {
  private readonly agent = new Agent({ keepAlive: true });
  private readonly address: URL;

  constructor(
    private readonly url: string,
    private readonly key: string,
  ) {
    this.address = new URL(url);
  }

  /** Returns the reply's text, and throws unless its status is 2xx. */
  call(method: string, path: string, body?: object, more: Record<string, string> = {}): Promise<string> {
    const { hostname, port } = this.address;
    const headers = { authorization: `Bearer ${this.key}`, 'content-type': 'application/json', ...more };
    return new Promise((resolve, reject) => {
      request({ agent: this.agent, hostname, port, method, path, headers }, (response) => {
        const { statusCode = 0 } = response;
        let text = '';
        response.setEncoding('utf8').on('error', reject);
        response.on('data', (chunk: string) => {
          text += chunk;
        });
        response.on('end', () =>
          statusCode < 300 ? resolve(text) : reject(new Error(`${method} ${path}: ${statusCode} ${text}`)),
        );
      })
        .on('error', reject)
        .end(body && JSON.stringify(body));
    });
  }

  /** Returns the question's id. */
  async ask(body: object, headers?: Record<string, string>): Promise<string> {
    return withId.parse(JSON.parse(await this.call('POST', '/api/questions', body, headers))).id;
  }

  async answer(id: string): Promise<void> {
    await this.call('POST', `/api/questions/${id}/answer`, { value: true });
  }

  /** A client with a stored key of its own, which the server looks up on every call. */
  async withNewKey(name: string, role: 'agent' | 'admin'): Promise<Client> {
    const { key } = withKey.parse(JSON.parse(await this.call('POST', '/api/keys', { name, role })));
    return new Client(this.url, key);
  }

  close(): void {
    this.agent.destroy();
  }
}
