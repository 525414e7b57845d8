import type { Mode } from '../model/modes.js';
import type { Problem } from '../model/problem.js';
import type { FormValue } from '../model/request.js';
import { type KeySet, keySetSchema } from '../protocol/attestation.js';
import { type Caller, callerSchema, type Group, type GroupBody, groupSchema } from '../protocol/directory.js';
import { type Policy, type PolicyBody, policySchema } from '../protocol/policies.js';
import type { MessageResult, PostedQuestion } from '../protocol/questions.js';
import { type Stats, type StatsQuery, statsSchema } from '../protocol/stats.js';
import { type AskAllItem, type AskAllOptions, askAll, type ResultsOf } from './ask-all.js';
import { type AskDefaults, Asker, type AskOptions, type PostOptions, type WaitOptions } from './asker.js';
import { type CollectOptions, collect, type WorkflowInput } from './collect.js';
import { type AskwireEvent, type EventsOptions, events } from './events.js';
import { promptOf, type StreamOptions, type StreamPart, stream, type Tokens } from './model-output.js';
import type { AnswerOf, FormInput, RequestInput } from './request-types.js';
import { Audit } from './resources/audit.js';
import { Directory, Keys, People, Webhooks } from './resources/directory.js';
import { Files } from './resources/files.js';
import { Jobs } from './resources/jobs.js';
import { Messages } from './resources/messages.js';
import { Questions } from './resources/questions.js';
import { Standing } from './resources/standing.js';
import { Workflows } from './resources/workflows.js';
import type { Result } from './result.js';
import { Transport, type TransportOptions } from './transport.js';

/** How to reach the broker, and defaults for every question that this client asks. */
export interface AskwireOptions extends TransportOptions, AskDefaults {
  /** Told of each part of a request that the broker ignored. Default: `console.warn`. */
  onWarning?: (warning: Problem) => void;
}

/** A client of the broker. Making one connects to nothing, and there is nothing to close. */
export class Askwire {
  readonly questions: Questions;
  readonly messages: Messages;
  readonly files: Files;
  readonly jobs: Jobs;
  readonly workflows: Workflows;
  readonly people: People;
  readonly groups: Directory<GroupBody, Group>;
  readonly webhooks: Webhooks;
  readonly keys: Keys;
  readonly policies: Directory<PolicyBody, Policy>;
  readonly standing: Standing;
  readonly audit: Audit;
  readonly #transport: Transport;
  readonly #asker: Asker;

  constructor(options: AskwireOptions = {}) {
    const { url, key, localKey, env, retryForMs, onRetry, fetch, onWarning, ...defaults } = options;
    const transport = new Transport({ url, key, localKey, env, retryForMs, onRetry, fetch });
    this.#transport = transport;
    this.#asker = new Asker(transport, defaults, onWarning);
    this.questions = new Questions(transport);
    this.messages = new Messages(transport);
    this.files = new Files(transport);
    this.jobs = new Jobs(transport);
    this.workflows = new Workflows(this.#asker);
    this.people = new People(transport);
    this.groups = new Directory(transport, '/api/groups', groupSchema, groupSchema);
    this.webhooks = new Webhooks(transport);
    this.keys = new Keys(transport);
    this.policies = new Directory(transport, '/api/policies', policySchema, policySchema);
    this.standing = new Standing(transport);
    this.audit = new Audit(transport);
  }

  /** Asks, and waits for as long as it takes. The type of the value follows from the request. */
  ask<const R extends RequestInput>(request: R, options?: AskOptions): Promise<Result<AnswerOf<R>>>;
  async ask(request: RequestInput, options: AskOptions = {}): Promise<Result<unknown>> {
    return this.#asker.settled(await this.#asker.post(request, options), options);
  }

  /** Asks each in one job, and waits for all. The results are in the order of the requests. */
  askAll<const L extends readonly AskAllItem[]>(requests: L, options?: AskAllOptions): Promise<ResultsOf<L>>;
  askAll(requests: readonly AskAllItem[], options: AskAllOptions = {}): Promise<Result<unknown>[]> {
    return askAll(this.#asker, requests, options);
  }

  /** Asks without waiting. Get the result from `wait`, or from a worker if `resume` is set. */
  post(request: RequestInput | Record<string, unknown>, options: PostOptions = {}): Promise<PostedQuestion> {
    return this.#asker.post(request, options);
  }

  /** Waits for a question that any process asked, through restarts of the broker. */
  wait(questionId: string, options: WaitOptions = {}): Promise<Result> {
    return this.#asker.wait(questionId, options);
  }

  /** Asks for what a form or stored workflow lacks, and again for the fields that `check` refuses. */
  collect<const F extends FormInput>(
    form: F,
    options?: CollectOptions<AnswerOf<F>>,
  ): Promise<Result<AnswerOf<F>>>;
  collect(workflow: WorkflowInput, options?: CollectOptions): Promise<Result<FormValue>>;
  collect(source: FormInput | WorkflowInput, options: CollectOptions = {}): Promise<Result<unknown>> {
    return collect(this.#asker, source, options);
  }

  /** Asks each tag in one whole message from a model, without waiting. */
  postMessage(text: string, options: PostOptions = {}): Promise<MessageResult> {
    return this.#asker.postMessage(text, options);
  }

  /** Turns a model's tokens into text to show, and asks each tag as soon as it is whole, without waiting. */
  stream(tokens: Tokens, options: StreamOptions = {}): AsyncGenerator<StreamPart, void> {
    return stream(this.#asker, tokens, options);
  }

  /** Asks and waits if a model's `{user_input_needed, user_prompt}` says so. Otherwise null. */
  async askIfNeeded(output: unknown, options?: AskOptions): Promise<Result<string> | null> {
    const prompt = promptOf(output);
    return prompt === null ? null : this.ask({ type: 'text', prompt }, options);
  }

  /** Follows questions as they are asked and settled. It reconnects and replays until stopped. */
  events(options: EventsOptions = {}): AsyncGenerator<AskwireEvent, void> {
    return events(this.#transport, options);
  }

  /** The broker's own `systemPrompt`, which may be of another version than this package's. */
  prompt(mode?: Mode | null): Promise<string> {
    return this.#transport.text({ method: 'GET', path: '/api/prompt', query: { mode: mode ?? undefined } });
  }

  /** The name and role of this client's key, and whom it may ask. */
  me(): Promise<Caller> {
    return this.#transport.json(callerSchema, { method: 'GET', path: '/api/me' });
  }

  /** The public keys for `verifyAttestation`. */
  attestationKeys(): Promise<KeySet> {
    return this.#transport.json(keySetSchema, { method: 'GET', path: '/.well-known/jwks.json' });
  }

  /** Needs an admin key. */
  stats(period?: StatsQuery): Promise<Stats> {
    return this.#transport.json(statsSchema, { method: 'GET', path: '/api/stats', query: period });
  }
}
