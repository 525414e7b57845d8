import { parsePhoneNumberFromString } from 'libphonenumber-js';

/** Mexico has dropped the 1 before a mobile's ten digits, but carriers and address books still give it. */
const MEXICAN_MOBILE = /^\+\D*52\D*1(?=(?:\D*\d){10}$)/;

/** A number as people write it, in E.164. Null without a country code, since no country is safe to assume. */
export function phoneNumberOf(written: string): string | null {
  const text = written
    .normalize('NFKC')
    // Address books wrap numbers in invisible direction marks.
    .replace(/[\s\p{Cf}]/gu, '')
    .replace(/^(\(?)00/, '$1+')
    .replace(/^\(\+/, '+(');
  const number = parsePhoneNumberFromString(text.replace(MEXICAN_MOBILE, '+52'), { extract: false });
  return number?.isPossible() && !number.ext ? number.number : null;
}

/** The number in a webhook's `From` or `To`. A messaging service may reach the same phone over RCS. */
export function phoneNumberIn(field: string): string | null {
  return phoneNumberOf(field.replace(/^rcs:/i, ''));
}

/** Every address of one phone, in a fixed order. An Argentine mobile is valid with its 9 and without. */
export function formsOf(number: string): [string, ...string[]] {
  const national = /^\+549?(\d{10})$/.exec(number)?.[1];
  return national ? [`+54${national}`, `+549${national}`] : [number];
}
