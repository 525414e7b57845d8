import type { ChannelSetup, Env } from '../../src/channel/index.js';

export function configureEmail(_env: Env): ChannelSetup {
  return { state: 'off', name: 'email', needs: 'SMTP_URL and EMAIL_FROM' };
}
