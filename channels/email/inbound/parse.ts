import { hash } from 'node:crypto';
import { type AddressObject, type Attachment, type ParsedMail, simpleParser } from 'mailparser';
import { type Mailbox, standardAddress } from '../address.js';
import type { Body } from '../cutting/index.js';

export interface Part {
  type: string;
  name: string;
  content: Buffer;
  /** A picture that the HTML shows in place. */
  isEmbedded: boolean;
}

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
  /** More of the body, which a server turned into attachments. */
  sequels: Body[];
  parts: Part[];
  /** False if only the headers could be read. */
  isWhole: boolean;
  /** Each header of that lower-case name, from the top, unfolded and not decoded. */
  headers(name: string): string[];
}

const LONGEST_HEAD = 256 * 1024;
/** The parser's memory grows with each line. The largest mail, all in base64, has fewer. */
const MOST_LINES = 450_000;
const MOST_SEQUELS = 20;
const [LF, CR] = [10, 13];
const UNDECODED = { text: '\ufffd', html: undefined };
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
  const whole = isWhole && !hasTooManyLines(raw) ? await simpleParser(raw, OPTIONS).catch(() => null) : null;
  const parsed = whole ?? (await simpleParser(headOf(raw), OPTIONS).catch(() => null));
  if (!parsed?.headerLines.some(({ key }) => ['from', 'to', 'return-path'].includes(key))) return null;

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
  const { subject = '', text, html, attachments } = parsed;
  const sequels = attachments.filter(isSequel).slice(0, MOST_SEQUELS);
  // A text and an HTML part that are not alternatives follow one another.
  const isSplit =
    Boolean(text?.trim() && html) && !/multipart\/alternative/i.test(raw.toString('latin1', 0, LONGEST_HEAD));
  // Without an id, what the sender wrote stands in for one. Servers add headers on each delivery.
  const identity =
    messageId ?? JSON.stringify([['from', 'to', 'date', 'in-reply-to'].map(headers), text, html]);
  return {
    identity: hash('sha256', identity, 'base64url').slice(0, 24),
    messageId,
    from: headers('from').length === 1 ? authorOf(parsed) : null,
    to: addressesOf(parsed.to),
    cc: addressesOf(parsed.cc),
    subject: subject.slice(0, 1000),
    date: Date.parse(headers('date')[0]?.slice(0, 100) ?? '') || null,
    text,
    html: (!isSplit && html) || undefined,
    sequels: [...(isSplit && html ? [{ html }] : []), ...(await Promise.all(sequels.map(bodyOf)))],
    parts: attachments.filter((each) => !sequels.includes(each)).map((each) => partOf(each, html || '')),
    isWhole: whole !== null,
    headers,
  };
}

/** Apple Mail puts the words after a picture in a part of their own, which Exchange renames ATT00001. */
function isSequel({ contentType, filename }: Attachment): boolean {
  return /^text\/(?:plain|html)$/.test(contentType) && /^(?:ATT\d+\.+(?:txt|html?))?$/i.test(filename ?? '');
}

/** Parsed as a mail of its own, the part is decoded as any body is. */
async function bodyOf({ headers, contentType, content }: Attachment): Promise<Body> {
  const declared = headers.get('content-type');
  const params = typeof declared === 'object' && 'params' in declared ? Object.entries(declared.params) : [];
  const head = `Content-Type: ${[contentType, ...params.map((param) => param.join('='))].join('; ')}\r\n\r\n`;
  const { text, html } = await simpleParser(Buffer.concat([Buffer.from(head), content]), OPTIONS).catch(
    () => UNDECODED,
  );
  return { text, html: html || undefined };
}

function partOf(
  { contentType, filename = '', content, related = false, cid }: Attachment,
  html: string,
): Part {
  return {
    type: contentType,
    name: filename,
    content,
    isEmbedded:
      contentType.startsWith('image/') && (related || (cid !== undefined && html.includes(`cid:${cid}`))),
  };
}

/** With bare carriage returns, the whole mail would read as one header. */
function withLineFeeds(raw: Buffer): Buffer {
  return raw.includes('\n') ? raw : Buffer.from(raw.map((byte) => (byte === CR ? LF : byte)));
}

function hasTooManyLines(raw: Buffer): boolean {
  let at = -1;
  for (let lines = 0; lines <= MOST_LINES; lines++) {
    at = raw.indexOf(LF, at + 1);
    if (at < 0) return false;
  }
  return true;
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
