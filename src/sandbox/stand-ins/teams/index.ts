import { randomBytes, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { exportJWK, generateKeyPair, type JWTPayload, SignJWT } from 'jose';
import { z } from 'zod';
import { CARD_TYPE, type FaultScript, microsoftApi } from './api.js';
import { cardSchema, type Execute, inputsOf, partsOf } from './card.js';
import { chatOf, type TeamsMessage, Tenant, userIn } from './tenant.js';

export { chatOf, type TeamsMessage, userIn };

const KEY_ID = 'stand-in';
const BOT_NAME = 'askwire';

const responseSchema = z.discriminatedUnion('type', [
  z.object({ statusCode: z.literal(200), type: z.literal(CARD_TYPE), value: cardSchema }),
  z.object({
    statusCode: z.literal(200),
    type: z.literal('application/vnd.microsoft.activity.message'),
    value: z.string(),
  }),
]);

export interface Delivered {
  status: number;
  body: unknown;
  /** Delivers it once more, as after a lost acknowledgement. */
  again(): Promise<Delivered>;
}

export interface Writing {
  /** Default: that of `under`, or else the person's own chat. */
  conversation?: string;
  /** In a channel its thread is written in, and elsewhere it is quoted. */
  under?: TeamsMessage;
  /** In place of the text as a paragraph. */
  html?: string;
}

export interface TeamsStandIn {
  /** The settings that point the Teams channel here. */
  env: Record<string, string>;
  tenant: Tenant;
  connect(brokerUrl: string): void;
  /** Returns the function that stops listening. */
  onChange(listener: () => void): () => void;
  install(user: string, conversation?: string): Promise<Delivered>;
  /** Outside their own chat they mention the bot, which would not hear them otherwise. */
  write(user: string, text: string, writing?: Writing): Promise<Delivered>;
  /** Presses a button, or the one with this title. `entered` holds what they changed in the inputs, by id. */
  press(
    user: string,
    message: TeamsMessage,
    button: string | Execute,
    entered?: Record<string, string>,
  ): Promise<Delivered>;
  /** The fields that every activity has. */
  activity(user: string, conversation?: string): object;
  /** Signs any activity. `claims` replace those of its token. */
  deliver(activity: object, claims?: JWTPayload): Promise<Delivered>;
  /** Lets a function decide the fate of every call. Null ends that. */
  setFaults(script: FaultScript | null): void;
  close(): Promise<void>;
}

/** A local Microsoft for the SDK to talk to. With `allInstalled`, everyone has the app already. */
export async function startTeamsStandIn({ allInstalled = false } = {}): Promise<TeamsStandIn> {
  const tenant = new Tenant();
  const secret = randomBytes(30).toString('base64url');
  const { publicKey, privateKey } = await generateKeyPair('RS256');
  const key = { ...(await exportJWK(publicKey)), kid: KEY_ID, use: 'sig' };
  let faults: FaultScript | null = null;
  let brokerUrl = '';
  const server = microsoftApi(tenant, secret, key, (call, conversation) => {
    if (allInstalled) tenant.installed.add(conversation);
    return faults?.(call, conversation);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const url = `http://127.0.0.1:${z.object({ port: z.number() }).parse(server.address()).port}`;
  const serviceUrl = `${url}/teams/`;
  const bot = { id: `28:${tenant.appId}`, name: BOT_NAME };

  function activity(user: string, conversation = chatOf(user)): object {
    return {
      ...{ id: `f:${randomUUID()}`, timestamp: new Date().toISOString(), serviceUrl, channelId: 'msteams' },
      from: { id: `29:${user}`, aadObjectId: user },
      recipient: bot,
      conversation: { id: conversation, conversationType: kindOf(conversation), tenantId: tenant.id },
      channelData: { tenant: { id: tenant.id } },
    };
  }

  async function deliver(sent: object, claims: JWTPayload = {}): Promise<Delivered> {
    const exp = Math.floor(Date.now() / 1000) + 3600;
    const usual = { iss: 'https://api.botframework.com', aud: tenant.appId, serviceurl: serviceUrl, exp };
    const token = await new SignJWT({ ...usual, ...claims })
      .setProtectedHeader({ alg: 'RS256', kid: KEY_ID })
      .sign(privateKey);
    const response = await fetch(`${brokerUrl}/channels/teams/messages`, {
      method: 'POST',
      headers: { 'content-type': 'application/json', authorization: `Bearer ${token}` },
      body: JSON.stringify(sent),
    });
    return { status: response.status, body: await response.json(), again: () => deliver(sent, claims) };
  }

  return {
    env: {
      TEAMS_APP_ID: tenant.appId,
      TEAMS_APP_SECRET: secret,
      TEAMS_TENANT_ID: tenant.id,
      TEAMS_LOGIN_URL: url,
    },
    ...{ tenant, activity, deliver },
    connect(broker) {
      brokerUrl = broker.replace(/\/$/, '');
    },
    onChange(listener) {
      tenant.on('change', listener);
      return () => void tenant.off('change', listener);
    },
    install(user, conversation = chatOf(user)) {
      tenant.installed.add(conversation);
      return deliver({ ...activity(user, conversation), type: 'installationUpdate', action: 'add' });
    },
    write(user, text, { under, conversation = under?.conversation ?? chatOf(user), html } = {}) {
      const kind = kindOf(conversation);
      const root = kind === 'channel' ? (under?.root ?? under?.id) : undefined;
      const quoted = kind === 'channel' ? undefined : under;
      const { id } = tenant.add({ conversation, from: user, root, text });
      const isRoom = kind !== 'personal';
      const content = [
        quoted &&
          `<blockquote itemtype="http://schema.skype.com/Reply" itemid="${quoted.id}"><p itemprop="preview">${escaped(quoted.text)}</p></blockquote>\r\n`,
        isRoom && `<span itemtype="http://schema.skype.com/Mention" itemid="0">${BOT_NAME}</span>&nbsp;`,
        html ?? `<p>${escaped(text).replaceAll('\n', '<br>')}</p>`,
      ];
      return deliver({
        ...activity(user, kind === 'channel' ? `${conversation};messageid=${root ?? id}` : conversation),
        ...{ type: 'message', id, text: isRoom ? `<at>${BOT_NAME}</at> ${text}` : text },
        attachments: [{ contentType: 'text/html', content: content.filter(Boolean).join('') }],
        entities: isRoom ? [{ type: 'mention', mentioned: bot, text: `<at>${BOT_NAME}</at>` }] : [],
      });
    },
    async press(user, message, button, entered = {}) {
      const { conversation, id, root = id, card } = message;
      const body = card?.body ?? [];
      const action =
        typeof button === 'string'
          ? partsOf(body).find((part) => 'verb' in part && part.title === button)
          : button;
      if (action?.type !== 'Action.Execute') throw new Error(`That card has no button "${button}".`);
      const inputs = inputsOf(body).map((input) => [
        input.id,
        entered[input.id] ?? input.value ?? (input.type === 'Input.Toggle' && 'false'),
      ]);
      const data = { ...Object.fromEntries(inputs.filter(([, value]) => value)), ...action.data };
      const delivered = await deliver({
        ...activity(
          user,
          kindOf(conversation) === 'channel' ? `${conversation};messageid=${root}` : conversation,
        ),
        ...{ type: 'invoke', name: 'adaptiveCard/action', replyToId: id },
        value: { action: { type: action.type, verb: action.verb, data }, trigger: 'manual' },
      });
      const { type, value } = responseSchema.parse(delivered.body);
      Object.assign(message, type === CARD_TYPE ? { card: value, remark: undefined } : { remark: value });
      tenant.emit('change');
      return delivered;
    },
    setFaults(script) {
      faults = script;
    },
    async close() {
      const closed = once(server.close(), 'close');
      server.closeAllConnections();
      await closed;
    },
  };
}

function kindOf(conversation: string): 'personal' | 'groupChat' | 'channel' {
  if (conversation.startsWith('a:')) return 'personal';
  return conversation.endsWith('@thread.v2') ? 'groupChat' : 'channel';
}

function escaped(text: string): string {
  return text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
}
