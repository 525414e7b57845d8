import type { InlineKeyboardButton, InlineKeyboardMarkup, MessageEntity } from 'grammy/types';
import {
  type Abilities,
  type Card,
  inline,
  MAX_FILE_BYTES,
  plainText,
  shorten,
  translator,
} from '../../src/channel/index.js';

export const CAN: Abilities = {
  buttons: 12,
  edit: true,
  forms: 'steps',
  maxText: 4096,
  files: { maxBytes: 2 * MAX_FILE_BYTES },
};

const LONGEST_LABEL = 80;
/** Telegram would make a mention or a command of these. */
const LIVE_WORDS = /(?<![\w/])[@/]\w+/g;
/** Or the lines of a context that is code, which read best in a block of fixed width. */
const CODE_OR_LIVE_WORDS = new RegExp(String.raw`(^\| .*(?:\n\|.*)*)|${LIVE_WORDS.source}`, 'gm');
const MOST_ENTITIES = 100;

export interface Drawing {
  text: string;
  entities: MessageEntity[];
  reply_markup: InlineKeyboardMarkup;
  link_preview_options: { is_disabled: true };
}

/** A card as one message. It has no parse mode, so nothing in it is markup. */
export function draw(card: Card, isInGroup: boolean): Drawing {
  const t = translator(card);
  let count = 0;
  // All buttons stand below the text, so a number ties each to the question that it is for.
  const others = card.others.map((other) =>
    other.actions.length > 0 ? { ...other, title: `${++count}. ${other.title}` } : other,
  );
  const howToType = isInGroup && card.copyId && card.instruction ? t('telegram.replyToThis') : '';
  const shown = { ...card, others, instruction: t.write([card.instruction, howToType]) };
  const unlinked = { ...shown, link: null, others: others.map((other) => ({ ...other, link: null })) };
  const text = shorten(plainText(isInGroup ? unlinked : shown, CAN), CAN.maxText);
  return {
    text,
    entities: [...text.matchAll(card.context.startsWith('```') ? CODE_OR_LIVE_WORDS : LIVE_WORDS)]
      .slice(0, MOST_ENTITIES)
      .map(({ 0: found, 1: block, index }) => ({
        type: block ? 'pre' : 'code',
        offset: index,
        length: found.length,
      })),
    reply_markup: {
      inline_keyboard: [...rowsOf(card, ''), ...others.flatMap((each) => rowsOf(each, each.title))],
    },
    // For a preview, Telegram would fetch the answer page.
    link_preview_options: { is_disabled: true },
  };
}

/** A row each, so that no label is cut. A copy's id and an action's fit Telegram's 64 bytes together. */
function rowsOf({ copyId, actions }: Card, about: string): InlineKeyboardButton[][] {
  return actions.map(({ id, label }) => [
    {
      text: shorten(inline(about ? `${label}: ${about}` : label), LONGEST_LABEL),
      callback_data: `${copyId} ${id}`,
    },
  ]);
}
