import type { RespondFn } from '@slack/bolt';
import type { ModalView } from '@slack/types';
import {
  type Act,
  type Card,
  type Copy,
  message,
  type Origin,
  presentCopy,
  translator,
} from '../../../src/channel/index.js';
import type { Slack } from '../client.js';
import { refOf } from '../place.js';
import { edit } from '../post.js';
import { renderAskBack } from '../render/ask-back.js';
import { ANSWER_BLOCK, needsPage } from '../render/buttons.js';
import { renderNotice } from '../render/message.js';
import { filledIn, renderDetails, renderModal } from '../render/modal.js';
import { CAN } from '../render/text.js';
import { tellFailure } from './failure.js';
import { refreshHome } from './home.js';
import { type Action, inputIn, tickedIn, valueIn } from './payloads.js';
import { Trigger } from './trigger.js';

export const BUTTONS =
  /^(?:pick:\d+|submit|always|skip|dismiss|open|details|page|ask|yes:.+|all:\w+|ticked:(?:yes|no)|use:(?:\w+:)?[\d.]+)$/;

/** A button in a message or on the Home tab. Its value is the copy's id. */
export async function onButton(slack: Slack, action: Action, respond: RespondFn | undefined): Promise<void> {
  const { user, channel, container, view, actions } = action;
  const [{ action_id: id, value }] = actions;
  const origin = {
    from: user.id,
    copyId: value ?? '',
    place: refOf(channel?.id ?? user.id, container?.thread_ts),
    // Only the response URL reaches someone who is not in the channel.
    respond:
      respond &&
      (async (card: Card): Promise<void> =>
        void (await respond({ ...renderNotice(card), response_type: 'ephemeral', replace_original: false }))),
  };
  const trigger = new Trigger(slack, action.trigger_id, async () =>
    translator((await slack.host.inbox.get(origin.copyId, user.id)) ?? (await slack.host.regionOf(user.id))),
  );
  if (id === 'open' || id === 'details' || id === 'ask') trigger.hold();
  try {
    const act = await actOf(slack, action, origin, trigger);
    const result = act && (await slack.host.emit({ ...origin, ...act }));
    if (result?.kind === 'closed') mend(slack, result.copy, action);
    if (view?.type === 'home') refreshHome(slack, user.id);
  } catch (error) {
    slack.warn('a press could not be handled', error);
    slack.later(() => tellFailure(slack, origin, error));
  } finally {
    trigger.release();
  }
}

/** Null if there is nothing to hand to the broker, as when a modal has opened. */
async function actOf(
  slack: Slack,
  action: Action,
  origin: Origin & { copyId: string },
  trigger: Trigger,
): Promise<Act | null> {
  const [{ action_id: id }] = action.actions;
  if (id.startsWith('ticked:'))
    return { kind: 'ticks', copyIds: tickedIn(action.state), value: id === 'ticked:yes' };
  // In format 1, this button named the held reply by its `ts` alone.
  if (!/^(?:open|details|submit|page|ask)$/.test(id))
    return { kind: 'press', action: id.replace(/^use:(?=[\d.]+$)/, `use:${action.channel?.id}:`) };

  const copy = await slack.host.open(origin);
  if (!copy) return null;
  if (id === 'ask' && !copy.closure) {
    const { channel, container, user } = action;
    const thread = container?.thread_ts ?? (container?.is_ephemeral ? undefined : container?.message_ts);
    return show(slack, trigger, renderAskBack(copy, refOf(channel?.id ?? user.id, thread)));
  }
  if (id !== 'details' && (id === 'page' || copy.closure || needsPage(copy))) {
    mend(slack, copy, action);
    return { kind: 'press', action: 'page' };
  }
  const { request } = copy.question;
  const input = inputIn(action.state, ANSWER_BLOCK);
  const value = input && request.type !== 'form' ? valueIn(request, input) : undefined;
  if (id === 'submit')
    return value === undefined || value === null
      ? { kind: 'refused', why: message('slack.chooseFirst') }
      : { kind: 'value', value };
  // What was chosen in the message comes along, or the modal would quietly put the default in its place.
  const values = filledIn(copy, value === undefined ? {} : { [request.id]: value });
  return show(
    slack,
    trigger,
    id === 'details' ? renderDetails(copy) : renderModal(copy, values, action.view?.type === 'home'),
  );
}

async function show(slack: Slack, trigger: Trigger, modal: ModalView): Promise<Act | null> {
  try {
    await trigger.show(modal);
    return null;
  } catch (error) {
    slack.warn('a modal could not be opened', error);
    return { kind: 'refused', why: message('slack.noModal'), offersPage: true };
  }
}

/** A closed question still had controls here: an update was lost, or a retried post showed it twice. */
function mend(slack: Slack, { id, closure }: Copy, { channel, container }: Action): void {
  // Only a settled question can change no further, so this drawing cannot overtake a newer one.
  if (closure?.kind !== 'settled' || !channel || !container?.message_ts || container.is_ephemeral) return;
  slack.later(async () => {
    // Everyone there reads the message, so it is not drawn in the language of whoever pressed.
    const copy = await slack.host.inbox.get(id);
    if (copy) await edit(slack, refOf(channel.id, container.message_ts), presentCopy(copy, CAN), copy);
  });
}
