import { Router } from 'express';
import type { Channel, ChannelHost, ChannelSetup, Env } from '../../src/channel/index.js';
import { parseAddress } from './address.js';
import type { SlackApp } from './app.js';
import { NEEDS, readConfig, type SlackConfig } from './config.js';

export function configureSlack(env: Env): ChannelSetup {
  const read = readConfig(env);
  if (!read) return { state: 'off', name: 'slack', needs: NEEDS };
  if (read.problems.length > 0) return { state: 'broken', name: 'slack', problems: read.problems };
  return { state: 'ready', name: 'slack', create: (host) => slackChannel(read.config, host) };
}

function slackChannel(config: SlackConfig, host: ChannelHost): Channel {
  // Bolt is slow to load, and a server without Slack should not pay for it.
  let loading: Promise<SlackApp> | undefined;
  const app = (): Promise<SlackApp> => {
    loading ??= import('./app.js').then(({ createApp }) => createApp(config, host));
    return loading;
  };
  return {
    parseAddress,
    send: async (copy) => (await app()).send(copy),
    update: async (copy) => (await app()).update(copy),
    receive: Router().use(async (req, res, next) => (await app()).receive(req, res, next)),
    start: async () => (await app()).start(),
    stop: async () => (await loading)?.stop(),
    check: async () => (await app()).check(),
  };
}
