import { z } from 'zod';
import { type Problem, problemSchema } from '../../questions/problem.js';
import type { InputRequest } from '../../questions/request.js';
import { type Entries, withPlainNewlines } from './entries.js';

/** All that a person has put into a form, and what is wrong with it. */
export const formStateSchema = z.object({
  entries: z.record(z.string(), z.array(z.string())),
  comment: z.string(),
  ticked: z.boolean(),
  problems: z.array(problemSchema),
});
export type FormState = z.infer<typeof formStateSchema>;

export function stateWith(entries: Entries): FormState {
  return { entries, comment: '', ticked: false, problems: [] };
}

/** The space keeps it apart from every field's id. */
export const TICK_PROBLEM: Problem = {
  field: 'the box',
  rule: 'tick',
  message: 'Tick the box first. Nothing is recorded without it.',
};

/** An unticked box posts nothing, so a form also lists the controls that it showed. */
export function wasShown(posted: URLSearchParams, name: string): boolean {
  return posted.has(name) || posted.getAll('shown').includes(name);
}

/** A posted form, laid over the entries that it was drawn from. */
export function postedState(posted: URLSearchParams, drawn: Entries): FormState {
  const entries = Object.entries(drawn).map(([name, entry]): [string, string[]] => [
    name,
    wasShown(posted, name) ? posted.getAll(name) : entry,
  ]);
  return {
    entries: Object.fromEntries(entries),
    comment: withPlainNewlines(posted.get('comment') ?? ''),
    ticked: posted.get('tick') === 'yes',
    problems: [],
  };
}

/** The broker calls a lone field `value`, and a form knows it by its id. */
export function byFieldId(request: InputRequest, problems: Problem[]): Problem[] {
  if (request.type === 'form') return problems;
  return problems.map((problem) =>
    problem.field === 'value' && problem.rule !== 'too_large'
      ? { ...problem, field: request.id }
      : { ...problem, field: '' },
  );
}
