import { message } from '../../messages/index.js';
import type { Copy } from '../../model/copy.js';
import { isDigestId } from '../../model/digest.js';
import type { ReplyResult } from '../inbox.js';
import type { Inbound } from '../transport.js';
import { enclosedIn, takesFiles, withEnclosed, withFileValues } from './files.js';
import { takeHeld } from './held.js';
import { Line } from './line.js';
import { LineExchange } from './line-exchange.js';
import { mayPassForAnswer } from './match.js';
import { contentOfPress } from './press.js';
import { Sender } from './sender.js';
import { unlessSplit } from './split.js';
import { formsOf, type Talk } from './talk.js';

/** One thing that a person did, from finding its copy to telling them what came of it. */
export class Exchange {
  private readonly sender: Sender;

  constructor(
    private readonly talk: Talk,
    private readonly event: Inbound,
  ) {
    this.sender = new Sender(
      talk,
      event,
      !['press', 'ticks', 'value', 'draft', 'message'].includes(event.kind),
    );
  }

  async run(): Promise<ReplyResult | null> {
    const { talk, event, sender } = this;
    const person = event.emails && (await talk.host.notices.recognize(event.from, event.emails));
    const linked = person && !event.room && message('address.linked', { name: person.name });
    if (event.kind === 'hello') {
      await sender.tell(linked || (await talk.host.notices.greet(event, event.token)));
      return null;
    }
    if (linked && person.isNew && event.kind === 'text') await sender.tell(linked);
    if (event.copyId !== undefined) {
      const copy = await sender.open(event.copyId);
      return copy && (isDigestId(copy.id) ? this.actOnDigest(copy) : this.actOn(copy));
    }
    return new LineExchange(talk, await unlessSplit(talk, event, sender.at), sender).run();
  }

  private async actOnDigest(digest: Copy): Promise<ReplyResult | null> {
    const { talk, event, sender } = this;
    if (formsOf(talk, digest.to).includes(event.from))
      return new LineExchange(talk, event, sender, digest).run();
    // Only a token gets a stranger this far.
    await sender.tell(message('several.notYours', { address: digest.to }), {
      kind: 'several',
      about: digest,
    });
    return null;
  }

  private async actOn(copy: Copy): Promise<ReplyResult | null> {
    const { talk, event, sender } = this;
    const enclosed = enclosedIn(event);
    if (enclosed && takesFiles(copy))
      return sender.replyPrepared(copy, await withEnclosed(talk, copy, enclosed));
    switch (event.kind) {
      case 'text':
        // Every mail names its question, so naming it shows no intent to answer.
        if (talk.can.token && mayPassForAnswer(copy, event.text))
          return sender.replyUnread(copy, message('mail.smallTalk'), {});
        return sender.reply(copy, sender.typed(event.text, event.comment));
      case 'unreadable':
        return sender.replyUnread(copy, event.why, { offersPage: event.offersPage });
      case 'value':
        return sender.replyPrepared(copy, await withFileValues(talk, copy, event));
      case 'draft':
        return sender.reply(copy, { kind: 'draft', values: event.values });
      case 'message':
        return sender.reply(copy, { kind: 'message', text: event.text });
      case 'press':
        return this.press(copy, event.action, event.comment);
      case 'refused':
      case 'aside':
        await sender.tell(event.why, {
          about: copy,
          offersPage: event.kind === 'refused' && event.offersPage,
        });
        return null;
      default:
        throw new Error(`An ${event.kind} is for an address, so it takes no copyId.`);
    }
  }

  private async press(copy: Copy, action: string, comment?: string): Promise<ReplyResult | null> {
    if (action.startsWith('use:')) return this.useHeld(copy, action.slice('use:'.length));
    const content = contentOfPress(copy, action);
    if (content?.kind === 'value' || content?.kind === 'dismiss')
      return this.sender.reply(copy, { ...content, comment });
    if (content) return this.sender.reply(copy, content);
    // Whatever else was pressed, the page can do it.
    if (copy.closure) await this.sender.tell('', { about: copy, kind: 'closed' });
    else await this.sender.tell(message('notice.usePage'), { about: copy, offersPage: true });
    return null;
  }

  /** The person has said which question their reply was for. */
  private async useHeld(copy: Copy, messageId: string): Promise<ReplyResult | null> {
    const { talk, event, sender } = this;
    const held = await takeHeld(talk, messageId, event.from, copy.id);
    if (typeof held === 'string') {
      await sender.tell(message(held === 'gone' ? 'match.heldGone' : 'match.heldTaken'), { region: copy });
      return null;
    }
    const result = await new Sender(talk, { ...event, writtenAt: held.at }, false).reply(
      copy,
      sender.typed(held.text),
      { messageId },
    );
    if (held.spot)
      await Line.change(talk, held.spot, async (line) =>
        line.noteWriting(event.from, held.at ?? 0, copy.shared),
      ).catch((error: unknown) => sender.warn(error));
    return result;
  }
}
