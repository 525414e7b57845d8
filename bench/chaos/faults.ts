import { Random } from './random.js';

const VICTIMS = ['API server', 'worker server', 'resume worker', 'Redis', 'Postgres'] as const;
const PROVIDERS = ['slack', 'sms', 'email', 'webhook', 'resume URL'] as const;
const TROUBLES = ['fail', 'hang', 'rate-limit'] as const;
const STRAINS = ['Redis nearly full', 'Redis full', 'an endpoint that always hangs'] as const;
export type Strain = (typeof STRAINS)[number];
export type Victim = (typeof VICTIMS)[number];
export type Provider = (typeof PROVIDERS)[number];
export type Trouble = (typeof TROUBLES)[number];

export type Fault = { victim: Victim } | { strain: Strain } | { provider: Provider; trouble: Trouble };

const FAULTS: Fault[] = [
  ...VICTIMS.map((victim) => ({ victim })),
  ...STRAINS.map((strain) => ({ strain })),
  ...PROVIDERS.flatMap((provider) => TROUBLES.map((trouble) => ({ provider, trouble }))),
];

const QUESTIONS_PER_ROUND = 500;
const LONGEST_BURST = 20;
/** Under the first retry's delay, so that a burst does not push one message into a backoff of minutes. */
const BURST_MS = 900;

function nameOf(fault: Fault): string {
  if ('strain' in fault) return fault.strain;
  if ('provider' in fault) return `${fault.provider}: ${fault.trouble}`;
  return fault.victim === 'Postgres' ? 'crash Postgres' : `kill -9 ${fault.victim}`;
}

/** The faults that follow each question, by its number. A round holds each kind once, in a seeded order. */
export function scheduleOf(seed: number, questions: number): Fault[][] {
  const random = new Random(seed, 'schedule');
  const rounds = Math.ceil(questions / QUESTIONS_PER_ROUND);
  const faults = Array.from({ length: rounds }, () => random.shuffle(FAULTS)).flat();
  // A fault needs work in flight to hit, so the very first and last questions bring none.
  const first = Math.min(questions / 10, 30);
  const span = questions - first - Math.min(questions / 3, 100);
  const schedule = Array.from({ length: questions }, (): Fault[] => []);
  for (const [index, fault] of faults.entries())
    schedule[Math.floor(first + (span * index) / faults.length)]?.push(fault);
  return schedule;
}

/** What befalls one call. A call that hangs may have worked, with only its response lost. */
export interface Mishap {
  trouble: Trouble;
  takesEffect: boolean;
}

interface Burst {
  trouble: Trouble;
  callsLeft: number;
  endsAt?: number;
}

/** Hands the providers their troubles, and counts the faults that really happen. */
export class Faults {
  readonly counts = Object.fromEntries(FAULTS.map((fault) => [nameOf(fault), 0]));
  private readonly bursts = new Map<Provider, Burst[]>();
  private readonly random: Random;

  constructor(seed: number) {
    this.random = new Random(seed, 'bursts');
  }

  count(fault: Fault): void {
    this.counts[nameOf(fault)] = (this.counts[nameOf(fault)] ?? 0) + 1;
  }

  /** Spoils the provider's next few calls, whenever they come. */
  arm(provider: Provider, trouble: Trouble): void {
    const burst = { trouble, callsLeft: 1 + this.random.below(LONGEST_BURST) };
    this.bursts.set(provider, [...(this.bursts.get(provider) ?? []), burst]);
  }

  next(provider: Provider): Mishap | null {
    const armed = this.bursts.get(provider) ?? [];
    // A burst that has had its first call gives way to the next, so that every kind gets its turn.
    const bursts = armed.filter(
      ({ callsLeft, endsAt }) =>
        !endsAt || (armed.length === 1 && callsLeft > 0 && performance.now() < endsAt),
    );
    this.bursts.set(provider, bursts);
    const [burst] = bursts;
    if (!burst) return null;
    const { trouble } = burst;
    burst.endsAt ??= performance.now() + BURST_MS;
    burst.callsLeft -= 1;
    this.count({ provider, trouble });
    return { trouble, takesEffect: trouble === 'hang' && burst.callsLeft % 2 === 0 };
  }
}
