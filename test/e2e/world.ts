import { expect } from 'vitest';
import { startMailStandIn } from '../../src/sandbox/stand-ins/mail/index.js';
import { startSlackStandIn } from '../../src/sandbox/stand-ins/slack/index.js';
import { startTwilioStandIn } from '../../src/sandbox/stand-ins/twilio/index.js';
import { startBroker } from '../support/broker.js';

/** A broker with the real Slack, SMS, voice and email channels, each talking to its stand-in. */
export async function startWorld(env = {}, startsAt?: number, slackOptions = {}) {
  const [slack, twilio, mail] = await Promise.all([
    startSlackStandIn(slackOptions),
    startTwilioStandIn({ voice: true }),
    startMailStandIn(),
  ]);
  const broker = await startBroker({ env: { ...slack.env, ...twilio.env, ...mail.env, ...env }, startsAt });
  for (const standIn of [slack, twilio, mail]) standIn.connect(broker.url, broker.publicUrl);
  const nth = async (list, count) => {
    await expect.poll(() => list().length).toBeGreaterThanOrEqual(count);
    return list()[count - 1];
  };
  return {
    ...{ slack, twilio, mail, broker },
    slackMessageOf: (id, count = 1) =>
      nth(() => slack.messages.filter(({ blocks }) => JSON.stringify(blocks).includes(id)), count),
    textTo: (number, count = 1) =>
      nth(() => twilio.messages.filter(({ to, origin }) => to === number && origin === 'api'), count),
    mailTo: (address, count = 1) => nth(() => mail.messages.filter(({ to }) => to === address), count),
    /** Sends a text, and returns what came back. */
    texts: async (number, body) => (await twilio.text(number, body)).replies[0],
    async stop() {
      await broker.stop();
      await Promise.all([slack, twilio, mail].map((standIn) => standIn.close()));
    },
  };
}
