import type { ChannelSetup, Env } from '../../src/channel/index.js';

export function configureSlack(_env: Env): ChannelSetup {
  return {
    state: 'off',
    name: 'slack',
    needs: 'SLACK_BOT_TOKEN, and SLACK_SIGNING_SECRET or SLACK_APP_TOKEN',
  };
}
