import { parsePhoneNumberFromString } from 'libphonenumber-js';

/** A number as people write it, in E.164. Null without a country code, since no country is safe to assume. */
export function phoneNumberOf(written: string): string | null {
  const text = written
    .normalize('NFKC')
    // Address books wrap numbers in invisible direction marks.
    .replace(/[\s\p{Cf}]/gu, '')
    .replace(/^(\(?)00/, '$1+')
    .replace(/^\(\+/, '+(');
  const number = parsePhoneNumberFromString(text, { extract: false });
  return number?.isPossible() && !number.ext ? number.number : null;
}
