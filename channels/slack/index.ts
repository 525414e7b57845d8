import { Router } from 'express';
import { builtIn, type Transport, type TransportHost } from '../../src/channel/index.js';
import { parseAddress } from './address.js';
import type { SlackApp } from './app.js';
import { type SlackConfig, settings } from './config.js';
import { fitsAMessage } from './render/digest.js';
import { CAN } from './render/text.js';

export const configureSlack = builtIn({
  name: 'slack',
  needs: 'SLACK_BOT_TOKEN, and SLACK_SIGNING_SECRET or SLACK_APP_TOKEN',
  switches: ['SLACK_BOT_TOKEN', 'SLACK_SIGNING_SECRET', 'SLACK_APP_TOKEN'],
  settings,
  connect: slackTransport,
});

function slackTransport(config: SlackConfig, host: TransportHost): Transport {
  // Bolt is slow to load, and a server without Slack should not pay for it.
  let loading: Promise<SlackApp> | undefined;
  const app = (): Promise<SlackApp> => {
    loading ??= import('./app.js').then(({ createApp }) => createApp(config, host));
    return loading;
  };
  return {
    can: CAN,
    parseAddress,
    post: async (to, card) => (await app()).post(to, card),
    fits: fitsAMessage,
    edit: async (ref, card, copy) => (await app()).edit(ref, card, copy),
    editDigest: async (ref, card) => (await app()).editDigest(ref, card),
    isMember: async (origin, copy) => (await app()).isMember(origin, copy),
    shownEarlier: async (place) => (await app()).shownEarlier(place),
    receive: Router().use(async (req, res, next) => (await app()).receive(req, res, next)),
    start: async () => (await app()).start(),
    stop: async () => (await loading)?.stop(),
    check: async () => (await app()).check(),
  };
}
