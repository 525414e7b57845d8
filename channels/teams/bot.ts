import type { ConversationClient } from '@microsoft/teams.api';
import { z } from 'zod';
import { type ChannelState, DeliveryError, type Finding } from '../../src/channel/index.js';
import { ROOM, type TeamsConfig } from './config.js';
import type { Microsoft } from './microsoft.js';

/** Teams gives the same chat when it is asked again, so its id need not be kept for good. */
const CHAT_MS = 30 * 86_400_000;

const said = z.string().toLowerCase().catch('');
const memberSchema = z.object({ email: said, userPrincipalName: said, userRole: said, tenantId: said });

/** The bot, and where it may write. */
export class Bot {
  private loaded: Promise<Microsoft> | undefined;

  constructor(
    readonly config: TeamsConfig,
    private readonly state: ChannelState,
  ) {}

  microsoft(): Promise<Microsoft> {
    this.loaded ??= import('./microsoft.js').then(({ Microsoft }) => new Microsoft(this.config));
    return this.loaded;
  }

  /** Whoever is called gets the bot's token, so a service address must have come in a verified request. */
  remember(service: string): Promise<void> {
    return this.state.set(this.keyOf('service'), service);
  }

  async call<Result>(request: (api: ConversationClient) => Promise<Result>): Promise<Result> {
    const service = await this.state.get(this.keyOf('service'));
    if (service) return (await this.microsoft()).call(service, request);
    throw new DeliveryError(
      'The Teams app is not installed for anyone yet, or Teams cannot reach this server.',
      {
        code: 'not_installed',
        retryable: false,
      },
    );
  }

  /** Teams is asked for a person's chat, as an installation may name whoever installed the app for them. */
  async conversationOf(address: string): Promise<string> {
    const known = ROOM.test(address) ? address : await this.state.get(this.keyOf(`chat:${address}`));
    if (known) return known;
    const members = [{ id: address, name: '', role: 'user' as const }];
    const { id } = await this.call((api) => api.create({ tenantId: this.config.tenantId, members }));
    await this.state.set(this.keyOf(`chat:${address}`), id, { ttlMs: CHAT_MS });
    return id;
  }

  /** None for a guest or for someone of another organisation, whose addresses this directory does not vouch for. */
  async emailsOf(conversation: string, memberId: string): Promise<string[]> {
    const { email, userPrincipalName, userRole, tenantId } = memberSchema.parse(
      await this.call((api) => api.getMemberById(conversation, memberId)),
    );
    const isGuest = userRole === 'guest' || userPrincipalName.includes('#ext#');
    return isGuest || tenantId !== this.config.tenantId ? [] : [email, userPrincipalName].filter(Boolean);
  }

  /** Tests the credentials, and that Teams can be heard. It sends no message. */
  async check(publicUrl: string): Promise<Finding[]> {
    const microsoft = await this.microsoft();
    await microsoft.token();
    const endpoint = `${publicUrl}/channels/teams/messages`;
    const findings: Finding[] = [{ ok: true, message: "Microsoft accepts the app's credentials." }];
    await microsoft.keys.reload().catch(() =>
      findings.push({
        ok: false,
        message: `The keys at ${microsoft.keysUrl} could not be fetched, so no reply can be taken.`,
        fix: 'Let this server reach that address.',
      }),
    );
    if (await this.state.get(this.keyOf('service')))
      return [...findings, { ok: true, message: 'Teams has reached this server.' }];
    const fix = `Make ${endpoint} the bot's messaging endpoint, and add the app in Teams.`;
    return [...findings, { ok: true, warning: true, message: 'Teams has not reached this server yet.', fix }];
  }

  /** A server's bot can change, and no bot may write in another's chats. */
  private keyOf(name: string): string {
    return `${this.config.appId}:${name}`;
  }
}
