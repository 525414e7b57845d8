import {
  type Act,
  type Copy,
  fieldsOf,
  fileFieldsOf,
  type InputRequest,
  isDigestId,
  type MessageKey,
  menuOf,
  message,
  presentCopy,
  type ReplyResult,
  type TransportHost,
} from '../../../src/channel/index.js';
import { CAN } from '../abilities.js';
import { domainOf, isSameSender } from '../address.js';
import type { EmailConfig } from '../config.js';
import { htmlToText } from '../cutting/html-text.js';
import { cutReply, type Expected, type Setting } from '../cutting/index.js';
import { render } from '../render/index.js';
import { tokensIn } from '../thread.js';
import { filesFor, isProtected, leansOnAttachment, leavesOutFile } from './attachments.js';
import { isReaction, type Machine, machineBehind, readsLikeMachine } from './automatic.js';
import { readBounce, returnedIn } from './bounce.js';
import { failsDmarc } from './dmarc.js';
import { type Mail, parseMail } from './parse.js';
import { subjectChange } from './subject.js';

/** What became of a mail. */
export type Result = ReplyResult['kind'] | 'bounced' | 'automatic' | 'not-mail';

const MOST_TOKENS = 20;
const SMALL_MAIL = 512 * 1024;
/** Why a mail was ignored. Only the history says so. */
const IGNORED: Record<Machine, string> = {
  report: "It is a mail system's report, and does not say that the question failed to arrive.",
  responder: 'It is marked as an automatic reply.',
  list: 'It comes from a mailing list.',
};

/** Takes each mail that comes in, by either route, to the broker. It throws only if that could not be stored. */
export class Reader {
  private lastLarge: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly config: EmailConfig,
    private readonly host: TransportHost,
  ) {}

  async read(raw: Buffer, isWhole: boolean): Promise<Result> {
    const result = await (raw.length > SMALL_MAIL ? this.readLarge(raw, isWhole) : this.take(raw, isWhole));
    this.host.log.debug({ result }, 'mail read');
    return result;
  }

  /** Large replies are parsed one at a time. Of any other mail only the start is, where a bounce returns ours. */
  private async readLarge(raw: Buffer, isWhole: boolean): Promise<Result> {
    const head = await parseMail(raw, false);
    const isReply = head !== null && (await this.copiesInThread(head)).length > 0;
    if (!isReply) return this.take(raw.subarray(0, SMALL_MAIL), isWhole);
    const taking = this.lastLarge.then(() => this.take(raw, isWhole));
    this.lastLarge = taking.catch(() => {});
    return taking;
  }

  private async take(raw: Buffer, isWhole: boolean): Promise<Result> {
    const mail = await parseMail(raw, isWhole);
    if (!mail) return 'not-mail';
    const threaded = await this.copiesInThread(mail);
    const copies = threaded.length > 0 ? threaded : await this.copiesOf(tokensIn(returnedIn(mail)));
    const author = mail.from?.address ?? '';
    const own = copies.find(({ to }) => to === author) ?? copies.find(({ to }) => isSameSender(to, author));
    const copy = own ?? copies[0];
    const machine = machineBehind(mail, own !== undefined && subjectChange(mail.subject, own) === 'none');
    if (machine && machine !== 'relayed') return copy ? this.automatic(mail, copy, machine) : 'automatic';
    if (!copy) return 'unknown';

    const from = senderOf(mail, own);
    const isTheirs = from === copy.to;
    const doubt = isTheirs ? this.doubtAbout(mail, copy, threaded) : 'notice.notAsked';
    const why = machine ? 'mail.relayed' : doubt;
    const now = this.host.now();
    const result = await this.host.emit({
      ...(why ? unreadable(why) : this.actOf(mail, copy)),
      copyId: copy.id,
      from,
      messageId: mail.identity,
      place: (isTheirs && mail.messageId) || undefined,
      // A sender's clock may be wrong, but nobody answers before being asked or in the future.
      writtenAt: Math.min(now, Math.max(mail.date ?? now, Date.parse(copy.question.createdAt))),
    });
    return result?.kind ?? 'unknown';
  }

  private async automatic(mail: Mail, { id: copyId }: Copy, machine: Machine): Promise<Result> {
    const error = readBounce(mail);
    const ignored = { copyId, from: senderOf(mail), reason: IGNORED[machine], messageId: mail.identity };
    await this.host.inbox.report(error ? { kind: 'failed', copyId, error } : { kind: 'ignored', ...ignored });
    return error ? 'bounced' : 'automatic';
  }

  /** Why the mail is no answer, whatever its words are. */
  private doubtAbout(mail: Mail, copy: Copy, threaded: Copy[]): MessageKey | null {
    if (!mail.isWhole) return 'mail.broken';
    if (threaded.some(({ question }) => question.id !== copy.question.id)) return 'mail.twoQuestions';
    if (threaded.length === 0 || this.isOnlyCopied(mail)) return 'mail.notToUs';
    if (isProtected(mail)) return 'mail.protected';
    return isReaction(mail) ? 'mail.reaction' : null;
  }

  private actOf(mail: Mail, copy: Copy): Act {
    if (isDigestId(copy.id)) return this.actOnDigest(mail, copy);
    const setting = this.settingOf(mail, copy);
    const cut = cutReply(mail, setting);
    const { files, mayHaveMore } = filesFor(copy, mail);
    if (cut.kind === 'unreadable' && cut.reason !== 'empty') return unreadable(`mail.${cut.reason}`);
    const text = cut.kind === 'unreadable' ? '' : cut.text;
    if (files.length > 0) {
      if (readsLikeMachine(text, mail)) return unreadable('mail.machine');
      return { kind: 'unreadable', why: message('mail.attachment'), enclosed: { files, text } };
    }
    if (mayHaveMore && (!text || leavesOutFile(copy, text) || leansOnAttachment(mail, text, false)))
      return { kind: 'unreadable', why: message('mail.mayBeSignature'), offersPage: true };
    if (cut.kind === 'unreadable') return unreadable('mail.empty');
    // The broker refuses stray words beside a choice, but would take any words as a text.
    const takesAnyWords = setting.expected !== 'choice' && copy.question.request.type !== 'file';
    const change = subjectChange(mail.subject, copy);
    if (change === 'extended' || (change === 'rewritten' && takesAnyWords)) return unreadable('mail.subject');
    if (leansOnAttachment(mail, cut.text, takesAnyWords))
      return unreadable(fileFieldsOf(copy.question.request).length > 0 ? 'file.missing' : 'mail.attachment');
    return readsLikeMachine(cut.text, mail) ? unreadable('mail.machine') : cut;
  }

  /** Its lines may answer questions of any type, so they are cut as warily as a text is. */
  private actOnDigest(mail: Mail, digest: Copy): Act {
    const cut = cutReply(mail, { ...this.settingOf(mail, digest), expected: 'line', texts: [], topic: '' });
    if (cut.kind === 'unreadable') return unreadable(`mail.${cut.reason}`);
    if (leansOnAttachment(mail, cut.text, false)) return unreadable('mail.attachment');
    return readsLikeMachine(cut.text, mail) ? unreadable('mail.machine') : cut;
  }

  private settingOf(mail: Mail, copy: Copy): Setting {
    const { request } = copy.question;
    const { from, replyTo } = this.config;
    // The mail may have gone out in English, before askwire knew the person's language.
    const texts = [...new Set([copy.locale, 'en'])].flatMap((locale) => {
      const { text, html } = render(presentCopy({ ...copy, locale, closure: null }, CAN), copy, replyTo);
      return [text, htmlToText(html) ?? ''];
    });
    return {
      expected: expectedOf(request),
      // A reply may quote a part of the agent's message, with none of our markers.
      texts: [...texts, ...(copy.messages ?? []).flatMap(({ from, text }) => (from === 'agent' ? text : []))],
      prompt: request.prompt,
      senders: [from.address, from.name.toLowerCase(), replyTo ?? '', copy.replyToken].filter(Boolean),
      writer: [mail.from?.name, copy.to.split(/[+@]/)[0], copy.person].join(' '),
      domain: domainOf(copy.to),
      topic: fieldsOf(request)
        .flatMap((field) => [field.prompt, ...menuOf(field).map(({ label }) => label)])
        .join(' '),
    };
  }

  /** A "yes" to a colleague, with us in Cc, is not an answer. */
  private isOnlyCopied({ to, cc }: Mail): boolean {
    const isOurs = (address: string): boolean =>
      tokensIn(address).length > 0 || address === this.config.replyTo || address === this.config.from.address;
    return to.length > 0 && !to.some(isOurs) && cc.some(isOurs);
  }

  /** The copies that the mail is addressed to or answers, or else the earlier ones of its thread. */
  private async copiesInThread(mail: Mail): Promise<Copy[]> {
    const headers = ['delivered-to', 'x-original-to', 'in-reply-to'].flatMap(mail.headers);
    const named = await this.copiesOf(tokensIn([...mail.to, ...mail.cc, ...headers].join(' ')));
    return named.length > 0 ? named : this.copiesOf(tokensIn(mail.headers('references').join(' ')).reverse());
  }

  private async copiesOf(tokens: string[]): Promise<Copy[]> {
    const copies = await Promise.all(
      tokens.slice(0, MOST_TOKENS).map((token) => this.host.inbox.getByReplyToken(token)),
    );
    return copies.filter((copy) => copy !== null);
  }
}

/** An author who cannot be believed gets a name that is nobody's address, so the broker refuses and records it. */
function senderOf(mail: Mail, own?: Copy): string {
  if (!mail.from) return '(no single sender)';
  return failsDmarc(mail) ? `${mail.from.address} (failed DMARC)` : (own?.to ?? mail.from.address);
}

function unreadable(why: MessageKey): Act {
  return { kind: 'unreadable', why: message(why) };
}

function expectedOf(request: InputRequest): Expected {
  if (request.type === 'textarea' || request.type === 'file') return 'prose';
  if (request.type === 'form')
    return request.fields.some(({ type }) => type === 'textarea') ? 'line' : 'choice';
  return request.type === 'text' ? 'line' : 'choice';
}
