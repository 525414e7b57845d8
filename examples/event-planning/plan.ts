import { z } from 'zod';

/** All that the agents know. It travels in each question's checkpoint, so the process keeps no state. */
export const planSchema = z.object({
  guests: z.number(),
  budget: z.number(),
  mode: z.enum(['autonomous', 'collaborative', 'interactive']),
  choices: z.array(z.object({ agent: z.string(), label: z.string(), cost: z.number() })),
});
export type Plan = z.infer<typeof planSchema>;

const USUAL_GUESTS = 30;
const USUAL_BUDGET_PER_GUEST = 150;

export function readBrief(message: string): Pick<Plan, 'guests' | 'budget'> {
  const number = (pattern: RegExp): number => Number(pattern.exec(message)?.[1]?.replaceAll(',', ''));
  const guests = number(/(\d[\d,]*) (?:people|guests)/i) || USUAL_GUESTS;
  return { guests, budget: number(/\$(\d[\d,]*)/) || guests * USUAL_BUDGET_PER_GUEST };
}

export function moneyLeft({ budget, choices }: Plan): number {
  return choices.reduce((left, { cost }) => left - cost, budget);
}

export function dollars(amount: number): string {
  return `$${amount.toLocaleString('en-US')}`;
}
