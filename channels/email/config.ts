import { type Env, isLoopback } from '../../src/channel/index.js';
import { LONGEST_LOCAL_PART, type Mailbox, parseMailbox } from './address.js';
import { TOKEN_LENGTH } from './thread.js';

export interface MailServer {
  url: URL;
  host: string;
  user: string;
  password: string;
  /** TLS from the first byte. */
  secure: boolean;
  /** A password goes unencrypted only to this machine, or with `?requireTLS=false`. */
  requireTLS: boolean;
}

export interface EmailConfig {
  smtp: MailServer;
  from: Mailbox;
  /** Null where people answer by link only. */
  replyTo: string | null;
  imap: MailServer | null;
  inboundSecret: string | null;
}

const SETTINGS = ['SMTP_URL', 'EMAIL_FROM', 'EMAIL_REPLY_TO', 'IMAP_URL', 'EMAIL_INBOUND_SECRET'] as const;
type Settings = Partial<Record<(typeof SETTINGS)[number], string>>;

const LONGEST_REPLY_NAME = LONGEST_LOCAL_PART - TOKEN_LENGTH - 1;

/** Null if no email setting is given. */
export function readConfig(env: Env): EmailConfig | { problems: string[] } | null {
  const given: Settings = Object.fromEntries(SETTINGS.map((name) => [name, env[name]?.trim() || undefined]));
  if (!Object.values(given).some(Boolean)) return null;

  const smtp = parseServer(given.SMTP_URL, 'smtp');
  const imap = parseServer(given.IMAP_URL, 'imap');
  const from = parseMailbox(given.EMAIL_FROM ?? '');
  const replyTo = parseMailbox(given.EMAIL_REPLY_TO ?? '')?.address ?? null;
  const canReceive = given.IMAP_URL ?? given.EMAIL_INBOUND_SECRET;
  const problems = [
    !smtp && urlProblem('SMTP_URL', given.SMTP_URL, 'smtps://USER:PASSWORD@smtp.example.com'),
    !from && 'Set EMAIL_FROM to one address, such as ask@example.com or "Askwire <ask@example.com>".',
    given.IMAP_URL &&
      !imap?.password &&
      urlProblem('IMAP_URL', given.IMAP_URL, 'imaps://USER:PASSWORD@imap.example.com'),
    (canReceive || given.EMAIL_REPLY_TO) &&
      !replyTo &&
      'Set EMAIL_REPLY_TO to the one address that takes replies, such as ask@example.com.',
    given.EMAIL_REPLY_TO &&
      !canReceive &&
      'EMAIL_REPLY_TO is set, but nothing reads the replies. Set IMAP_URL or EMAIL_INBOUND_SECRET.',
    replyTo &&
      replyTo.indexOf('@') > LONGEST_REPLY_NAME &&
      `EMAIL_REPLY_TO may have at most ${LONGEST_REPLY_NAME} characters before the @, to leave room for each question's token. Use a shorter address.`,
  ].filter((problem): problem is string => Boolean(problem));
  if (!smtp || !from || problems.length > 0) return { problems };
  return { smtp, from, replyTo, imap, inboundSecret: given.EMAIL_INBOUND_SECRET ?? null };
}

function urlProblem(name: string, value: string | undefined, example: string): string {
  return value
    ? `${name} must look like ${example}. Percent-encode any / ? # or % in the user or password.`
    : `Set ${name}, such as ${example}.`;
}

function parseServer(written: string | undefined, scheme: 'smtp' | 'imap'): MailServer | null {
  try {
    const url = new URL(written ?? '');
    const secure = url.protocol === `${scheme}s:`;
    if (!url.hostname || (!secure && url.protocol !== `${scheme}:`)) return null;
    // An unencoded / ? or # in a password pushes the real host out of its place.
    if (url.hash || `${url.pathname}${url.search}`.includes('@')) return null;
    const host = url.hostname.replace(/^\[|\]$/g, '');
    const chosen = url.searchParams.get('requireTLS');
    const requireTLS = chosen ? chosen !== 'false' : url.password !== '' && !isLoopback(host);
    decodeURIComponent(url.pathname);
    const [user = '', password = ''] = [url.username, url.password].map(decodeURIComponent);
    return { url, host, user, password, secure, requireTLS };
  } catch {
    return null;
  }
}

/** A server's own words may repeat what it was sent. */
export function withoutCredentials(text: string, { url, user, password }: MailServer): string {
  if (!password) return text;
  const encoded = [password, `\0${user}\0${password}`].map((each) => Buffer.from(each).toString('base64'));
  return [...encoded, url.password, password].reduce((safe, secret) => safe.replaceAll(secret, '***'), text);
}
