import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import type { SentFile } from '../file.js';
import type { Ack, AppLink } from './app-link.js';
import { type Block, modalSchema } from './block-kit.js';
import { findControl, missingEntries, stateOf, statesOf } from './entries.js';
import {
  BOT_USER,
  type Entry,
  type SlackMessage,
  type SlackModal,
  TEAM,
  type Workspace,
} from './workspace.js';

/** Where a control is: in a message, in the person's open modal, or on their Home tab. */
export type Surface = Pick<SlackMessage, 'channel' | 'ts'> | 'modal' | 'home';

/** Slack tries an event again if it is not acknowledged. Here the caller says when. */
export interface EventAck extends Ack {
  retry(): Promise<EventAck>;
}

const responseSchema = z.discriminatedUnion('response_action', [
  z.object({ response_action: z.literal('errors'), errors: z.record(z.string(), z.string()) }),
  z.object({ response_action: z.literal('update'), view: modalSchema }),
  z.object({ response_action: z.literal('clear').optional() }),
]);

/** One person at their Slack client. Each act reaches the app as Slack would send it. */
export class SlackPerson {
  /** What they have entered in messages, by the message's `ts`. */
  private readonly entries = new Map<string, Record<string, Entry>>();

  constructor(
    readonly id: string,
    private readonly workspace: Workspace,
    private readonly link: AppLink,
    private readonly url: string,
  ) {}

  /** Presses the first button with this action id, label or block id, in one block if that is given. */
  press(surface: Surface, name: string, blockId?: string): Promise<Ack> {
    return this.act(surface, name, undefined, blockId);
  }

  entriesIn({ ts }: Pick<SlackMessage, 'ts'>): Record<string, Entry> {
    return this.entries.get(ts) ?? {};
  }

  /** Changes the input with this block id or label. */
  async enter(surface: Surface, name: string, entry: Entry): Promise<Ack> {
    const { blocks, entries } = this.look(surface);
    const { block, control } = findControl(blocks, name);
    if (control.type === 'plain_text_input' && (entry?.length ?? 0) > 3000)
      throw new Error('A text input takes at most 3000 characters.');
    entries[block.block_id ?? ''] = entry;
    if (typeof surface === 'object') this.entries.set(surface.ts, entries);
    const isSilent = surface === 'modal' && block.type === 'input' && !block.dispatch_action;
    return isSilent ? { ok: true } : this.act(surface, name, entry);
  }

  /** Submits the open modal. It closes, changes, or gains `errors`. */
  async submit(): Promise<Ack> {
    const modal = this.modal();
    modal.errors = missingEntries(modal.view.blocks, modal.entries);
    if (Object.keys(modal.errors).length > 0) {
      this.workspace.emit({ kind: 'modal', modal });
      return { ok: true };
    }
    const ack = await this.interact({ type: 'view_submission', view: viewOf(modal, this.workspace) });
    if (!ack.ok) return ack;
    const response = responseSchema.parse(ack.body ?? {});
    if (response.response_action === 'update') this.workspace.redraw(modal, response.view);
    else if (response.response_action === 'errors') this.showErrors(modal, response.errors);
    else this.shut(modal);
    return ack;
  }

  async closeModal(): Promise<Ack> {
    const modal = this.modal();
    this.shut(modal);
    return modal.view.notify_on_close
      ? this.interact({ type: 'view_closed', view: viewOf(modal, this.workspace) })
      : { ok: true };
  }

  /**
   * Sends `text`, in Slack's wire format, in a message's thread or else as a plain direct message.
   * In a channel, the app hears only what mentions it. In a group DM it hears all or, without the scope, nothing.
   */
  async type(
    text: string,
    under?: Pick<SlackMessage, 'channel' | 'ts'>,
    sent: SentFile[] = [],
  ): Promise<EventAck> {
    const parent = under && this.message(under);
    const channel = parent?.channel ?? `D${this.id}`;
    const threadTs = parent?.threadTs ?? parent?.ts;
    const { ts } = this.workspace.post({ channel, threadTs, user: this.id, text, blocks: [] });
    const files = sent.map((file) => this.workspace.files.wire(this.workspace.files.add(file)));
    const shared = files.length > 0 && { subtype: 'file_share', files };
    const event = { channel, user: this.id, text, ts, thread_ts: threadTs, ...shared };
    if (channel.startsWith('D')) return this.sendEvent({ ...event, type: 'message', channel_type: 'im' });
    const { isGroupDm } = this.workspace.conversation(channel);
    if (isGroupDm && this.workspace.scopes.includes('mpim:history'))
      return this.sendEvent({ ...event, type: 'message', channel_type: 'mpim' });
    if (!isGroupDm && text.includes(`<@${BOT_USER}>`))
      return this.sendEvent({ ...event, type: 'app_mention' });
    const unheard: EventAck = { ok: true, retry: async () => unheard };
    return unheard;
  }

  openHome(): Promise<EventAck> {
    return this.sendEvent({ type: 'app_home_opened', user: this.id, channel: `D${this.id}`, tab: 'home' });
  }

  /** Sends any event of the Events API, as it is given. */
  sendEvent(event: object): Promise<EventAck> {
    const payload = {
      type: 'event_callback',
      team_id: TEAM,
      event_id: `Ev${randomUUID()}`,
      authorizations: [{ team_id: TEAM, enterprise_id: null, user_id: BOT_USER, is_bot: true }],
      event,
    };
    const attempt = async (retry: number): Promise<EventAck> => ({
      ...(await this.link.deliver(payload, retry)),
      retry: () => attempt(retry + 1),
    });
    return attempt(0);
  }

  private async act(
    surface: Surface,
    name: string,
    entry: Entry | undefined,
    blockId?: string,
  ): Promise<Ack> {
    const { blocks, entries, origin } = this.look(surface);
    const within = blocks.filter((each, index) => !blockId || blockId === (each.block_id ?? String(index)));
    const { block, control } = findControl(within, name);
    const ids = {
      block_id: block.block_id,
      action_id: control.action_id,
      action_ts: this.workspace.nextTs(),
    };
    return this.interact({
      ...origin(entries),
      type: 'block_actions',
      actions: [{ ...ids, ...stateOf(control, entry) }],
    });
  }

  private look(surface: Surface): {
    blocks: Block[];
    entries: Record<string, Entry>;
    origin(entries: Record<string, Entry>): object;
  } {
    if (surface === 'modal') {
      const modal = this.modal();
      return {
        blocks: modal.view.blocks,
        entries: modal.entries,
        origin: () => ({ view: viewOf(modal, this.workspace) }),
      };
    }
    if (surface === 'home') {
      const view = this.workspace.homes.get(this.id)?.view;
      return {
        blocks: view?.blocks ?? [],
        entries: {},
        origin: () => ({ view: { ...view, id: `V${this.id}` } }),
      };
    }
    const { channel, ts, threadTs, blocks, visibleTo } = this.message(surface);
    const origin = (entries: Record<string, Entry>): object => ({
      channel: { id: channel },
      container: {
        type: 'message',
        channel_id: channel,
        message_ts: ts,
        thread_ts: threadTs,
        is_ephemeral: !!visibleTo,
      },
      state: statesOf(blocks, entries),
      response_url: `${this.url}/respond/${channel}/${ts}/${this.id}`,
    });
    return { blocks, entries: this.entries.get(ts) ?? {}, origin };
  }

  private interact(payload: object): Promise<Ack> {
    const sender = { team: { id: TEAM }, user: { id: this.id, team_id: TEAM } };
    return this.link.deliver({ ...payload, ...sender, trigger_id: this.workspace.issueTrigger(this.id) });
  }

  private showErrors(modal: SlackModal, errors: Record<string, string>): void {
    const inputs = modal.view.blocks.flatMap((block) => (block.type === 'input' ? [block.block_id] : []));
    const stray = Object.keys(errors).find((id) => !inputs.includes(id));
    if (stray) throw new Error(`The app put an error on "${stray}", which is not an input block.`);
    modal.errors = errors;
    this.workspace.emit({ kind: 'modal', modal });
  }

  private shut(modal: SlackModal): void {
    this.workspace.modals.delete(this.id);
    this.workspace.emit({ kind: 'modal-closed', modal });
  }

  private modal(): SlackModal {
    const modal = this.workspace.modals.get(this.id);
    if (!modal) throw new Error(`${this.id} has no modal open.`);
    return modal;
  }

  private message(place: Pick<SlackMessage, 'channel' | 'ts'>): SlackMessage {
    const message = this.workspace.find(place);
    if (!message) throw new Error(`There is no message ${place.ts} in ${place.channel}.`);
    return message;
  }
}

function viewOf({ id, view, entries }: SlackModal, { files }: Workspace): object {
  return { ...view, id, state: statesOf(view.blocks, entries, (each) => files.wire(each)) };
}
