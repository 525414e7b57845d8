import { randomUUID } from 'node:crypto';
import { createServer, IncomingMessage, ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import express from 'express';

export interface Backend {
  ask(id: string, question: unknown): Promise<unknown>;
  /** False if the question is not pending. */
  answer(id: string, answer: unknown): Promise<boolean>;
}

/** The two routes that both baselines serve, with no keys, validation, history or log. */
export function serve(backend: Backend): void {
  const app = express().disable('x-powered-by').disable('etag').use(express.json());
  app.post('/api/questions', async (req, res) => {
    const id = randomUUID();
    await backend.ask(id, req.body);
    res.status(201).json({ id });
  });
  app.post('/api/questions/:id/answer', async ({ params: { id }, body }, res) => {
    res.status((await backend.answer(id, body)) ? 200 : 409).json({ id });
  });
  // askwire's listener saves time in this way, and any Express app could.
  class Request extends IncomingMessage {}
  class Response<R extends IncomingMessage> extends ServerResponse<R> {}
  app.request = Object.setPrototypeOf(Request.prototype, app.request);
  app.response = Object.setPrototypeOf(Response.prototype, app.response);
  const server = createServer({ IncomingMessage: Request, ServerResponse: Response }, app).listen(
    0,
    '127.0.0.1',
    () => {
      console.error(`Listening on http://127.0.0.1:${(server.address() as AddressInfo).port}.`);
    },
  );
  // Its connections rest while the others have their rounds.
  server.keepAliveTimeout = 0;
}
