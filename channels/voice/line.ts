import { type ChannelHost, type Copy, DeliveryError } from '../../src/channel/index.js';
import { formsOf } from '../twilio/phone.js';
import { can } from './script.js';

// A second call to a phone would meet the first, and go to voicemail. So each waits for its turn.

const keyOf = ({ to }: Copy): string => `calling:${formsOf(to)[0]}`;

export async function takeLine({ state }: ChannelHost, copy: Copy): Promise<void> {
  if ((await state.setIfAbsent(keyOf(copy), copy.id, { ttlMs: can.call?.longestMs })) === copy.id) return;
  throw new DeliveryError('This phone is on a call about another question.', {
    code: 'on_a_call',
    retryable: true,
    retryAfterMs: 2000,
  });
}

export async function freeLine({ state }: ChannelHost, copy: Copy): Promise<void> {
  if ((await state.get(keyOf(copy))) === copy.id) await state.delete(keyOf(copy));
}
