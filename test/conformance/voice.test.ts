import { can } from '../../channels/voice/script.js';
import { startTwilioStandIn } from '../../src/sandbox/stand-ins/twilio/index.js';
import { conform, outages } from './support.js';

const twilio = await startTwilioStandIn({ voice: true });
const { calls } = twilio;
const { down, switchFor } = outages();
twilio.setFaults(({ to }) => (down.has(to) ? { kind: 'error', status: 503 } : undefined));
calls.on('change', ({ sid, status }) => status === 'ringing' && void calls.pickUp(sid));
let count = 0;

await conform(twilio, {
  can,
  newPlayer() {
    const number = `+1202${5_551_000 + count++}`;
    return {
      address: `voice:${number}`,
      seen: () =>
        calls.all
          .filter(({ to }) => to === number)
          .flatMap(({ sid, turns }) =>
            turns.map(({ speech }) => ({ sid, text: speech.map(({ text }) => text).join('\n') })),
          ),
      async reply({ sid }, keys) {
        for (const key of keys.slice(0, -1)) await calls.press(sid, key);
        return calls.press(sid, keys.slice(-1));
      },
      hangUp: ({ sid }) => calls.end(sid),
      setDown: switchFor(number),
    };
  },
});
