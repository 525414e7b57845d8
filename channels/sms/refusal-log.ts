import type { ChannelHost } from '../../src/channel/index.js';

const QUIET_MS = 60_000;

/**
 * Anyone can send a request that is refused, so this warns at most once a minute.
 * `refused` counts the requests since the line before.
 */
export function refusalLog({ log, now }: ChannelHost, message: string): () => void {
  let refused = 0;
  let quietUntil = 0;
  return () => {
    refused++;
    if (now() < quietUntil) return;
    log.warn({ channel: 'sms', refused }, message);
    refused = 0;
    quietUntil = now() + QUIET_MS;
  };
}
