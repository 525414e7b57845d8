import type { RequestInput } from '../sdk/index.js';

export const options = ['Oslo', 'Lima', 'Cairo'].map((label) => ({ label, value: label.toLowerCase() }));
export const CONFIRM = { type: 'confirm', prompt: 'Archive the notes?' } satisfies RequestInput;
export const NUMBER = { type: 'number', prompt: 'How many seats?' } satisfies RequestInput;
export const SELECT = { type: 'select', prompt: 'Which city?', options } satisfies RequestInput;
export const HOSTILE = 'Run <b>this</b> &amp; <!channel> <https://example.com|that>?';
