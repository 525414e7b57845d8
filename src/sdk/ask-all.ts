import { present } from '../model/written-request.js';
import type { AskedQuestion } from '../protocol/questions.js';
import { type Asker, type AskOptions, forStep, type PostOptions, type Series } from './asker.js';
import { AskwireError } from './error.js';
import type { AnswerOf, RequestInput } from './request-types.js';
import type { Result } from './result.js';
import { POLL_SECONDS } from './timing.js';

/** A request, alone or with asking fields of its own. */
export type AskAllItem = RequestInput | ({ request: RequestInput } & Omit<PostOptions, 'signal'>);
export type AskAllOptions = Omit<AskOptions, 'onMessage' | 'replaces'>;

type RequestOf<I> = I extends { request: infer R extends RequestInput } ? R : Extract<I, RequestInput>;
export type ResultsOf<L extends readonly AskAllItem[]> = {
  -readonly [K in keyof L]: Result<AnswerOf<RequestOf<L[K]>>>;
};

/** `askAll` has stopped part way. What it had asked stays as it is. */
export class AskAllError extends AskwireError {
  constructor(
    cause: AskwireError,
    /** The position of the request that failed. */
    readonly index: number,
    /** The questions of the first `asked.length` requests. The rest were not asked. */
    readonly asked: AskedQuestion[],
  ) {
    const rest =
      asked.length > 0 ? ` The ${asked.length} already asked are in this error's "asked", to wait for.` : '';
    const { code, status, details } = cause;
    super(code, `requests[${index}]: ${cause.message}${rest}`, {
      status: status ?? undefined,
      details,
      cause,
    });
  }
}

export async function askAll(
  asker: Asker,
  items: readonly AskAllItem[],
  given: AskAllOptions,
): Promise<Result[]> {
  const options = asker.inOneJob(given);
  const asks = asksOf(items, options);
  const { signal } = options;
  const asked: AskedQuestion[] = [];
  const results = new Map<number, Result>();
  const at = <T>(index: number, step: Promise<T>): Promise<T> =>
    step.catch((error: unknown) => {
      throw error instanceof AskwireError ? new AskAllError(error, index, asked) : error;
    });
  const look = async (index: number, id: string, seconds: number): Promise<boolean> => {
    const result = results.get(index) ?? (await at(index, asker.resultWithin(seconds, id, signal)));
    if (result) results.set(index, result);
    return result !== null;
  };

  try {
    // One at a time, so that people get them in order, and a refusal leaves no gaps.
    const series: Series = { pending: new Map() };
    for (const [index, { request, ...own }] of asks.entries()) {
      const question = await at(index, asker.post(request, own, { ...series, patient: index > 0 }));
      asked.push(question);
      await options.onAsked?.(question);
    }
    // One request is held open however many wait. Between two, the rest are fetched, before a retention can erase them.
    for (const [index, { id }] of asked.entries())
      while (!(await look(index, id, POLL_SECONDS)))
        for (const [later, question] of asked.entries()) if (later > index) await look(later, question.id, 0);
    return asked.flatMap((_, index) => results.get(index) ?? []);
  } catch (error) {
    if (options.withdrawOnAbort && signal?.aborted)
      await Promise.all(asked.map(({ id }) => asker.withdraw(id)));
    throw error;
  }
}

/** A request's key goes by its id where it has one, so that a replay may leave some out or change their order. */
function asksOf(
  items: readonly AskAllItem[],
  options: AskAllOptions,
): ({ request: RequestInput } & PostOptions)[] {
  if (!Array.isArray(items)) throw invalid('askAll takes an array of requests.');
  if ('onMessage' in options && options.onMessage)
    throw invalid('askAll takes no "onMessage". Use ask for a question that people may write back about.');
  const ids = new Set<string>();
  return items.map((item: AskAllItem, index) => {
    const ask = item && typeof item === 'object' && 'request' in item ? item : { request: item };
    if (!ask.request || typeof ask.request !== 'object')
      throw invalid(`requests[${index}] is not a request.`);
    const { id } = ask.request;
    if (id && ids.has(id)) throw invalid(`requests[${index}] repeats the id "${id}". Give each its own.`);
    if (id) ids.add(id);
    return { ...forStep(options, id ? `id:${id}` : index), ...present(ask), request: ask.request };
  });
}

function invalid(message: string): AskwireError {
  return new AskwireError('invalid_request', message);
}
