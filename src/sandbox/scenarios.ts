import { isRecord, type Value } from '../model/request.js';
import type { AskDefaults } from '../sdk/asker.js';
import type { Askwire } from '../sdk/client.js';
import type { MessageReply } from '../sdk/conversation.js';
import { setUpOnCall } from './on-call.js';

/** A scripted turn of an agent: what it says, and how it goes on once it has the answer. */
export interface Scenario {
  id: string;
  title: string;
  output: string;
  context?: string;
  /** Asks on one channel, and brings in the next after each such wait. */
  escalateSeconds?: number;
  /** Asks a second person too, and needs this many approvals. */
  quorum?: number;
  /** The prompts of more confirms than one output may ask. They go as a digest. */
  confirms?: string[];
  /** Turns `conversation` on. `prompt` is the question as it stands. */
  reply?(text: string, prompt: string): MessageReply;
  /** Stores what it needs, and says how to ask. */
  setUp?(admin: Askwire): Promise<AskDefaults>;
  goOn(value: Value): string;
}

function saying(words: string, id: string, request: object): string {
  return `${words}\n<input-request id="${id}">${JSON.stringify(request)}</input-request>`;
}

function listed(value: unknown): string {
  return new Intl.ListFormat('en').format([value].flat().map(String));
}

export const FIRST_SCENARIO: Scenario = {
  id: 'archive',
  title: 'Archive notes',
  output: saying('I went through your notes, and 47 have not been opened for a year.', 'confirm-archive', {
    type: 'confirm',
    prompt: 'Archive 47 notes?',
    description: 'They move to the Archive folder. Nothing is deleted.',
    confirmText: 'Archive them',
    cancelText: 'Keep them',
  }),
  goOn: (value) =>
    value ? 'Done. The 47 notes are in the archive.' : 'All right, the notes stay where they are.',
};

const NARROWER = { id: 'backups', type: 'confirm', prompt: 'Delete only the 9 backups from last year?' };

export const SCENARIOS: Scenario[] = [
  FIRST_SCENARIO,
  {
    id: 'export',
    title: 'Export categories',
    output: saying('Your notes fall into four categories.', 'categories', {
      type: 'multiselect',
      prompt: 'Which categories should I export?',
      options: [{ value: 'Work', recommended: true }, 'Personal', 'Research', 'Projects'],
    }),
    goOn: (value) => `Exporting ${listed(value)}.`,
  },
  {
    id: 'title',
    title: 'A title',
    output: saying('The summary is written, and it only needs a name.', 'title', {
      type: 'text',
      prompt: 'What should I call the summary?',
      suggestions: ['Quarter in review', 'Where the time went'],
      validation: { maxLength: 60 },
    }),
    goOn: (value) => `Saved as "${value}".`,
  },
  {
    id: 'document',
    title: 'Which document',
    output: saying('Three documents match "the launch plan".', 'document', {
      type: 'select',
      prompt: 'Which one do you mean?',
      options: [
        { value: 'launch-plan.md', label: 'Launch plan', description: 'Edited yesterday', recommended: true },
        { value: 'launch-draft.md', label: 'Early draft', description: 'Edited in March' },
        { value: 'launch-budget.xlsx', label: 'Budget sheet', description: 'Shared by Finance' },
      ],
    }),
    goOn: (value) => `Opening ${value}.`,
  },
  {
    id: 'review',
    title: 'Weekly review',
    output: saying('It is time for your weekly review.', 'review', {
      type: 'form',
      prompt: 'Set up the weekly review',
      fields: [
        {
          id: 'areas',
          type: 'multiselect',
          prompt: 'Which areas should it cover?',
          options: ['Work', 'Health', 'Learning', 'Money'],
          defaultValue: ['Work', 'Health'],
        },
        {
          id: 'statistics',
          type: 'select',
          prompt: 'How much in statistics?',
          options: ['None', 'Summary', 'Detailed'],
        },
        {
          id: 'weeks',
          type: 'number',
          prompt: 'Compare with how many earlier weeks?',
          validation: { min: 1, max: 12, step: 1 },
          when: { field: 'statistics', equals: 'Detailed' },
        },
      ],
    }),
    goOn: (value) => `Writing the review of ${listed(isRecord(value) ? value.areas : value)}.`,
  },
  {
    id: 'escalation',
    title: 'An escalation',
    output: saying(
      'The fix is ready. I will ask on one channel, and add the next every eight seconds.',
      'deploy',
      {
        type: 'confirm',
        prompt: 'Deploy the checkout fix to production?',
        confirmText: 'Deploy',
        cancelText: 'Not now',
      },
    ),
    context: '```diff\n- const total = price * count + tax;\n+ const total = (price + tax) * count;\n```',
    escalateSeconds: 8,
    goOn: (value) => (value ? 'Deploying.' : 'I will not deploy. The fix stays on its branch.'),
  },
  {
    id: 'quorum',
    title: 'Two approvals',
    output: saying('This refund needs both Sam and Alex. Alex has the other number and mailbox.', 'refund', {
      type: 'confirm',
      prompt: 'Refund 1,200 euros for order 5521?',
    }),
    quorum: 2,
    goOn: (value) => (value ? 'Both have approved, so the refund is on its way.' : 'I will not refund it.'),
  },
  {
    id: 'on-call',
    title: 'On call',
    output: saying(
      "Production is down. Leave this for eight seconds, and Sam's shift ends. Kim is next, but on holiday. Her stand-in Robin is in quiet hours, and is texted all the same, since it is urgent.",
      'failover',
      { type: 'confirm', prompt: 'Fail over to the standby database?' },
    ),
    setUp: setUpOnCall,
    goOn: (value) => (value ? 'Failing over.' : 'I will leave the database as it is.'),
  },
  {
    id: 'digest',
    title: 'Forty refunds',
    output: 'I have 40 refunds for you. They will come in one message. Try "ALL YES".',
    confirms: Array.from(
      { length: 40 },
      (_, index) => `Refund $${20 + ((index * 37) % 400)} for order ${1001 + index}?`,
    ),
    goOn: (value) => (value ? 'Refunded.' : 'Not refunded.'),
  },
  {
    id: 'conversation',
    title: 'Talk it over',
    output: saying('I need to free some space. Ask me "why?", and then say "only the old ones".', 'backups', {
      type: 'confirm',
      prompt: 'Delete all 14 backups?',
    }),
    reply: (text, prompt) =>
      /\bwhy\b/i.test(text) || prompt === NARROWER.prompt
        ? 'The disk is 96% full. Nine of the backups are from last year, and five are recent.'
        : { replace: NARROWER },
    goOn: (value) => (value ? 'I have deleted the backups that you approved.' : 'The backups stay.'),
  },
];

export function scenarioOfOutput(output: string): Scenario {
  return { id: 'own', title: 'Your own', output, goOn: () => 'A real agent would go on from here.' };
}
