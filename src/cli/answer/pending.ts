import { MAX_PAGE_SIZE } from '../../protocol/common.js';
import type { AskedQuestion } from '../../protocol/questions.js';
import type { Askwire } from '../../sdk/client.js';
import { gather } from '../client.js';
import { Arrivals } from './arrivals.js';
import { Interruption } from './prompter.js';

/** An escalation or reassignment changes whose question it is, and sends no event. */
const RELIST_MS = 15_000;

export interface Scope {
  ids: string[];
  jobId?: string;
  to?: string;
}

export interface Waiting {
  question: AskedQuestion;
  wasThereAtStart: boolean;
  closing: AbortController;
}

/** The questions to answer, oldest first, kept up to date from the event stream. */
export class Pending {
  readonly #queue = new Arrivals<Waiting>();
  /** Each is offered once, and stays here until it closes. */
  readonly #open = new Map<string, Waiting>();
  readonly #failure = new AbortController();
  #work: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly askwire: Askwire,
    private readonly scope: Scope,
  ) {}

  /** How many have not been offered yet. */
  get size(): number {
    return this.#queue.items.filter(({ closing }) => !closing.signal.aborted).length;
  }

  async start(signal: AbortSignal): Promise<void> {
    await this.#list(true);
    const relist = (): void => this.#inTurn(() => this.#list());
    if (this.scope.to) setInterval(relist, RELIST_MS).unref();
    this.#follow(relist, signal).catch((error: unknown) => this.#failure.abort(error));
  }

  /** Waits for one. It may have closed since it was queued. */
  next(signal: AbortSignal): Promise<Waiting> {
    return this.#queue.take(signal, this.#failure.signal);
  }

  /** Catches up with the server, which events may trail. */
  async refresh(): Promise<void> {
    this.#inTurn(() => this.#list());
    await this.#work;
  }

  async #follow(relist: () => void, signal: AbortSignal): Promise<void> {
    for await (const event of this.askwire.events({ jobId: this.scope.jobId, signal })) {
      if (!('question' in event)) relist();
      else if (event.question.status !== 'pending') this.#inTurn(() => this.#close(event.questionId));
      else if (this.scope.to) relist();
      else if (event.type === 'question.asked' && this.scope.ids.length === 0)
        this.#inTurn(() => this.#offer(event.question));
    }
  }

  /** One change at a time, so that a slow list cannot undo a later event. */
  #inTurn(change: () => unknown): void {
    this.#work = this.#work.then(change).catch((error: unknown) => this.#failure.abort(error));
  }

  async #list(atStart = false): Promise<void> {
    const { ids, jobId, to } = this.scope;
    const { questions } = this.askwire;
    const filters = { jobId, to, status: 'pending', order: 'oldest', limit: MAX_PAGE_SIZE } as const;
    const found = await (ids.length > 0
      ? Promise.all(ids.map((id) => questions.get(id)))
      : gather((cursor) => questions.list({ ...filters, cursor })));
    const pending = found.filter(({ status }) => status === 'pending');
    for (const question of atStart ? found : pending) this.#offer(question, atStart);
    const stillOpen = new Set(pending.map(({ id }) => id));
    for (const id of this.#open.keys()) if (!stillOpen.has(id)) this.#close(id);
  }

  #offer(question: AskedQuestion, wasThereAtStart = false): void {
    if (this.#open.has(question.id)) return;
    const waiting = { question, wasThereAtStart, closing: new AbortController() };
    this.#open.set(question.id, waiting);
    this.#queue.push(waiting);
  }

  #close(id: string): void {
    this.#open.get(id)?.closing.abort(new Interruption('closed'));
    this.#open.delete(id);
  }
}
