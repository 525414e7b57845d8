import { type Address, AddressError } from '../../src/channel/index.js';

const ID = /^[UWCG][A-Z0-9_]{1,30}$/;
const NAME = /^#[\p{L}\p{M}\p{N}_.-]{1,80}$/u;

/** Takes an id, also as Slack copies it (`<@U1>`, `<#C1|ops>`), or a channel's `#name`. */
export function parseAddress(written: string): Address {
  if (NAME.test(written)) return { address: written.normalize('NFC').toLowerCase(), shared: true };
  const bare = /^<[@#](\w+)(?:\|[^>]*)?>$/.exec(written)?.[1] ?? written.replace(/^@/, '');
  // "general" and "walter" start as ids do, so lower case is taken only from what has an id's digit.
  const id = /^.\d/.test(bare) ? bare.toUpperCase() : bare;
  if (ID.test(id)) return { address: id, shared: /^[CG]/.test(id) };
  throw new AddressError(
    'Give a member id such as slack:U0123ABCD (in their profile, under "Copy member ID"), a channel id such as slack:C0123ABCD, or slack:#name.',
  );
}
