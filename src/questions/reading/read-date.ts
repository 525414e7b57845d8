import type { Field } from '../request.js';
import { type Attempt, unclear, understood } from './attempt.js';
import { withoutCourtesy } from './courtesy.js';
import type { ReadingContext } from './reading.js';

export function readDate(_field: Field, text: string, _context: ReadingContext): Attempt {
  const reply = withoutCourtesy(text);
  return /^\d{4}-\d\d-\d\d$/.test(reply) ? understood(reply) : unclear('That is not one date.');
}
