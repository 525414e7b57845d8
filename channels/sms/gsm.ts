import { oneLine, shorten } from '../../src/channel/index.js';
import { withoutCodeMarks } from './codes.js';

/** Twilio refuses a longer text. */
export const LONGEST_TEXT = 1600;

const GSM = /^[\n\r -_a-~£¥èéùìòÇØøÅåΔΦΓΛΩΠΨΣΘΞÆæßÉ¤¡ÄÖÑÜ§¿äöñüà€]*$/;

const PLAIN_PUNCTUATION: [RegExp, string][] = [
  [/[‘’‚‛‹›`´ʼ′]/g, "'"],
  [/[“”„‟«»″「」『』]/g, '"'],
  [/[\p{Pd}−]/gu, '-'],
  [/[•‣◦·∙●]/g, '*'],
  [/[⁄∕]/g, '/'],
  [/[→⇒]/g, '->'],
  [/←/g, '<-'],
  [/≤/g, '<='],
  [/≥/g, '>='],
  [/、/g, ','],
  [/。/g, '.'],
  [/[\p{Cf}\p{Variation_Selector}]/gu, ''],
];

export function isGsm(text: string): boolean {
  return GSM.test(text);
}

/** One character outside GSM-7 more than doubles a text's cost, so punctuation alone is not allowed to do that. */
function inGsmIfPossible(text: string): string {
  if (isGsm(text)) return text;
  const plain = PLAIN_PUNCTUATION.reduce(
    (result, [fancy, simple]) => result.replace(fancy, simple),
    text,
  ).replace(/\p{P}/gu, (mark) => mark.normalize('NFKC'));
  return isGsm(plain) ? plain : text;
}

/**
 * Words that askwire did not write, made safe to place in a line. They cannot start a line of their own,
 * whether by a break or by blank padding, and cannot show a code.
 */
export function inline(text: string): string {
  const visible = text.replace(/[\p{Cs}\ufffe\uffff\u2800\u3164\uffa0\u115f\u1160]|(?<=\s)\p{Cf}+/gu, ' ');
  return withoutCodeMarks(oneLine(inGsmIfPossible(oneLine(visible))));
}

export function brief(text: string, limit: number): string {
  return shorten(inline(text), limit);
}

export function lines(...parts: (string | false | null | undefined)[]): string {
  return parts.filter(Boolean).join('\n');
}
