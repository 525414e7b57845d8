import type { ActivityParams } from '@microsoft/teams.api';
import {
  type Card,
  type Copy,
  DeliveryError,
  type Destination,
  type Sent,
  shorten,
  translator,
} from '../../src/channel/index.js';
import type { Bot } from './bot.js';
import { CARD_TYPE, draw } from './draw.js';
import { label } from './text.js';

const LONGEST_SUMMARY = 150;

/** It has no `text` and no `entities`, so it can mention nobody. The summary is what a notification shows. */
export function activityOf(card: Card, copy: Copy | null): ActivityParams & { summary: string } {
  return {
    type: 'message',
    summary: label(shorten(card.text || card.title || card.heading, LONGEST_SUMMARY)),
    attachments: [{ contentType: CARD_TYPE, content: draw(card, copy) }],
  };
}

/**
 * Names one message for good, as ids are counted in each conversation. A person's chat goes by their address,
 * so that erasing them finds it.
 */
export function refOf(address: string, activity: string): string {
  return `${address} ${activity}`;
}

/** A thread is its channel's id, and then `;messageid=` and the id of its first message. */
export function partsOf(conversation: string): { id: string; root: string | undefined } {
  const [id = '', root] = conversation.split(';messageid=');
  return { id, root };
}

type Target = Pick<Destination, 'address' | 'place' | 'copy'> & Partial<Pick<Destination, 'showsIn'>>;

export async function post(bot: Bot, to: Target, card: Card): Promise<Sent> {
  const { address, place, copy, showsIn } = to;
  if (place && card.link?.lead) {
    // A link answers for whoever holds it, so it goes to the member alone.
    try {
      return await post(bot, { address, place: undefined, copy }, card);
    } catch (error) {
      if (!(error instanceof DeliveryError) || error.retryable) throw error;
      const t = translator(card);
      const text = t.write([card.kind === 're-ask' ? card.text : '', t('teams.addFirst')]);
      return post(bot, to, { ...card, text, link: null });
    }
  }
  const conversation = place ?? (await bot.conversationOf(address));
  const activity = activityOf(place ? unlinked(card) : card, copy);
  const { id } = await bot.call((api) => api.createActivity(conversation, activity));
  const ref = refOf(partsOf(place ?? address).id, id);
  await showsIn?.(ref);
  return { ref };
}

export function unlinked(card: Card): Card {
  return { ...card, link: null, others: card.others.map(unlinked) };
}

export async function edit(bot: Bot, ref: string, card: Card, copy: Copy | null): Promise<void> {
  const [address = '', id = ''] = ref.split(' ');
  const activity = { ...activityOf(card, copy), id };
  try {
    const conversation = await bot.conversationOf(address);
    await bot.call((api) => api.updateActivity(conversation, id, activity));
  } catch (error) {
    // The message has been deleted, or the app removed.
    if (!(error instanceof DeliveryError && ['teams_404', 'not_installed'].includes(error.code))) throw error;
  }
}
