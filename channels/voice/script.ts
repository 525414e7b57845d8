import {
  type Abilities,
  type Card,
  type Copy,
  presentCopy,
  shorten,
  translator,
} from '../../src/channel/index.js';

export const RINGING_SECONDS = 60;
export const TALKING_SECONDS = 300;
/** About a minute and a half of speech. Nobody would keep more in mind, and no part of a question may be cut. */
const LONGEST_SPEECH = 1500;
const LONGEST_TITLE = 300;

export const can: Abilities = {
  buttons: 9,
  edit: true,
  forms: 'steps',
  token: true,
  digests: false,
  maxText: LONGEST_SPEECH,
  call: { longestMs: (RINGING_SECONDS + TALKING_SECONDS) * 1000 },
};

export interface KeyChoice {
  key: string;
  words: string;
  action: string;
}

/** What a call says of a copy. */
export interface Script {
  question: string[];
  /** Empty if the question cannot be answered by phone. */
  choices: KeyChoice[];
}

export function scriptOf(copy: Copy): Script {
  // A key may come just after the question has closed, and must still mean what was said.
  const card = presentCopy({ ...copy, closure: null }, can);
  const question = [card.heading, card.title, card.description, ...card.facts];
  const choices = choicesOf(card);
  const words = choices.map((choice) => choice.words);
  const isAnswerable =
    ['confirm', 'select'].includes(copy.question.request.type) &&
    !card.context &&
    card.attachments.length === 0 &&
    [...question, ...words].join('').length <= LONGEST_SPEECH &&
    new Set(words.map(soundOf).filter(Boolean)).size === words.length;
  return isAnswerable && choices.length > 0
    ? { question, choices }
    : { question: [card.heading, shorten(card.title, LONGEST_TITLE)], choices: [] };
}

/** Each choice must have a sound of its own, and a voice may pass over any symbol. */
function soundOf(words: string): string {
  return (words.toLowerCase().match(/[\p{L}\p{N}][\p{L}\p{N}\p{M}]*/gu) ?? []).join(' ');
}

/** A card has no such actions for more than nine options, for a secret, or where the person must sign in. */
function choicesOf({ choices, actions }: Card): KeyChoice[] {
  return choices.flatMap(({ label, description, tag }, index) => {
    const action = actions.find(({ id }) => id === `pick:${index}`)?.id;
    const words = [label, description, tag].filter(Boolean).join(', ');
    return action ? { key: String(index + 1), words, action } : [];
  });
}

/** Where else the person has the question. */
export function elsewhere(copy: Copy): string {
  const t = translator(copy);
  const channels = copy.question.deliveries
    .filter(({ person, status }) => person === copy.person && status !== 'failed')
    .map(({ channel }) => channel);
  const places = [...new Set(channels)]
    .filter((channel) => channel !== copy.channel)
    .map((channel) => t('ending.place', { channel, name: channel }));
  return places.length > 0 ? t('voice.alsoSent', { places: { or: places } }) : t('voice.inInbox');
}
