import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import { byteLength } from '../../../model/text.js';
import { homeSchema, messageBlocksSchema, modalSchema } from './block-kit.js';
import {
  BOT_USER,
  Refused,
  type SlackChannel,
  type SlackMessage,
  TEAM,
  type Workspace,
} from './workspace.js';

export type Arguments = Record<string, string | undefined>;

interface Method {
  scope?: string;
  run(workspace: Workspace, args: Arguments): object;
}

/** Slack documents this in characters, and `chat.update` counts bytes. */
const MAX_TEXT_BYTES = 4000;
/** Slack does not document this limit. It is where its users report the refusal. */
const MAX_BLOCKS_JSON = 13_000;
/** Small, so that a client which reads only the first page is caught. */
const PER_PAGE = 100;
const MAX_LIMIT = 999;

/** The Web API methods that a bot token may call. */
export const METHODS = new Map<string, Method>(
  Object.entries<Method>({
    'auth.test': {
      run: () => ({
        team: 'Sandbox',
        team_id: TEAM,
        user: 'askwire',
        user_id: BOT_USER,
        bot_id: 'B0ASKWIRE',
      }),
    },
    'chat.postMessage': { scope: 'chat:write', run: postMessage },
    'chat.postEphemeral': { scope: 'chat:write', run: postEphemeral },
    'chat.update': { scope: 'chat:write', run: update },
    'conversations.list': { scope: 'channels:read', run: list },
    'conversations.members': { run: members },
    'files.getUploadURLExternal': { scope: 'files:write', run: startUpload },
    'files.completeUploadExternal': { scope: 'files:write', run: completeUpload },
    'views.open': { run: openView },
    'views.update': { run: updateView },
    'views.publish': { run: publishView },
  }),
);

function parse<T>(schema: z.ZodType<T>, json: string | undefined, code: string): T {
  const parsed = schema.safeParse(JSON.parse(json ?? 'null'));
  if (parsed.success) return parsed.data;
  const messages = parsed.error.issues.map(({ path, message }) => `[ERROR] ${message} [/${path.join('/')}]`);
  throw new Refused(code, { response_metadata: { messages } });
}

export function contentOf({
  text = '',
  blocks: json = '[]',
}: Arguments): Pick<SlackMessage, 'text' | 'blocks'> {
  const blocks = parse(messageBlocksSchema, json, 'invalid_blocks');
  if (json.length > MAX_BLOCKS_JSON) throw new Refused('msg_blocks_too_long');
  if (byteLength(text) > MAX_TEXT_BYTES) throw new Refused('msg_too_long');
  if (!text && blocks.length === 0) throw new Refused('no_text');
  return { text, blocks };
}

function joined(workspace: Workspace, name = ''): SlackChannel {
  const channel = workspace.conversation(name);
  if (channel.hasBot === false) throw new Refused('not_in_channel');
  return channel;
}

function postMessage(workspace: Workspace, args: Arguments): object {
  const channel = joined(workspace, args.channel).id;
  // Slack does not refuse a reply to a deleted message, but posts it outside any thread.
  const threadTs = workspace.find({ channel, ts: args.thread_ts ?? '' })?.ts;
  const { ts } = workspace.post({
    ...contentOf(args),
    channel,
    user: BOT_USER,
    threadTs,
    broadcast: args.reply_broadcast === 'true',
    unfurls: args.unfurl_links !== 'false' || args.unfurl_media !== 'false',
  });
  return { channel, ts, message: { ts, thread_ts: threadTs } };
}

function postEphemeral(workspace: Workspace, args: Arguments): object {
  const { id: channel, members } = joined(workspace, args.channel);
  if (!members.includes(args.user ?? '')) throw new Refused('user_not_in_channel');
  const place = { channel, threadTs: args.thread_ts, visibleTo: args.user };
  return { message_ts: workspace.post({ ...contentOf(args), ...place, user: BOT_USER }).ts };
}

function update(workspace: Workspace, args: Arguments): object {
  const { channel = '', ts = '' } = args;
  const message = workspace.find({ channel, ts });
  if (!message || message.visibleTo) throw new Refused('message_not_found');
  if (message.user !== BOT_USER) throw new Refused('cant_update_message');
  workspace.edit(message, contentOf({ blocks: JSON.stringify(message.blocks), ...args }));
  return { channel, ts };
}

function startUpload({ files }: Workspace, { filename, length }: Arguments): object {
  if (!filename || !Number(length)) throw new Refused('invalid_arguments');
  const id = files.add({ name: filename, type: 'application/octet-stream', content: Buffer.alloc(0) });
  return { file_id: id, upload_url: `${files.url}/upload/${id}` };
}

function completeUpload(workspace: Workspace, args: Arguments): object {
  // Unlike a message, a file cannot be sent to a user's id.
  if (!/^[CDG]/.test(args.channel_id ?? '')) throw new Refused('invalid_arguments');
  const channel = joined(workspace, args.channel_id).id;
  const files = parse(z.array(z.object({ id: z.string() })), args.files, 'invalid_arguments').map(
    ({ id }) => {
      const file = workspace.files.byId.get(id);
      if (!file?.content.length) throw new Refused('file_not_found');
      return { id, name: file.name };
    },
  );
  // The sandbox draws a message's text, and no file.
  const text = files.map(({ name }) => `[File: ${name}]`).join(' ');
  workspace.post({ channel, threadTs: args.thread_ts, user: BOT_USER, text, blocks: [], files });
  return { files };
}

function pageOf(field: string, all: unknown[], { cursor, limit }: Arguments): object {
  if (Number(limit) > MAX_LIMIT) throw new Refused('invalid_limit');
  const start = Number(cursor ?? 0);
  const end = start + Math.min(Number(limit) || PER_PAGE, PER_PAGE);
  return {
    [field]: all.slice(start, end),
    response_metadata: { next_cursor: end < all.length ? `${end}` : '' },
  };
}

function list({ channels }: Workspace, args: Arguments): object {
  return pageOf(
    'channels',
    channels.flatMap(({ id, name, isGroupDm }) => (isGroupDm ? [] : [{ id, name }])),
    args,
  );
}

function members(workspace: Workspace, args: Arguments): object {
  const { channel = '' } = args;
  if (channel.startsWith('#')) throw new Refused('channel_not_found');
  const conversation = workspace.conversation(channel);
  workspace.requireScope(conversation.isGroupDm ? 'mpim:read' : 'channels:read');
  return pageOf('members', conversation.members, args);
}

function openView(workspace: Workspace, args: Arguments): object {
  const view = parse(modalSchema, args.view, 'invalid_arguments');
  const takesFile = view.blocks.some(
    (block) => block.type === 'input' && block.element.type === 'file_input',
  );
  if (takesFile && !workspace.scopes.includes('files:read')) throw new Refused('invalid_arguments');
  const user = workspace.useTrigger(args.trigger_id ?? '');
  const modal = { id: `V${randomUUID()}`, user, view, entries: {}, errors: {} };
  workspace.modals.set(user, modal);
  workspace.emit({ kind: 'modal', modal });
  return { view: { id: modal.id } };
}

function updateView(workspace: Workspace, args: Arguments): object {
  const modal = [...workspace.modals.values()].find(({ id }) => id === args.view_id);
  if (!modal) throw new Refused('not_found');
  workspace.redraw(modal, parse(modalSchema, args.view, 'invalid_arguments'));
  return { view: { id: modal.id } };
}

function publishView(workspace: Workspace, { user_id: user = '', view }: Arguments): object {
  const home = { user, view: parse(homeSchema, view, 'invalid_arguments') };
  workspace.homes.set(user, home);
  workspace.emit({ kind: 'home', home });
  return {};
}
