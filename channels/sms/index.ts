import type { ChannelSetup, Env } from '../../src/channel/index.js';

export function configureSms(_env: Env): ChannelSetup {
  return {
    state: 'off',
    name: 'sms',
    needs: 'TWILIO_ACCOUNT_SID, TWILIO_AUTH_TOKEN, and TWILIO_FROM or TWILIO_MESSAGING_SERVICE_SID',
  };
}
