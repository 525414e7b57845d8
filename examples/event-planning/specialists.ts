import { dollars, moneyLeft, type Plan } from './plan.js';

export interface Offer {
  value: string;
  label: string;
  cost: number;
  merit: string;
}

export interface Specialist {
  name: string;
  question: string;
  tool: string;
  /** The most that it may spend, as a share of the money left. */
  share: number;
  /** Stands in for the tool. Best first. */
  search(plan: Plan): Offer[];
}

export const SPECIALISTS: Specialist[] = [
  {
    name: 'venue',
    question: 'Where shall we hold it?',
    tool: 'search_venues',
    share: 0.4,
    search: ({ guests }) => [
      { value: 'rooftop', label: 'Rooftop terrace', cost: 90 * guests, merit: 'it has the best view' },
      { value: 'garden', label: 'Walled garden', cost: 50 * guests, merit: 'it has cover if it rains' },
      { value: 'loft', label: 'Warehouse loft', cost: 40 * guests, merit: 'it is by the station' },
      { value: 'boathouse', label: 'Boathouse', cost: 30 * guests, merit: 'it is quiet' },
      { value: 'hall', label: 'Community hall', cost: 10 * guests, merit: 'it costs least' },
    ],
  },
  {
    name: 'budget',
    question: 'How much shall we keep in reserve?',
    tool: 'estimate_overruns',
    share: 0.25,
    search: ({ budget }) =>
      [
        { percent: 10, merit: 'it covers the usual overruns' },
        { percent: 5, merit: 'it covers late guests' },
        { percent: 15, merit: 'it covers a change of date' },
        { percent: 0, merit: 'it leaves the most to spend' },
      ].map(({ percent, merit }) => ({
        value: `reserve-${percent}`,
        label: `${percent}% reserve`,
        cost: Math.round((budget * percent) / 100),
        merit,
      })),
  },
  {
    name: 'catering',
    question: 'What shall we serve?',
    tool: 'search_caterers',
    share: 0.75,
    search: ({ guests }) => [
      { value: 'dinner', label: 'Seated dinner', cost: 80 * guests, merit: 'it makes an occasion of it' },
      { value: 'buffet', label: 'Buffet', cost: 45 * guests, merit: 'it suits every diet' },
      { value: 'trucks', label: 'Food trucks', cost: 30 * guests, merit: 'it needs no kitchen' },
      { value: 'snacks', label: 'Drinks and snacks', cost: 12 * guests, merit: 'it costs least' },
    ],
  },
  {
    name: 'logistics',
    question: 'How will guests get there?',
    tool: 'search_transport',
    share: 1,
    search: ({ guests }) => [
      { value: 'coach', label: 'Coach', cost: 20 * guests, merit: 'everyone arrives together' },
      { value: 'taxis', label: 'Shared taxis', cost: 15 * guests, merit: 'guests leave when they like' },
      { value: 'passes', label: 'Transit passes', cost: 6 * guests, merit: 'nobody has to park' },
      { value: 'own', label: 'Their own way', cost: 0, merit: 'it costs nothing' },
    ],
  },
];

const SHORTLIST = 3;

/** Stands in for a model that was given `systemPrompt(plan.mode)`: it streams some prose, then one tag. */
export function* scriptedModel(
  { name, question, share }: Specialist,
  offers: Offer[],
  plan: Plan,
): Generator<string> {
  const limit = Math.max(0, Math.floor(moneyLeft(plan) * share));
  const affordable = offers.filter(({ cost }) => cost <= limit);
  const viable = affordable.length > 0 ? affordable : offers.toSorted((a, b) => a.cost - b.cost).slice(0, 1);
  const shown = plan.mode === 'interactive' ? viable : viable.slice(0, SHORTLIST);
  const request = {
    type: 'select',
    prompt: question,
    options: shown.map(({ value, label, cost, merit }, index) => ({
      value,
      label,
      description: `${dollars(cost)}: ${merit}`,
      recommended: index === 0,
    })),
    importance: 'decision',
    rationale:
      affordable.length > 0
        ? `It is within ${dollars(limit)}, and ${affordable[0]?.merit}.`
        : `Nothing is within ${dollars(limit)}, and this comes closest.`,
  };
  const prose = `${affordable.length} of ${offers.length} options are within ${dollars(limit)}.`;
  yield* `${prose}\n<input-request id="${name}">${JSON.stringify(request)}</input-request>`.split(/(?<= )/);
}
