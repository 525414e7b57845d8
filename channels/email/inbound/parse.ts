import { createHash } from 'node:crypto';
import { type AddressObject, type ParsedMail, simpleParser } from 'mailparser';
import { type Mailbox, standardAddress } from '../address.js';

/** A mail that came in. All of it is the sender's say-so. */
export interface Mail {
  /** The same when the mail is delivered again. */
  identity: string;
  messageId: string | null;
  /** Null unless the mail has exactly one author. */
  from: Mailbox | null;
  to: string[];
  cc: string[];
  subject: string;
  date: number | null;
  text: string | undefined;
  html: string | undefined;
  parts: { type: string; content: Buffer }[];
  /** False if only the headers could be read. */
  isWhole: boolean;
  /** Each header of that lower-case name, from the top, unfolded and not decoded. */
  headers(name: string): string[];
}

const LONGEST_HEAD = 256 * 1024;
const OPTIONS = {
  skipHtmlToText: true,
  skipTextToHtml: true,
  skipImageLinks: true,
  keepCidLinks: true,
  keepDeliveryStatus: true,
  ignoreEmbedded: true,
  maxHeadSize: LONGEST_HEAD,
};

/** Null for what is not a mail. */
export async function parseMail(given: Buffer, isWhole: boolean): Promise<Mail | null> {
  // A saved file may start with a byte-order mark or empty lines, which would hide its headers.
  const lead = /^(?:\xef\xbb\xbf)?\s*/.exec(given.toString('latin1', 0, 100))?.[0].length;
  const raw = withLineFeeds(given.subarray(lead));
  const whole = isWhole ? await simpleParser(raw, OPTIONS).catch(() => null) : null;
  const parsed = whole ?? (await simpleParser(headOf(raw), OPTIONS).catch(() => null));
  if (!parsed?.headerLines.some(({ key }) => key === 'from' || key === 'return-path')) return null;

  const headers = (name: string): string[] =>
    parsed.headerLines
      .filter(({ key }) => key === name)
      .map(({ line }) =>
        line
          .slice(line.indexOf(':') + 1)
          .replace(/\s+/g, ' ')
          .trim(),
      );
  const messageId = /<[!-;=?-~]{1,250}>/.exec(headers('message-id')[0] ?? '')?.[0] ?? null;
  const { subject = '', text, html } = parsed;
  // Without an id, what the sender wrote stands in for one. Servers add headers on each delivery.
  const identity =
    messageId ?? JSON.stringify([['from', 'to', 'date', 'in-reply-to'].map(headers), text, html]);
  return {
    identity: createHash('sha256').update(identity).digest('base64url').slice(0, 24),
    messageId,
    from: headers('from').length === 1 ? authorOf(parsed) : null,
    to: addressesOf(parsed.to),
    cc: addressesOf(parsed.cc),
    subject: subject.slice(0, 1000),
    date: Date.parse(headers('date')[0]?.slice(0, 100) ?? '') || null,
    text,
    html: html || undefined,
    parts: parsed.attachments.map(({ contentType, content }) => ({ type: contentType, content })),
    isWhole: whole !== null,
    headers,
  };
}

/** With bare carriage returns, the whole mail would read as one header. */
function withLineFeeds(raw: Buffer): Buffer {
  return raw.includes('\n') ? raw : Buffer.from(raw.toString('latin1').replaceAll('\r', '\n'), 'latin1');
}

function headOf(raw: Buffer): Buffer {
  const end = raw.toString('latin1', 0, LONGEST_HEAD).search(/\r?\n\r?\n/);
  return raw.subarray(0, Math.max(0, end));
}

function authorOf({ from }: ParsedMail): Mailbox | null {
  // An unquoted "Lee, Ann <ann@example.com>" parses as a bare name and then a mailbox.
  const entries = from?.value ?? [];
  const [only, ...more] = entries.filter(({ address, group }) => address || group);
  const address = more.length === 0 ? standardAddress(only?.address ?? '') : null;
  return address
    ? {
        name: entries
          .map(({ name }) => name)
          .join(' ')
          .slice(0, 200),
        address,
      }
    : null;
}

function addressesOf(header: AddressObject | AddressObject[] | undefined): string[] {
  return [header ?? []]
    .flat()
    .flatMap(({ value }) => value.flatMap(({ address }) => address?.toLowerCase() ?? []));
}
