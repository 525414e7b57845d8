import type { Settings } from './settings.js';

const MIN_SECRET_LENGTH = 32;
const MIN_KEY_LENGTH = 16;

export interface Weakness {
  message: string;
  fix: string;
}

/** Those that were given and are short enough to guess. They stop no server, since its data may depend on them. */
export function weakCredentials({ secret, adminKey, agentKey }: Settings): Weakness[] {
  const check = (name: string, value: string | undefined, min: number, then: string): Weakness[] =>
    value === undefined || value.length >= min
      ? []
      : [
          {
            message: `${name} is shorter than ${min} characters, so it could be guessed.`,
            fix: `Make a new one with \`openssl rand -hex 32\`, and ${then}.`,
          },
        ];
  return [
    ...check('ASKWIRE_SECRET', secret, MIN_SECRET_LENGTH, 'list the old one in ASKWIRE_OLD_SECRETS'),
    ...check('ASKWIRE_ADMIN_KEY', adminKey, MIN_KEY_LENGTH, 'give it to the admins'),
    ...check('ASKWIRE_AGENT_KEY', agentKey, MIN_KEY_LENGTH, 'give it to the agents'),
  ];
}
