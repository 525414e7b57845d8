import type { Field } from '../request.js';
import { type Attempt, unclear, understood } from './attempt.js';
import { withoutCourtesy } from './courtesy.js';

export function readNumber(_field: Field, text: string, _locale: string): Attempt {
  const reply = withoutCourtesy(text);
  return /^-?\d+(?:\.\d\d?)?$/.test(reply) ? understood(Number(reply)) : unclear('That is not one number.');
}
