import { randomUUID } from 'node:crypto';
import { expect } from 'vitest';
import { startTwilioStandIn } from '../../src/sandbox/stand-ins/twilio/index.js';
import { startBroker } from '../support/broker.js';

export const CONFIRM = { type: 'confirm', prompt: 'Fail over the database?' };

let numbers = 0;

/** A broker whose calls and texts go to a Twilio stand-in through the real SDK. */
export async function startVoice(env: Record<string, string | undefined> = {}, options = {}) {
  const twilio = await startTwilioStandIn({ voice: true });
  const broker = await startBroker({ env: { ...twilio.env, ...env }, ...options });
  twilio.connect(broker.url, broker.publicUrl);
  const { calls } = twilio;

  function lineOf(call) {
    const heard = () => call.turns.at(-1).speech.map(({ text }) => text);
    return {
      call,
      heard,
      pickUp: (answeredBy?: string) => calls.pickUp(call.sid, answeredBy).then(heard),
      /** Returns what is said after the last key. An empty one is silence. */
      async press(...keys: string[]) {
        for (const key of keys) await calls.press(call.sid, key);
        return heard();
      },
    };
  }

  /** A registered person with a phone of their own, who is called first and then texted. */
  async function person(settings = {}, channels = ['voice', 'sms']) {
    const number = `+1202${5_551_000 + numbers++}`;
    const name = `ann-${randomUUID().slice(0, 8)}`;
    const addresses = channels.map((channel) => `${channel}:${number}`);
    expect((await broker.admin.put(`/api/people/${name}`, { addresses, ...settings })).status).toBeLessThan(
      300,
    );
    const own = () => calls.all.filter(({ to }) => to === number);
    let taken = 0;
    const rings = async () => {
      await expect.poll(() => own().length).toBeGreaterThan(taken);
      return lineOf(own()[taken++]);
    };
    return {
      ...{ name, number, rings, calls: own },
      texts: () => twilio.messages.filter(({ to }) => to === number).map(({ body }) => body),
      /** Asks, and waits until the phone rings. */
      async ask(request: object = CONFIRM, asking: object = {}) {
        const { id } = await broker.ask(request, { to: name, ...asking });
        const line = await rings();
        await broker.delivered(id);
        return { id, ...line };
      },
    };
  }

  return {
    ...{ twilio, calls, broker, person },
    deliveries: async ({ id }) =>
      (await broker.delivered(id)).map(
        ({ channel, status, error }) => `${channel} ${error?.split(':')[0] ?? status}`,
      ),
    stop: () => broker.stop().finally(() => twilio.close()),
  };
}
