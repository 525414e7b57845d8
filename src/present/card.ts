import type { Region } from '../messages/index.js';
import type { Attachment } from '../model/file.js';

/** What a channel can show. The presenter words each card to suit. */
export interface Abilities {
  /** The most choices that get a button each. With 0, people type. */
  buttons: number;
  /** A sent message can be drawn again. */
  edit: boolean;
  /** A form is filled in with the provider's own inputs, one field a message, or one `field: value` a line. */
  forms: 'native' | 'steps' | 'lines';
  /** The longest text of one message. */
  maxText: number;
  /** Every reply names the copy that it is for, as a mail does. Without this or buttons, questions get codes. */
  token?: boolean;
  /** It can carry files itself, up to this many bytes with one question. They come as `Destination.files`. */
  files?: { maxBytes: number };
  /** False where a list is of no use, as on a call. Each question then goes by itself, and at once. */
  digests?: false;
  /**
   * A question is a call: people press keys and cannot type, and nothing is left once it ends. One that is not
   * reported as delivered or failed within `longestMs` fails, and a reminder may call again after a failure.
   */
  call?: { longestMs: number };
  /** Tells the words that a carrier acts on before askwire sees them. */
  keywordOf?(text: string): 'stop' | 'start' | 'help' | null;
}

/**
 * One message to a person, in their language, for a channel to draw. Every string is plain text that may hold an
 * agent's or a person's words, so escape all of it. A part that does not apply is empty.
 */
export interface Card extends Region {
  /** A `question` or its `closure` is a copy's own message. The others answer something that the person did. */
  kind: 'question' | 'closure' | 'receipt' | 're-ask' | 'step' | 'message' | 'notice';
  /** The language of askwire's own words, such as `pt`. */
  language: string;
  /** What a press on one of the `actions` must name. */
  copyId: string | null;
  /** Such as `K7`, where replies name their question by a code. */
  code: string | null;
  /** Who asks, and on what occasion. */
  heading: string;
  /** The prompt. */
  title: string;
  /** What askwire has to say: a receipt, why nothing was recorded, or how the question ended. */
  text: string;
  /** A message from the agent. Set it apart from `text`, which says whose it is, so that it cannot pass for askwire's words. */
  quote: string;
  /** The value and the note that a settled question ended with. */
  answer: string;
  /** The field or the review that a form has come to. */
  step: string;
  description: string;
  /** Markdown. */
  context: string;
  /** Always show their links, even beside the files themselves: an upload may fail, or come after the buttons. */
  attachments: CardAttachment[];
  choices: Choice[];
  /** A form's fields, or its answers to review. */
  rows: Row[];
  /** Short lines about what to answer: the scale, the default, the limits, examples. */
  hints: string[];
  /** Short lines about where things stand: the votes so far, the deadline. */
  facts: string[];
  /** How to answer by typing. */
  instruction: string;
  /** A form's lines to fill in. */
  template: string;
  actions: Action[];
  /** Whoever holds it can answer, so a card that a whole room sees has none. */
  link: Link | null;
  /** The questions that a reply could have been for, or those of a digest. */
  others: Card[];
  /** A digest, or a notice about several questions. It has been made to fit, and a yes may be for all of it, so cut nothing. */
  list?: 'digest' | 'notice';
  /** On one of a digest's `others`: it can be ticked, to be approved or refused with the rest. */
  canTick?: boolean;
}

export interface CardAttachment extends Attachment {
  /** Its name and size, such as `receipt.pdf (120 kB)`. */
  label: string;
}

export interface Choice {
  /** What to type for it. */
  key: string;
  label: string;
  description: string;
  /** Says that it is recommended, or the default. */
  tag: string;
  /** A button shows all that there is to say of it. */
  isOnButton: boolean;
}

export interface Row {
  label: string;
  value: string;
}

export interface Action {
  /** Hand it back in a `press`. Buttons already sent hold these, so they never change. */
  id: string;
  label: string;
  style?: 'primary' | 'danger';
}

export interface Link {
  url: string;
  /** For a button. */
  label: string;
  /** The words before the address, where the card is not whole without it. Otherwise the link may be left out. */
  lead: string;
}

export function blankCard(kind: Card['kind'], t: Region & { language: string }): Card {
  return {
    ...{ kind, locale: t.locale, timezone: t.timezone, language: t.language, copyId: null, code: null },
    ...{ heading: '', title: '', text: '', quote: '', answer: '', step: '', description: '', context: '' },
    ...{ choices: [], rows: [], hints: [], facts: [], instruction: '', template: '' },
    ...{ attachments: [], actions: [], link: null, others: [] },
  };
}

/** Joins the parts that are there. */
export function lines(...parts: (string | false | null | undefined)[]): string {
  return parts.filter(Boolean).join('\n');
}
