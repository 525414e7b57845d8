import { timingSafeEqual } from 'node:crypto';
import type { Attachment, FileInfo } from '../../model/file.js';
import type { Links } from '../../protocol/questions.js';
import { base32, type CopyRef } from '../ids.js';
import type { Keyring } from './keyring.js';

// A token is `aw`, 20 characters of question id, 3 of copy number and 16 of signature (80 bits).
// It is short enough for an SMS and for a mail address, and nothing is stored for it.

const SIGNATURE_LENGTH = 16;
const TOKEN = /^aw([0-9a-v]{20})([0-9a-v]{3})([0-9a-v]{16})$/;
/** A review link's token is `awr`, 16 characters that name its stored list, and the signature. */
const LIST_TOKEN = /^(awr[0-9a-v]{16})([0-9a-v]{16})$/;
/** Where a mail client may have wrapped and quoted the line. */
const WRAP = String.raw`(?:=?\r?\n[> ]{0,8})?`;
const DIGIT = `(?:${WRAP}[0-9a-v])`;
/** Finds what may be a token in running text. The signature then decides. */
const TOKEN_IN_TEXT = new RegExp(`(?=(a${WRAP}w${DIGIT}{39}))`, 'gi');
/** An API key, an inbox link's token or a session's. Only the exact shape will do, or answers would lose innocent words. */
const CREDENTIAL = new RegExp(`aw[iks]_(?:${DIGIT}{10}${WRAP}_)?${DIGIT}{40}`, 'gi');
/** A link that a quoting app has cut short or broken in two. Its signature fails, but the rest could be guessed. */
const PARTIAL_LINK = new RegExp(`(?<=(?:/|%2f)(?:a|answers)(?:/|%2f))a${WRAP}w${DIGIT}{24,39}`, 'gi');
/** A review link's token: whole wherever it stands, or after its path even if it was cut short. */
const LIST_LINK = new RegExp(
  `(?<=(?:/|%2f)r(?:/|%2f))a${WRAP}w${WRAP}r${DIGIT}{16,32}|(?<![0-9a-z])a${WRAP}w${WRAP}r${DIGIT}{32}(?![0-9a-z])`,
  'gi',
);
const REMOVED = '[link removed]';

/** A `link` opens the answer page, and a `file` token only its files. A `reply` token only names the copy that a mail is about, and a `digest` token the digest that starts with it. */
const PURPOSES = ['link', 'reply', 'file', 'digest'] as const;
export type TokenPurpose = (typeof PURPOSES)[number];

export class Tokens {
  constructor(
    private readonly keyring: Keyring,
    private readonly publicUrl: string,
  ) {}

  issue(purpose: TokenPurpose, { questionId, copy }: CopyRef): string {
    const body = `aw${questionId.slice(2)}${copy.toString(32).padStart(3, '0')}`;
    return body + base32(this.keyring.sign(`${purpose}:${body}`), SIGNATURE_LENGTH);
  }

  linksOf(copy: CopyRef): Links {
    const token = this.issue('link', copy);
    return { pageUrl: `${this.publicUrl}/a/${token}`, answerUrl: `${this.publicUrl}/api/answers/${token}` };
  }

  attachmentsOf(copy: CopyRef, files: FileInfo[]): Attachment[] {
    const folder = `${this.publicUrl}/f/${this.issue('file', copy)}`;
    return files.map((file, index) => ({ ...file, url: `${folder}/${index + 1}` }));
  }

  /** The token is in the fragment, which a browser sends to no server, proxy or referrer. */
  inboxUrlOf(token: string): string {
    return `${this.publicUrl}/me#${token}`;
  }

  verify(purpose: TokenPurpose, token: string): CopyRef | null {
    const [, id, copy, signature] = TOKEN.exec(token.toLowerCase()) ?? [];
    if (!id || !copy || !signature) return null;
    const isGenuine = this.isSigned(`${purpose}:aw${id}${copy}`, signature);
    return isGenuine ? { questionId: `q_${id}`, copy: Number.parseInt(copy, 32) } : null;
  }

  /** A name for a list, which nobody can work out. Without a signature it opens nothing. */
  nameList(list: string): string {
    return `awr${base32(this.keyring.sign(`list:${list}`), SIGNATURE_LENGTH)}`;
  }

  reviewUrlOf(name: string): string {
    return `${this.publicUrl}/r/${name}${base32(this.keyring.sign(`review:${name}`), SIGNATURE_LENGTH)}`;
  }

  /** The name of the list that a review link's token is for. */
  verifyReview(token: string): string | null {
    const [, name, signature] = LIST_TOKEN.exec(token.toLowerCase()) ?? [];
    return name && signature && this.isSigned(`review:${name}`, signature) ? name : null;
  }

  /** Removes our tokens from what a person or provider wrote, since the agent will read it. */
  scrub(text: string): string {
    let scrubbed = text.replace(CREDENTIAL, REMOVED);
    for (const [, written = ''] of text.matchAll(TOKEN_IN_TEXT)) {
      const token = written.replace(/[^0-9a-z]/gi, '');
      if (PURPOSES.some((purpose) => this.verify(purpose, token)))
        scrubbed = scrubbed.replaceAll(written, REMOVED);
    }
    return scrubbed.replace(PARTIAL_LINK, REMOVED).replace(LIST_LINK, REMOVED);
  }

  private isSigned(message: string, signature: string): boolean {
    return this.keyring
      .signatures(message)
      .some((expected) =>
        timingSafeEqual(Buffer.from(base32(expected, SIGNATURE_LENGTH)), Buffer.from(signature)),
      );
  }
}
