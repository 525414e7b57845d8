import { setTimeout as sleep } from 'node:timers/promises';
import { type App, SocketModeReceiver } from '@slack/bolt';
import { socketFailure } from '../check.js';
import { SILENT, type Slack } from '../slack.js';

const FIRST_WAIT_MS = 250;
const LONGEST_WAIT_MS = 30_000;
/** A connection that lasted this long was a good one, so the next is tried at once. */
const STEADY_MS = 10_000;
const HELLO_MS = 30_000;

/**
 * Holds a Socket Mode connection until `stopping` aborts, and never throws.
 * The SDK's own reconnecting is off, since it crashes the process if the network is down at that moment.
 */
export async function keepConnected(
  slack: Slack,
  bolt: App,
  appToken: string,
  stopping: AbortSignal,
): Promise<void> {
  let waitMs = FIRST_WAIT_MS;
  while (!stopping.aborted) {
    const startedAt = performance.now();
    try {
      await connectOnce(slack, bolt, appToken, stopping);
      if (performance.now() - startedAt > STEADY_MS) waitMs = 0;
    } catch (error) {
      const { message, fix } = socketFailure(error);
      if (!stopping.aborted) slack.host.log.warn({ channel: 'slack', fix, retryInMs: waitMs }, message);
    }
    await sleep(waitMs, undefined, { signal: stopping }).catch(() => {});
    waitMs = Math.min(Math.max(2 * waitMs, FIRST_WAIT_MS), LONGEST_WAIT_MS);
  }
}

/** Returns once the connection has ended. */
async function connectOnce(slack: Slack, bolt: App, appToken: string, stopping: AbortSignal): Promise<void> {
  const receiver = new SocketModeReceiver({
    appToken,
    logger: SILENT,
    autoReconnectEnabled: false,
    installerOptions: { clientOptions: slack.clientOptions() },
  });
  receiver.init(bolt);
  const hangUp = (): void => void receiver.stop();
  const ended = new Promise((resolve) => receiver.client.once('disconnected', resolve));
  const silence = setTimeout(hangUp, HELLO_MS).unref();
  stopping.addEventListener('abort', hangUp);
  try {
    await receiver.start();
    clearTimeout(silence);
    slack.host.log.info({ channel: 'slack' }, 'Socket Mode is connected');
    await ended;
  } finally {
    clearTimeout(silence);
    stopping.removeEventListener('abort', hangUp);
  }
}
