export const GROUP_DM_SCOPES = {
  'mpim:history': 'hear typed replies in group DMs',
  'mpim:read': 'see who is in a group DM',
} as const;

export const FILE_SCOPES = {
  'files:read': 'take a file as an answer',
  'files:write': "show a question's attachments, other than as links",
} as const;

/** The bot scopes, and what each is for. */
export const SCOPES = {
  'app_mentions:read': 'hear typed replies in channels',
  'channels:read': 'find a public channel and see who is in it',
  'chat:write': 'post and update questions',
  'groups:read': 'find a private channel and see who is in it',
  'im:history': 'hear typed replies in direct messages',
  ...GROUP_DM_SCOPES,
  ...FILE_SCOPES,
} as const;

interface ManifestOptions {
  name: string;
  /** Where Slack can reach the broker. Without it, the app uses Socket Mode. */
  publicUrl?: string | undefined;
}

/** A Slack app manifest with just what the channel needs. */
export function slackManifest({ name, publicUrl }: ManifestOptions): object {
  const requests = publicUrl ? { request_url: `${publicUrl.replace(/\/+$/, '')}/channels/slack/events` } : {};
  return {
    display_information: { name, description: 'Puts questions from AI agents to you.' },
    features: {
      app_home: { home_tab_enabled: true, messages_tab_enabled: true, messages_tab_read_only_enabled: false },
      bot_user: { display_name: name, always_online: true },
    },
    oauth_config: { scopes: { bot: Object.keys(SCOPES) } },
    settings: {
      event_subscriptions: {
        ...requests,
        bot_events: ['app_home_opened', 'app_mention', 'message.im', 'message.mpim'],
      },
      interactivity: { is_enabled: true, ...requests },
      socket_mode_enabled: !publicUrl,
      org_deploy_enabled: false,
      token_rotation_enabled: false,
    },
  };
}
