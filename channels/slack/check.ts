import { WebClient } from '@slack/web-api';
import { type Finding, isLoopback, oneLine } from '../../src/channel/index.js';
import type { Slack } from './client.js';
import { deliveryErrorOf, isBadToken, REINSTALL, refusalOf } from './errors.js';
import { FILE_SCOPES, GROUP_DM_SCOPES, SCOPES } from './manifest.js';

export async function check(slack: Slack): Promise<Finding[]> {
  return (await Promise.all([checkBotToken(slack), checkInbound(slack)])).flat();
}

export async function checkBotToken({ api }: Slack): Promise<Finding[]> {
  try {
    const { user, team, response_metadata: metadata } = await api.auth.test();
    const lacking = Object.entries(SCOPES).filter(([scope]) => metadata?.scopes?.includes(scope) === false);
    return [
      { ok: true, message: oneLine(`SLACK_BOT_TOKEN signs in as ${user} in ${team}.`) },
      ...lacking.map(([scope, purpose]) => ({
        // Only group DMs and files need some of them.
        ...(scope in GROUP_DM_SCOPES || scope in FILE_SCOPES ? { ok: true, warning: true } : { ok: false }),
        message: `The Slack app lacks the scope ${scope}, so it cannot ${purpose}.`,
        fix: REINSTALL,
      })),
    ];
  } catch (error) {
    const fix = "Copy the Bot User OAuth Token (xoxb-) from OAuth & Permissions in the app's settings.";
    return [failure('SLACK_BOT_TOKEN', fix, error)];
  }
}

async function checkInbound(slack: Slack): Promise<Finding> {
  const { appToken } = slack.config;
  if (!appToken) return checkPublicUrl(slack);
  try {
    await new WebClient(appToken, slack.clientOptions()).apps.connections.open();
    return { ok: true, message: 'SLACK_APP_TOKEN can open a Socket Mode connection.' };
  } catch (error) {
    return socketFailure(error);
  }
}

function checkPublicUrl({ host: { publicUrl }, config }: Slack): Finding {
  const isLocal = (url: string): boolean => isLoopback(new URL(url).hostname);
  if (!isLocal(publicUrl) || isLocal(config.apiUrl))
    return { ok: true, message: `Slack's requests are taken at ${publicUrl}/channels/slack/events.` };
  return {
    ok: false,
    message: `Slack cannot send answers to ${publicUrl}.`,
    fix: 'Set ASKWIRE_PUBLIC_URL to a public https address, or set SLACK_APP_TOKEN for Socket Mode.',
  };
}

export function socketFailure(error: unknown): Finding {
  const fix = 'Make an app-level token (xapp-) with the scope connections:write, under Basic Information.';
  return failure('SLACK_APP_TOKEN', fix, error);
}

function failure(setting: string, fix: string, error: unknown): Finding {
  const code = refusalOf(error);
  if (isBadToken(error) || code === 'missing_scope')
    return { ok: false, message: `Slack refused ${setting} (${code}).`, fix };
  return {
    ok: false,
    message: `${setting} could not be tried. ${deliveryErrorOf(error)?.message ?? 'The connection failed.'}`,
    fix: "Check this machine's network, SLACK_API_URL if it is set, and Slack's status page.",
  };
}
