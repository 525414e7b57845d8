import { describe, expect, it } from 'vitest';
import { inferMode } from '../../src/questions/infer-mode.js';

// Model-labelled.
const MESSAGES = {
  autonomous: [
    'Plan a team dinner for 30 people in Seattle on March 15, budget $5,000.',
    'Book a room for 12 on 2027-03-04.',
    'Offsite, 25 attendees, 4000 EUR, must have parking',
    'Just do it.',
    'You decide.',
    'Pick a venue for me',
    'Use your best judgement.',
    "It's up to you.",
    "Don't ask me anything.",
    'Dont ask, book it',
    'No questions please',
    "Don't show me options, just book something.",
    'I don’t want to choose.',
    "I don't need suggestions.",
    "I'd rather not pick the menu",
    'No need to check with me.',
    'Get it done without asking me.',
    "Don't bother me until we are done",
    'Skip the recommendations',
    'Instead of showing a list, pick one yourself',
    'Book the "Let Me Choose" cafe for 8 people',
    'We have no more than 40 guests',
  ],
  collaborative: [
    'Help me plan a birthday party.',
    'Can you help with our offsite?',
    'What do you suggest?',
    'Any ideas for a team event?',
    'Recommend a venue for 30 people under $2,000.',
    "I don't know, what would you recommend?",
    "I'm not sure where to start.",
    "I can't decide between the two.",
    'Where should we hold it?',
    'Why don’t you suggest something?',
    "I wouldn't mind, any suggestions?",
    "Don't show me every option, just recommend one.",
    "Let's figure it out together",
    'HELP ME PLAN THIS',
    'Find a place that is not too loud and suggest a menu',
    'For a group with no car what do you recommend?',
    'I have never done this before please help me',
  ],
  interactive: [
    'Let me choose the venue.',
    'Show me the options.',
    'What are my options?',
    'I want to pick the menu myself.',
    "I'd like to see all the venues first",
    "I'll decide.",
    'Suggest some venues and let me pick.',
    'Dinner for 30 people, $5,000, but I want to approve each step.',
    'Give me a few choices',
    'Check with me before booking.',
    "Don't book anything without asking me.",
    'Do not pay until I approve',
    'Never spend money without my approval',
    "Don't decide for me.",
    "Don't just pick one.",
    "Don't hesitate to ask me.",
    "Can't you show me what there is?",
    'No suggestions, let me choose',
    '**Let me  choose**',
    '"Let me choose"',
    'If it is not free ask me',
    'Walk me through each decision.',
  ],
};

describe('inferMode', () => {
  for (const [mode, messages] of Object.entries(MESSAGES)) {
    it.each(messages)(`${mode}: %s`, (message) => expect(inferMode(message)).toBe(mode));
  }

  it.each([
    '',
    'Plan a party.',
    'Archive my old notes',
    'Fix the `suggest` function',
    'I will pick up the cake',
    'Rename the options file',
    'Organisiere ein Fest',
  ])('finds no signal in: %s', (message) => expect(inferMode(message)).toBeNull());
});
