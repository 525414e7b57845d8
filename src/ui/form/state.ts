import { z } from 'zod';
import { message, type Translator } from '../../messages/index.js';
import { type Problem, problemInWords, problemSchema, wordsOfProblem } from '../../model/problem.js';
import type { InputRequest } from '../../model/request.js';
import { type Entries, withPlainNewlines } from '../../reading/entries.js';

/** All that a person has put into a form, and what is wrong with it. */
export const formStateSchema = z.object({
  entries: z.record(z.string(), z.array(z.string())),
  comment: z.string(),
  /** For the agent, and not sent yet. */
  message: z.string().default(''),
  ticked: z.boolean(),
  problems: z.array(problemSchema),
});
export type FormState = z.infer<typeof formStateSchema>;

export function stateWith(entries: Entries): FormState {
  return { entries, comment: '', message: '', ticked: false, problems: [] };
}

/** The space keeps it apart from every field's id. */
export const TICK_PROBLEM: Problem = problemInWords('the box', 'tick', message('page.tickFirst'));

export const SIGN_IN_PROBLEM: Problem = problemInWords(
  '',
  'sign_in',
  message('page.refusal', { rule: 'sign_in' }),
);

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
    message: withPlainNewlines(posted.get('message') ?? ''),
    ticked: posted.get('tick') === 'yes',
    problems: [],
  };
}

export function inLanguage(problem: Problem, t: Translator): Problem {
  return { field: problem.field, rule: problem.rule, message: t.write(wordsOfProblem(problem)) };
}

/** The broker's refusal, for a form. The broker calls a lone field `value`, and its API speaks only English. */
export function fromServer(request: InputRequest, problems: Problem[], t: Translator): Problem[] {
  return problems.map(({ field, rule, ...told }) => {
    const words = told.words ?? (t.language === 'en' ? told.message : message('page.refusal', { rule }));
    if (request.type === 'form') return problemInWords(field, rule, words);
    return problemInWords(field === 'value' && rule !== 'too_large' ? request.id : '', rule, words);
  });
}
