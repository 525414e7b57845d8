import { checkField } from '../../model/check-field.js';
import type { FieldValue } from '../../model/request.js';
import {
  MAX_MESSAGE_BYTES,
  MAX_MESSAGES,
  type ThreadMessage,
  threadMessageSchema,
} from '../../model/thread.js';
import type { Page } from '../../protocol/common.js';
import type { AgentMessageBody } from '../../protocol/questions.js';
import { mayReadBack } from '../../reading/read-reply.js';
import { digest } from '../../store/names.js';
import type { QuestionRecord, Recipient } from '../../store/record.js';
import { checkSize } from '../ask/sizes.js';
import type { Principal } from '../auth/principal.js';
import { changeFor, readable, requirePending } from '../change-question.js';
import type { Core } from '../core.js';
import { isAddress } from '../directory/routing.js';
import { orRefuse, Refusal } from '../errors.js';
import type { EventHub, Wait } from '../events/hub.js';
import { randomText } from '../ids.js';
import { addAgentMessage } from '../transitions/thread.js';

/** A question's messages, oldest first. */
export async function messagesOf(
  { store }: Pick<Core, 'store'>,
  { id, progress }: QuestionRecord,
): Promise<ThreadMessage[]> {
  if (!progress.messageIds) return [];
  const history = await store.questions.history(id, 0, 2 ** 31);
  return history.filter(({ type }) => type === 'message').map((entry) => threadMessageSchema.parse(entry));
}

/** The thread as a page shows it. Someone who is out of a question sees nothing written since, and no recipient another's address. */
export async function messagesSeenBy(
  core: Pick<Core, 'store'>,
  record: QuestionRecord,
  recipient?: Recipient,
): Promise<ThreadMessage[] | undefined> {
  if (!record.asked.conversation) return undefined;
  return (await messagesOf(core, record))
    .filter(({ at }) => !recipient?.left || Date.parse(at) <= recipient.left.at)
    .map((each) =>
      recipient && each.by && each.by !== recipient.name && isAddress(each.by)
        ? { ...each, by: undefined }
        : each,
    );
}

/** The asker's side of a conversation. */
export class Threads {
  constructor(
    private readonly core: Core,
    private readonly hub: EventHub,
  ) {}

  /** Waits until there is a message after that one, or the question settles. */
  async list(caller: Principal, id: string, after: string, wait: Wait): Promise<Page<ThreadMessage>> {
    const record = await this.hub.until(
      id,
      (read) => readable(caller, id, read),
      ({ progress }) => Boolean(progress.settlement) || (progress.messageIds?.at(-1) ?? '') > after,
      wait,
    );
    return {
      data: (await messagesOf(this.core, record)).filter((each) => each.id > after),
      nextCursor: null,
    };
  }

  async reply(
    caller: Principal,
    id: string,
    body: AgentMessageBody,
    key?: string,
  ): Promise<{ sent: ThreadMessage; isNew: boolean }> {
    checkSize('text', body.text, MAX_MESSAGE_BYTES);
    // The id holds the key's digest, so a retry is known from the ids alone.
    const mark =
      key === undefined ? randomText(8) : Buffer.from(digest(key), 'base64url').toString('hex', 0, 6);
    const { record, result } = await changeFor(this.core, caller, 'ask', id, (change) => {
      const { asked, progress } = change;
      if (progress.messageIds?.some((each) => each.endsWith(mark))) return null;
      requirePending(change.record);
      if (!asked.conversation)
        throw Refusal.at(
          'conversation',
          'required',
          'This question was asked without "conversation: true", so it takes no messages.',
        );
      if ((progress.messageIds?.length ?? 0) >= MAX_MESSAGES) {
        const message = `A question holds at most ${MAX_MESSAGES} messages. Ask a new one with "replaces".`;
        throw Refusal.at('text', 'limit', message, 'limit_reached');
      }
      if (body.replyTo !== undefined && !progress.messageIds?.includes(body.replyTo))
        throw Refusal.at('replyTo', 'unknown', 'This question has no message with that id.');
      const suggest = this.suggestionOf(change.record, body.suggest);
      return addAgentMessage(change, body.text, suggest, mark, body.replyTo);
    });
    if (result) return { sent: result, isNew: true };
    const first = (await messagesOf(this.core, record)).find((each) => each.id.endsWith(mark));
    const suggest = this.suggestionOf(record, body.suggest);
    if (first?.text === body.text && JSON.stringify(first.suggest) === JSON.stringify(suggest))
      return { sent: first, isNew: false };
    const message = 'This key was used with a different body. Send the same body, or use a new key.';
    throw Refusal.at('Idempotency-Key', 'mismatch', message, 'idempotency_mismatch');
  }

  private suggestionOf({ asked, progress }: QuestionRecord, suggest: unknown): FieldValue | undefined {
    const { request } = asked;
    if (suggest === undefined || suggest === null) return undefined;
    const locales = [
      asked.locale ?? this.core.region.locale,
      ...progress.recipients.flatMap(({ locale }) => locale ?? []),
    ];
    if (request.type === 'form' || !locales.every((locale) => mayReadBack(request, locale))) {
      const message =
        'Nothing can be suggested for a confirm, a form, a file or a secret, or where an option could be taken for yes or no. Say it in "text", or ask again with "replaces".';
      throw Refusal.at('suggest', 'type', message);
    }
    checkSize('suggest', suggest, MAX_MESSAGE_BYTES);
    const checked = checkField(request, suggest);
    return orRefuse(
      checked.ok
        ? checked
        : { ok: false, problems: checked.problems.map((each) => ({ ...each, field: '' })) },
      'suggest',
    );
  }
}
