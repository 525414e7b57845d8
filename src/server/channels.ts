import { configureEmail } from '../../channels/email/index.js';
import { configureSlack } from '../../channels/slack/index.js';
import { configureSms } from '../../channels/sms/index.js';
import { configureTeams } from '../../channels/teams/index.js';
import { configureTelegram } from '../../channels/telegram/index.js';
import { configureVoice } from '../../channels/voice/index.js';
import type { ChannelDefinition, ChannelSetup, Env } from '../channel/index.js';

/** The built-in channels that have settings. Adding a channel is one line here. */
const BUILT_IN: ((env: Env) => ChannelSetup)[] = [
  configureSlack,
  configureSms,
  configureVoice,
  configureEmail,
  configureTeams,
  configureTelegram,
];

/** Answers name these as their channel, so no other may. */
const RESERVED = ['web', 'webhook', 'api', 'terminal'];

export interface ChannelChoice {
  ready: ChannelDefinition[];
  /** The settings that each of the others needs. */
  unset: Map<string, string>;
  problems: string[];
}

/** An app's own channel replaces the built-in one of the same name. */
export function chooseChannels(env: Env, own: ChannelDefinition[]): ChannelChoice {
  const setups = BUILT_IN.map((configure) => configure(env)).filter(
    ({ name }) => !own.some((each) => each.name === name),
  );
  const misnamed = own.filter(
    ({ name }, index) =>
      !/^[a-z][a-z0-9-]{0,31}$/.test(name) ||
      RESERVED.includes(name) ||
      own.findIndex((each) => each.name === name) !== index,
  );
  return {
    ready: [...setups.filter((setup) => setup.state === 'ready'), ...own],
    unset: new Map(setups.flatMap((setup) => (setup.state === 'off' ? [[setup.name, setup.needs]] : []))),
    problems: [
      ...setups.flatMap((setup) =>
        setup.state === 'broken'
          ? setup.problems.map((problem) => `The ${setup.name} channel is half set up. ${problem}`)
          : [],
      ),
      ...misnamed.map(
        ({ name }) =>
          `A channel cannot be named "${name}". Use a name of its own, in lower-case letters, digits and hyphens.`,
      ),
    ],
  };
}
