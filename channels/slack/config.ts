import type { Env } from '../../src/channel/index.js';

export interface SlackConfig {
  botToken: string;
  signingSecret: string | undefined;
  /** With this, the channel connects by Socket Mode. */
  appToken: string | undefined;
  apiUrl: string;
}

export const NEEDS = 'SLACK_BOT_TOKEN, and SLACK_SIGNING_SECRET or SLACK_APP_TOKEN';

/** Null if no setting is given. */
export function readConfig(env: Env): { config: SlackConfig; problems: string[] } | null {
  const read = (name: string): string | undefined => env[name]?.trim() || undefined;
  // A stray character cannot go in a header. Replaced, it has Slack refuse the token, which is reported as that.
  const token = (name: string): string | undefined => read(name)?.replace(/[^!-~]/g, '?');
  const botToken = token('SLACK_BOT_TOKEN') ?? '';
  const signingSecret = read('SLACK_SIGNING_SECRET');
  const appToken = token('SLACK_APP_TOKEN');
  const apiUrl = read('SLACK_API_URL') ?? 'https://slack.com/api/';
  if (!botToken && !signingSecret && !appToken) return null;

  // A token that Slack merely refuses is no problem here, since it must not stop the other channels.
  const problems = [
    !botToken && 'Set SLACK_BOT_TOKEN to the Bot User OAuth Token, which starts with xoxb-.',
    !signingSecret && !appToken && 'Set SLACK_APP_TOKEN for Socket Mode, or SLACK_SIGNING_SECRET for HTTP.',
    !isWebAddress(apiUrl) && 'SLACK_API_URL must be an http or https address with no password in it.',
  ].filter((problem) => problem !== false);
  return { config: { botToken, signingSecret, appToken, apiUrl }, problems };
}

export function isWebAddress(text: string): boolean {
  if (!URL.canParse(text)) return false;
  const { protocol, username, password } = new URL(text);
  return /^https?:$/.test(protocol) && !username && !password;
}
