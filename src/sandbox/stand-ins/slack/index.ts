import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import express from 'express';
import { z } from 'zod';
import { AppLink } from './app-link.js';
import { SlackPerson } from './person.js';
import { type FaultScript, type SlackFault, webApi } from './web-api.js';
import {
  BOT_USER,
  type SlackChange,
  type SlackChannel,
  type SlackHome,
  type SlackMessage,
  type SlackModal,
  Workspace,
} from './workspace.js';

export type { Block, Control } from './block-kit.js';
export type { SlackPerson, Surface } from './person.js';
export type { Entry, SlackChange, SlackHome, SlackMessage, SlackModal } from './workspace.js';

export interface SlackStandInOptions {
  /** The app connects by Socket Mode, and takes no HTTP requests. */
  socketMode?: boolean;
  /** Default: `U0ANN` and `U0BOB`. */
  users?: string[];
  /** With these given, no other channel or user exists. Without, each is made on first use, with all `users` in it. */
  channels?: SlackChannel[];
  /** The bot token's scopes. Default: those of the app manifest. */
  scopes?: string[];
  /** What was posted before it started. */
  messages?: SlackMessage[];
}

export interface SlackStandIn {
  /** The settings that point the Slack channel here. */
  env: Record<string, string>;
  /** Says where to send signed requests. Socket Mode does not need it. */
  connect(brokerUrl: string): void;
  /** What a person types to mention the app. */
  mention: string;
  users: readonly string[];
  channels: readonly SlackChannel[];
  /** The app's and people's, oldest first. Each changes in place when it is edited. */
  messages: readonly SlackMessage[];
  ephemerals: readonly SlackMessage[];
  /** To choose a file in a modal, add it here and enter its id. */
  files: Workspace['files'];
  /** The open modals and the Home tabs, by user id. */
  modals: ReadonlyMap<string, SlackModal>;
  homes: ReadonlyMap<string, SlackHome>;
  /** Returns the function that stops listening. */
  onChange(listener: (change: SlackChange) => void): () => void;
  as(user: string): SlackPerson;
  /** Deletes a message, as a workspace's admin or its retention rule can. */
  remove(message: SlackMessage): void;
  /** Fails the next calls of one method. */
  failNext(method: string, fault: SlackFault, times?: number): void;
  /** Lets a function decide the fate of every call. Null ends that. */
  script(faults: FaultScript | null): void;
  socketCount(): number;
  refreshSockets: AppLink['refreshSockets'];
  dropSockets(): void;
  close(): Promise<void>;
}

const SCOPES = [
  'app_mentions:read',
  'channels:read',
  'chat:write',
  'files:read',
  'files:write',
  'groups:read',
  'im:history',
  'mpim:history',
  'mpim:read',
];

/** A local Slack for the real SDKs to talk to. It refuses what Slack is known to refuse. */
export async function startSlackStandIn(options: SlackStandInOptions = {}): Promise<SlackStandIn> {
  const { socketMode = false, users = ['U0ANN', 'U0BOB'], scopes = SCOPES } = options;
  const random = (): string => randomBytes(16).toString('hex');
  const [botToken, appToken, signingSecret] = [`xoxb-${random()}`, `xapp-${random()}`, random()];
  const workspace = new Workspace(users, options.channels, scopes);
  for (const message of options.messages ?? []) workspace.post(message);
  const people = new Map<string, SlackPerson>();
  const queued = new Map<string, SlackFault[]>();
  let script: FaultScript | null = null;

  const app = express();
  const server = createServer(app);
  const link = new AppLink(server, socketMode ? null : signingSecret);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const host = `127.0.0.1:${z.object({ port: z.number() }).parse(server.address()).port}`;
  workspace.files.url = `http://${host}`;
  app.use(
    workspace.files.routes((token) => token === botToken && scopes.includes('files:read')),
    webApi(workspace, {
      botToken,
      appToken,
      socketUrl: () => `ws://${host}${link.socketPath}`,
      faultOf: (method, args) => queued.get(method)?.shift() ?? script?.(method, args),
    }),
  );

  const { channels, messages, ephemerals, modals, homes, listeners } = workspace;
  return {
    ...{ users, channels, messages, ephemerals, modals, homes },
    files: workspace.files,
    env: {
      SLACK_API_URL: `http://${host}/api/`,
      SLACK_BOT_TOKEN: botToken,
      ...(socketMode ? { SLACK_APP_TOKEN: appToken } : { SLACK_SIGNING_SECRET: signingSecret }),
    },
    mention: `<@${BOT_USER}>`,
    connect(brokerUrl) {
      link.brokerUrl = brokerUrl.replace(/\/$/, '');
    },
    onChange(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
    as(user) {
      const person = people.get(user) ?? new SlackPerson(user, workspace, link, `http://${host}`);
      people.set(user, person);
      return person;
    },
    remove: (message) => workspace.remove(message),
    failNext(method, fault, times = 1) {
      queued.set(method, [...(queued.get(method) ?? []), ...Array.from({ length: times }, () => fault)]);
    },
    script(faults) {
      script = faults;
    },
    socketCount: () => link.socketCount,
    refreshSockets: (reason) => link.refreshSockets(reason),
    dropSockets: () => link.dropSockets(),
    async close() {
      const closed = once(server.close(), 'close');
      link.dropSockets();
      server.closeAllConnections();
      await closed;
    },
  };
}
