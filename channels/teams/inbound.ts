import { hash } from 'node:crypto';
import express, { type Router } from 'express';
import { z } from 'zod';
import {
  DeliveryError,
  type Inbound,
  message,
  type Origin,
  type TransportHost,
  translator,
} from '../../src/channel/index.js';
import { type Activity, activitySchema, pressSchema } from './activity.js';
import type { Bot } from './bot.js';
import { activityOf, partsOf, refOf } from './outbound.js';
import { type PressResponse, remark, takePress } from './press.js';
import { writingOf } from './typed.js';

const addressedSchema = z.object({ serviceUrl: z.url({ protocol: /^https?$/ }) });

export function inbound(bot: Bot, host: TransportHost): Router {
  return express.Router().post('/messages', express.json({ limit: '1mb' }), async (req, res) => {
    const refuse = (status: number, code: string, why: string): void => {
      host.log.warn({ channel: 'teams', why }, 'a request was refused');
      res.status(status).json({ error: { code, message: why } });
    };
    const service = addressedSchema.safeParse(req.body).data?.serviceUrl;
    const isGenuine =
      service && (await (await bot.microsoft()).isGenuine(req.get('authorization') ?? '', service));
    if (isGenuine === null)
      return refuse(503, 'unavailable', "Microsoft's signing keys could not be fetched.");
    if (!service || !isGenuine)
      return refuse(401, 'unauthorized', 'The token is not one that Microsoft signed for TEAMS_APP_ID.');
    const { data: activity } = activitySchema.safeParse(req.body);
    if (!activity) return refuse(400, 'invalid_request', 'This is not an activity as Teams sends them.');
    // Microsoft signs for any tenant that has the app, and for Web Chat, where a sender names themselves.
    const tenants = [activity.conversation.tenantId, activity.channelData?.tenant?.id].filter(Boolean);
    const isOurs = tenants.length > 0 && tenants.every((id) => id === bot.config.tenantId);
    if (activity.channelId !== 'msteams' || !isOurs)
      return refuse(403, 'forbidden', 'Only Teams, in the tenant of TEAMS_TENANT_ID, is listened to.');
    res.json((await take(bot, host, service, activity)) ?? {});
  });
}

async function take(
  bot: Bot,
  host: TransportHost,
  service: string,
  activity: Activity,
): Promise<PressResponse | undefined> {
  const { conversation, from: sender, type } = activity;
  const press = activity.name === 'adaptiveCard/action' && pressSchema.safeParse(activity.value).data?.action;
  // Bots and people from outside the directory have no id in it.
  const from = sender.aadObjectId;
  if (!from)
    return press ? remark(translator(await host.regionOf(sender.id))('notice.notMember')) : undefined;
  const chat = partsOf(conversation.id).id;
  const isRoom = conversation.conversationType !== 'personal';
  const version = `${conversation.id} ${activity.id} ${type === 'messageUpdate' ? activity.timestamp : ''}`;
  const origin: Origin = {
    from,
    ...(isRoom && { room: chat, place: conversation.id }),
    // Short, since a button may have to carry it.
    messageId: hash('sha256', version, 'base64url').slice(0, 20),
    emails: () =>
      bot.emailsOf(chat, sender.id).catch((error: unknown) => {
        // In a room, who they are decides whether they may answer at all.
        if (isRoom && error instanceof DeliveryError && error.mayRecover) throw error;
        host.log.warn({ channel: 'teams', error: String(error) }, 'a sender could not be looked up');
        return [];
      }),
  };
  const event = eventOf(activity, origin);
  try {
    await bot.remember(service);
    if (press) return await takePress(bot, host, origin, press);
    if (event) await host.emit(event);
  } catch (error) {
    host.log.error({ channel: 'teams', error: String(error) }, 'a reply could not be stored');
    if (press) return remark(host.notStored().text);
    // Teams may not deliver it again, so the person is told, in a way that needs no storage.
    const notice = activityOf(host.notStored(), null);
    if (event)
      await (await bot.microsoft()).call(service, (api) => api.createActivity(conversation.id, notice));
  }
}

function eventOf(activity: Activity, origin: Origin): Inbound | null {
  const { type, action, conversation, channelData, timestamp = '' } = activity;
  if (type === 'installationUpdate' && action === 'add') return { ...origin, kind: 'hello' };
  if (type === 'messageUpdate' && channelData?.eventType === 'editMessage')
    return { ...origin, kind: 'refused', why: message('chat.edited') };
  if (type !== 'message') return null;

  const { root } = partsOf(conversation.id);
  const { text, quoted, isPlain } = writingOf(activity);
  // In a channel, a new post is the root of a thread of its own.
  const [under, another] = root && root !== activity.id ? [root] : quoted;
  const written: Origin = {
    ...origin,
    thread:
      under === undefined
        ? undefined
        : refOf(origin.room ?? origin.from, another === undefined ? under : 'several'),
    writtenAt: Date.parse(timestamp) || undefined,
    // A message's id is the time of its posting. One of another form says nothing.
    follows: (ref) => !(Number(ref.split(' ')[1]) > Number(activity.id)),
  };
  if (!isPlain) return { ...written, kind: 'aside', why: message('chat.textAlone'), isAsked: true };
  return text ? { ...written, kind: 'text', text } : { ...origin, kind: 'hello' };
}
