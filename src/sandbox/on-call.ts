import type { AskDefaults } from '../sdk/asker.js';
import type { Askwire } from '../sdk/client.js';
import { PERSON } from './cast.js';

const HOUR = 3_600_000;
const SHIFT_LEFT_MS = 8000;
const [ROTATION, ON_HOLIDAY, STAND_IN] = ['sandbox-on-call', 'Kim Sandbox', 'Robin Sandbox'];
const STAND_IN_PHONE = 'sms:+12025550179';

/** Sam's shift is about to end. Kim is next but on holiday, and Robin, who covers for her, is asleep. */
export async function setUpOnCall({ people, groups }: Askwire): Promise<AskDefaults> {
  const now = Date.now();
  const utc = (offset: number): string => new Date(now + offset).toISOString();
  // Sam has a number only where SMS is a stand-in, and nobody real may be texted.
  const hasPhone = (await people.get(PERSON)).addresses.some((address) => address.startsWith('sms:'));
  await people.put(STAND_IN, {
    addresses: hasPhone ? [STAND_IN_PHONE] : [],
    timezone: 'UTC',
    quietHours: { start: utc(-HOUR).slice(11, 16), end: utc(HOUR).slice(11, 16) },
  });
  await people.put(ON_HOLIDAY, { addresses: [], away: { until: utc(24 * HOUR), to: STAND_IN } });
  await groups.put(ROTATION, {
    members: [PERSON, ON_HOLIDAY],
    rotation: { every: '1h', start: utc(SHIFT_LEFT_MS - HOUR).slice(0, 19), timezone: 'UTC' },
  });
  return { to: ROTATION, urgent: true, handOver: true, remind: { every: `${SHIFT_LEFT_MS}ms`, times: 1 } };
}
