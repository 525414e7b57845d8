export const STAND_INS = ['slack', 'sms', 'email', 'telegram', 'teams', 'voice'] as const;
export type StandInName = (typeof STAND_INS)[number];

/** The made-up person whom the sandbox's agent asks. The number and domain are reserved for examples. */
export const PERSON = 'Sam Sandbox';
export const ADDRESSES: Record<StandInName, string> = {
  slack: 'U0SANDBOX',
  sms: '+12025550177',
  voice: '+12025550177',
  email: 'sam@sandbox.example',
  telegram: '1000000177',
  teams: '00000000-0000-4000-8000-000000000177',
};

/** The second approver of a quorum. */
export const COLLEAGUE = 'Alex Sandbox';
export const COLLEAGUE_ADDRESSES: Partial<Record<StandInName, string>> = {
  sms: '+12025550178',
  email: 'alex@sandbox.example',
};
