import type { Transport, TransportHost } from '../../src/channel/index.js';
import { check, checkBotToken } from './check.js';
import { Slack } from './client.js';
import type { SlackConfig } from './config.js';
import { shownEarlier } from './earlier.js';
import { createBolt } from './inbound/bolt.js';
import { httpRoutes } from './inbound/http.js';
import { keepConnected } from './inbound/socket.js';
import { edit, editDigest, isMember, post } from './post.js';

export type SlackApp = Required<
  Pick<
    Transport,
    'post' | 'edit' | 'editDigest' | 'isMember' | 'shownEarlier' | 'receive' | 'start' | 'stop' | 'check'
  >
>;

export function createApp(config: SlackConfig, host: TransportHost): SlackApp {
  const slack = new Slack(config, host);
  const bolt = createBolt(slack);
  return {
    post: (to, card) => post(slack, to, card),
    edit: (ref, card, copy) => edit(slack, ref, card, copy),
    editDigest: (ref, card) => editDigest(slack, ref, card),
    isMember: (origin, copy) => isMember(slack, origin, copy),
    shownEarlier: (place) => shownEarlier(host, place),
    receive: httpRoutes(bolt, config.signingSecret),
    check: () => check(slack),
    async start() {
      slack.later(async () => {
        // Slack allows few calls that open a socket, and the connection reports its own faults.
        for (const { ok, message, fix } of await (config.appToken ? checkBotToken(slack) : check(slack)))
          if (!ok) host.log.error({ channel: 'slack', fix }, message);
      });
      if (config.appToken) void keepConnected(slack, bolt, config.appToken);
    },
    stop: () => slack.stop(),
  };
}
