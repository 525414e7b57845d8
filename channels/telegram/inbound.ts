import { setTimeout as sleep } from 'node:timers/promises';
import express, { type RequestHandler, type Router } from 'express';
import type { Api } from 'grammy';
import { DeliveryError, isSameSecret, type Transport, type TransportHost } from '../../src/channel/index.js';
import type { Bot } from './bot.js';
import { webhookUrl } from './config.js';
import { takeUpdate } from './updates.js';

const POLL_SECONDS = 20;
const PAUSE_MS = 1000;
const REFUSED_PAUSE_MS = 5000;

/** grammy declares a polyfill's signal, and takes Node's own. */
type Signal = Parameters<Api['getMe']>[0];

/** Updates come by polling, or with a secret by the webhook. */
export function inbound(
  bot: Bot,
  host: TransportHost,
  secret: string | undefined,
): Pick<Transport, 'start' | 'stop' | 'receive'> {
  const stopping = new AbortController();
  const url = webhookUrl(host.publicUrl);
  const allowed_updates = ['message', 'edited_message', 'callback_query'] as const;
  let running: Promise<void> | undefined;

  /** Tries until `work` ends by itself or the signal aborts, and logs each fault once in a row. */
  async function persist(signal: AbortSignal, work: () => Promise<unknown>): Promise<void> {
    for (let last = ''; !signal.aborted; ) {
      try {
        return void (await work());
      } catch (error) {
        if (!signal.aborted && String(error) !== last)
          host.log.warn({ channel: 'telegram', error: String(error) }, 'updates are held up');
        last = String(error);
        const asked =
          error instanceof DeliveryError && (error.retryable ? error.retryAfterMs : REFUSED_PAUSE_MS);
        await sleep(asked || PAUSE_MS, undefined, { signal }).catch(() => {});
      }
    }
  }

  async function poll(lost: AbortSignal): Promise<void> {
    const signal = AbortSignal.any([lost, stopping.signal]);
    await persist(signal, () =>
      bot.call(async (api) => {
        // Only this server's own webhook is taken down. Another may be in use.
        if ((await api.getWebhookInfo(signal as Signal)).url === url) await api.deleteWebhook();
      }),
    );
    let offset: number | undefined;
    while (!signal.aborted) {
      await persist(signal, async () => {
        const asking = { offset, timeout: POLL_SECONDS, allowed_updates };
        const updates = await bot.call((api) => api.getUpdates(asking, signal as Signal));
        // An offset acknowledges all before it. It is not kept, since ids start afresh after an idle week.
        offset = undefined;
        for (const update of updates) {
          signal.throwIfAborted();
          await takeUpdate(bot, host, update);
          offset = update.update_id + 1;
        }
      });
    }
  }

  /** Telegram allows one poller. The other servers stand by, and seldom ask for its lease. */
  async function pollInTurn(): Promise<void> {
    const { signal } = stopping;
    while (!signal.aborted) {
      await host.state.withLease(`poller:${bot.id}`, poll, { waitMs: 0 }).catch(() => {});
      await sleep(PAUSE_MS, undefined, { signal }).catch(() => {});
    }
  }

  // One connection at a time keeps a person's messages in order.
  const webhook = { secret_token: secret, allowed_updates, max_connections: 1 };
  const register = (): Promise<true> =>
    bot.call((api) => api.setWebhook(url, webhook, stopping.signal as Signal));

  return {
    receive: secret ? webhookRoute(bot, host, secret) : undefined,
    async start() {
      running = secret ? persist(stopping.signal, register) : pollInTurn();
    },
    async stop() {
      stopping.abort();
      await running;
    },
  };
}

function webhookRoute(bot: Bot, host: TransportHost, secret: string): Router {
  const verified: RequestHandler = (req, res, next) => {
    if (isSameSecret(req.get('x-telegram-bot-api-secret-token') ?? '', secret)) return next();
    const message = 'The secret token does not match TELEGRAM_WEBHOOK_SECRET.';
    res.status(401).json({ error: { code: 'unauthorized', message } });
  };
  return express.Router().post('/updates', verified, express.json({ limit: '1mb' }), async (req, res) => {
    await takeUpdate(bot, host, req.body);
    res.status(200).end();
  });
}
