import type { Request, Response, Router } from 'express';
import type { z } from 'zod';
import { actorOf } from '../broker/audit.js';
import type { Principal } from '../broker/auth/principal.js';
import { orRefuse, Refusal } from '../broker/errors.js';
import type { Broker } from '../broker/index.js';
import { jsonPieces } from '../broker/views.js';
import { checkShape } from '../model/problem.js';
import { BYTES } from '../protocol/files.js';
import { gatherMetadata } from '../protocol/questions.js';
import { type Route, type RouteName, routes } from '../protocol/routes.js';
import { actOf } from './audited.js';
import { authenticate } from './auth.js';
import { BodyTurns } from './body.js';

type Parsed<R, Part extends string> = R extends Record<Part, infer Schema> ? z.infer<Schema> : undefined;

/** A checked request. */
export interface Call<R> {
  readonly req: Request;
  readonly res: Response;
  /** The path's one parameter. */
  readonly param: string;
  readonly query: Parsed<R, 'query'>;
  readonly body: Parsed<R, 'body'>;
  /** Throws on a route that needs no key. */
  readonly caller: Principal;
  readonly idempotencyKey: string | undefined;
  /** Aborts when the caller goes away. */
  readonly signal: AbortSignal;
}

type Reply<R> = R extends { response: z.ZodType<infer T> }
  ? T
  : R extends { response: 'text/plain' }
    ? string
    : unknown;
type Handler<R> = (call: Call<R>) => Reply<R> | Promise<Reply<R>>;
export type Bind = <N extends RouteName>(name: N, handler: Handler<(typeof routes)[N]>) => void;

const VERBS = { GET: 'get', POST: 'post', PUT: 'put', DELETE: 'delete' } as const;

/** Mounts handlers as the protocol's table describes them: the key first, then the query and body. */
export function binder(router: Router, broker: Broker): Bind {
  const bodies = new BodyTurns();
  return <N extends RouteName>(name: N, handler: Handler<(typeof routes)[N]>): void => {
    const route: Route = routes[name];
    router[VERBS[route.method]](route.path.replace(/\{\w+\}/, ':param'), async (req, res) => {
      const caller = route.action === 'none' ? null : await authenticate(broker, req, route.action);
      const query = route.query && orRefuse(checkShape(route.query, gatherMetadata(req.query)));
      const handle = async (json?: unknown): Promise<unknown> => {
        const body = route.body && orRefuse(checkShape(route.body, json));
        // The query and body have just been parsed by this very route's schemas.
        const call = new CheckedCall(req, res, query, body, caller) as Call<(typeof routes)[N]>;
        const act = actOf(name, call.param, body ?? query);
        return act ? broker.audit.record(actorOf(call.caller), act, () => handler(call)) : handler(call);
      };
      const reply = await (route.body ? bodies.withJson(req, res, caller?.name ?? '', handle) : handle());

      if (route.response === 'text/event-stream' || route.response === BYTES) return;
      res.set('Cache-Control', 'no-store');
      if (!route.response) res.status(204).end();
      else if (route.response === 'text/plain') res.type('text/plain').send(reply);
      else sendJson(res, await jsonPieces(reply));
    });
  };
}

function sendJson(res: Response, pieces: (string | Buffer)[]): void {
  res.setHeader('Content-Type', 'application/json; charset=utf-8');
  res.setHeader(
    'Content-Length',
    pieces.reduce((sum, piece) => sum + Buffer.byteLength(piece), 0),
  );
  for (const piece of pieces.slice(0, -1)) res.write(piece);
  res.end(pieces.at(-1));
}

class CheckedCall {
  constructor(
    readonly req: Request,
    readonly res: Response,
    readonly query: unknown,
    readonly body: unknown,
    private readonly identified: Principal | null,
  ) {}

  get param(): string {
    return String(this.req.params.param);
  }

  get caller(): Principal {
    if (!this.identified) throw new Error('This route takes no key.');
    return this.identified;
  }

  get idempotencyKey(): string | undefined {
    const key = this.req.get('idempotency-key');
    if (key === '')
      throw Refusal.at(
        'Idempotency-Key',
        'required',
        'This header is empty. Give it a value, or leave it out.',
      );
    return key;
  }

  get signal(): AbortSignal {
    const gone = new AbortController();
    if (this.res.closed) gone.abort();
    this.res.once('close', () => gone.abort('closed'));
    return gone.signal;
  }
}
