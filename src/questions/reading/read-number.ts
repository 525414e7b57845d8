import { rangeOf } from '../check-field.js';
import type { Field } from '../request.js';
import { type Attempt, quote, unclear, understood } from './attempt.js';
import { withoutLeadIn } from './courtesy.js';
import { hasDoubt, reasonFor } from './doubt.js';
import { labelled } from './menu-names.js';
import { wordsOf } from './normalize.js';
import { numberInWords, numbersInDigits, writeNumber } from './numerals.js';
import { asksInScale, fitsCurrency, fitsUnit, isCurrency, scaleOf } from './units.js';

const AMOUNT =
  /^(?<sign>[-+]|minus |negative )?(?:(?<currency>\p{Sc}|[a-z]{2,3}(?= ?\d)) ?(?<innerSign>-)?)?(?<digits>[.,]?\d(?:[\d.,'_ ]*\d)?)(?<after>.*)$/su;
/** A double holds this many decimal digits exactly. */
const MOST_DIGITS = 15;

export function readNumber(field: Field, text: string, locale: string): Attempt {
  const points = labelled(field.options ?? [], text);
  const amount = readAmount(
    field,
    withoutLeadIn(text)
      .replace(/(?<=\d)٬/g, "'")
      .replace('٫', '.'),
    locale,
  );
  const [point] = points;
  if (!point) return amount;
  const values = new Set([
    ...points.map(({ value }) => value),
    ...(amount.kind === 'value' ? [amount.value] : []),
  ]);
  if (values.size === 1) return understood(point.value);
  const advice = `Reply with the number and then its label, such as ${point.value} (${point.label}).`;
  return unclear('That fits more than one point on the scale.', advice);
}

function readAmount(field: Field, reply: string, locale: string): Attempt {
  const { sign, currency, innerSign, digits, after = '' } = AMOUNT.exec(inDigits(reply))?.groups ?? {};
  const notOne = unclear(reasonFor(reply, 'That is not one number.'));
  if (digits === undefined || (sign && innerSign) || (currency && !isCurrency(currency))) return notOne;
  if (/thousand|million/.test(reply) && asksInScale(field))
    return unclear('Give just the digits, in the unit asked for.');
  if (currency && !fitsCurrency(field, currency))
    return unclear(`The question does not ask for ${quote(currency.toUpperCase())}.`);

  const signed = (size: number): number => ((sign ?? innerSign ?? '+') === '+' ? size : -size);
  const sizes = numbersInDigits(digits, locale);
  const [size, other] = sizes.map(signed);
  if (size === undefined) return notOne;
  if (labelled(field.options ?? [], after).some(({ value }) => value === size)) return understood(size);

  const words = wordsOf(after);
  if (isOutOfMax(field, words) && other === undefined) return understood(size);
  const scale = scaleIn(field, words, currency !== undefined);
  const unit = scale > 0 ? words.slice(1) : words;
  if (/\d/.test(after) || /^ ?-|[():]/.test(after)) return notOne;
  if (unit.length > 0 && !fitsUnit(field, unit)) {
    return hasDoubt(after) ? notOne : unclear(`The question does not ask for ${quote(after)}.`);
  }
  // Scaling the text, not the number, keeps 1.1k at exactly 1100.
  const scaled = (each: number): number => (scale === 0 ? each : Number(`${each}e${scale}`));
  if (other !== undefined) {
    const [first, second] = [size, other].map(scaled).map(writeNumber);
    return unclear(`That could be ${first} or ${second}.`, 'Reply with the one you mean, written like that.');
  }
  const isExact = Number.isSafeInteger(size) && !/[.,]\d*[1-9]\d*$/.test(digits);
  const significant = digits.replace(/\D/g, '').replace(/^0+/, '');
  const isKept = isExact || significant.length <= MOST_DIGITS || String(Math.abs(size)) === digits;
  return isKept ? understood(scaled(size)) : unclear('That number has too many digits to be kept exactly.');
}

/** Rewrites a leading number in words: "twenty five days" becomes "25 days". */
function inDigits(reply: string): string {
  const [, sign = '', rest = ''] = /^(minus |negative )?(.*)$/s.exec(reply) ?? [];
  const words = rest.split(' ');
  for (let count = Math.min(words.length, 12); count > 0; count -= 1) {
    const value = numberInWords(words.slice(0, count).join(' '));
    if (value !== null) return [sign + String(value), ...words.slice(count)].join(' ');
  }
  return reply;
}

/** "4/5" and "4 out of 5", on a scale that ends at 5. */
function isOutOfMax(field: Field, words: string[]): boolean {
  const { max } = rangeOf(field);
  return field.type === 'slider' && [`/ ${max}`, `out of ${max}`, `of ${max}`].includes(words.join(' '));
}

/** The power of ten that the first word multiplies by. Only with money is "m" a million. */
function scaleIn(field: Field, [word = '', next = '']: string[], isMoney: boolean): number {
  if (word === '' || asksInScale(field)) return 0;
  if (word === 'k' && /kelvin|\bk(?:m|g|b|ilo)/i.test(field.prompt)) return 0;
  return word === 'm' && (isMoney || isCurrency(next)) ? 6 : scaleOf(word);
}
