import {
  type ChannelHost,
  type Copy,
  fieldsOf,
  type InputRequest,
  menuOf,
  type ReplyContent,
  type ReplyResult,
} from '../../../src/channel/index.js';
import { domainOf } from '../address.js';
import type { EmailConfig } from '../config.js';
import { htmlToText } from '../cutting/html-text.js';
import { cutReply, type Expected } from '../cutting/index.js';
import type { Note, Sender } from '../sender.js';
import { tokensIn } from '../thread.js';
import { isAutomatic, isReaction, readsLikeMachine } from './automatic.js';
import { readBounce } from './bounce.js';
import { failsDmarc } from './dmarc.js';
import { type Mail, parseMail } from './parse.js';

/** What became of a mail. */
export type Result = ReplyResult['kind'] | 'bounced' | 'automatic' | 'not-mail';

const MOST_TOKENS = 20;

/** Takes each mail that comes in, by either route, to the broker. It throws only if that could not be stored. */
export class Reader {
  constructor(
    private readonly config: EmailConfig,
    private readonly sender: Sender,
    private readonly host: ChannelHost,
  ) {}

  async read(raw: Buffer, isWhole: boolean): Promise<Result> {
    const mail = await parseMail(raw, isWhole);
    const result = !mail
      ? 'not-mail'
      : isAutomatic(mail)
        ? await this.automatic(mail)
        : await this.reply(mail);
    this.host.log.debug({ result }, 'mail read');
    return result;
  }

  private async automatic(mail: Mail): Promise<Result> {
    const bounce = readBounce(mail);
    const [copy] = await this.copiesOf(bounce?.tokens ?? []);
    if (!bounce || !copy) return 'automatic';
    await this.host.inbox.report({ kind: 'failed', copyId: copy.id, error: bounce.error });
    return 'bounced';
  }

  private async reply(mail: Mail): Promise<Result> {
    const addressed = [...mail.to, ...mail.cc, ...['delivered-to', 'x-original-to'].flatMap(mail.headers)];
    const named = await this.copiesOf(tokensIn([...addressed, ...mail.headers('in-reply-to')].join(' ')));
    const earlier = tokensIn(mail.headers('references').join(' ')).reverse();
    const copies = named.length > 0 ? named : await this.copiesOf(earlier);
    const copy = copies.find(({ to }) => to === mail.from?.address) ?? copies[0];
    if (!copy) return 'unknown';

    const from = senderOf(mail);
    const now = this.host.now();
    const result = await this.host.inbox.reply({
      copyId: copy.id,
      from,
      messageId: mail.identity,
      // A sender's clock may be wrong, but nobody answers before being asked or in the future.
      writtenAt: Math.min(now, Math.max(mail.date ?? now, Date.parse(copy.question.createdAt))),
      content:
        from === copy.to ? this.contentOf(mail, copy, copies) : unreadable('The sender was not asked.'),
    });
    const note = noteFor(result, copy, from);
    const theirId = result.kind === 'forbidden' ? null : mail.messageId;
    if (note) this.sender.sendNote('copy' in result ? result.copy : copy, { ...note, theirId });
    return result.kind;
  }

  private contentOf(mail: Mail, copy: Copy, copies: Copy[]): ReplyContent {
    if (!mail.isWhole)
      return unreadable('That mail is too large or too broken to read. Reply without attachments.');
    if (copies.some(({ question }) => question.id !== copy.question.id))
      return unreadable('That mail names more than one question. Reply to each on its own.');
    if (this.isOnlyCopied(mail))
      return unreadable('That mail was written to someone else, so it was not taken as your answer.');
    if (isReaction(mail)) return unreadable('A reaction is not an answer. Reply in words.');

    const { request } = copy.question;
    const { from, replyTo } = this.config;
    const { text, html } = this.sender.renderQuestion(copy);
    const cut = cutReply(mail, {
      expected: expectedOf(request),
      texts: [text, htmlToText(html) ?? ''],
      senders: [from.address, from.name.toLowerCase(), replyTo ?? '', copy.replyToken].filter(Boolean),
      writer: [mail.from?.name, copy.to.split(/[+@]/)[0], copy.person].join(' '),
      domain: domainOf(copy.to),
      topic: fieldsOf(request)
        .flatMap((field) => [field.prompt, ...menuOf(field).map(({ label }) => label)])
        .join(' '),
    });
    if (cut.kind === 'unreadable') return cut;
    if (readsLikeMachine(cut.text))
      return unreadable(
        'That reads like an automatic reply, so nothing was recorded. If you wrote it, answer with a link.',
      );
    return { ...cut, wholeForm: true };
  }

  /** A "yes" to a colleague, with us in Cc, is not an answer. */
  private isOnlyCopied({ to, cc }: Mail): boolean {
    const isOurs = (address: string): boolean =>
      tokensIn(address).length > 0 || address === this.config.replyTo || address === this.config.from.address;
    return to.length > 0 && !to.some(isOurs) && cc.some(isOurs);
  }

  private async copiesOf(tokens: string[]): Promise<Copy[]> {
    const copies = await Promise.all(
      tokens.slice(0, MOST_TOKENS).map((token) => this.host.inbox.getByReplyToken(token)),
    );
    return copies.filter((copy) => copy !== null);
  }
}

/** An author who cannot be believed gets a name that is nobody's address, so the broker refuses and records it. */
function senderOf(mail: Mail): string {
  if (!mail.from) return '(no single sender)';
  return failsDmarc(mail) ? `${mail.from.address} (failed DMARC)` : mail.from.address;
}

function unreadable(message: string): ReplyContent {
  return { kind: 'unreadable', message };
}

function expectedOf(request: InputRequest): Expected {
  if (request.type === 'textarea') return 'prose';
  if (request.type === 'form')
    return request.fields.some(({ type }) => type === 'textarea') ? 'line' : 'choice';
  return request.type === 'text' ? 'line' : 'choice';
}

/** Notes go only to the address that was asked, never to a stranger. */
function noteFor(result: ReplyResult, copy: Copy, from: string): Omit<Note, 'theirId'> | null {
  switch (result.kind) {
    case 'accepted':
    case 'vote-counted':
      return { kind: 'receipt', message: result.message };
    case 'closed':
      return { kind: 'closed', message: `Your reply changed nothing. ${result.message}` };
    case 'invalid':
    case 'ambiguous':
    case 'next-field':
      return result.message ? { kind: 're-ask', message: result.message } : null;
    case 'forbidden': {
      // People often reply from another address of theirs, and must not be left thinking that it counted.
      const doubt = `It could not be shown to come from ${copy.to}. If it was yours, answer with a link below.`;
      const message = `A reply was not counted. ${from === copy.to ? result.message : doubt}`;
      return copy.closure ? null : { kind: 'refused', message };
    }
    default:
      return null;
  }
}
