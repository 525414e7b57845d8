import { parseRequest } from '../../model/parse-request.js';
import { type InputRequest, sortedJson } from '../../model/request.js';
import { parseMessage } from '../../model/tags/parse-message.js';
import { briefingOf, parseWorkflow } from '../../model/workflow.js';
import type { AskBody, Asking, MessageBody, StartBody } from '../../protocol/asking.js';
import type { AskedQuestion, MessageResult, PostedQuestion } from '../../protocol/questions.js';
import type { Change } from '../../store/change.js';
import { digest } from '../../store/names.js';
import type { QuestionRecord } from '../../store/record.js';
import { can, type Principal } from '../auth/principal.js';
import { requirePending } from '../change-question.js';
import type { Core } from '../core.js';
import { allowedTargets } from '../directory/permission.js';
import { Workflows } from '../directory/workflows.js';
import { orRefuse, Refusal } from '../errors.js';
import { fileStoreOf, takeUpFiles } from '../files/uses.js';
import { newQuestionId, QUESTION_ID } from '../ids.js';
import { timeOutIfDue } from '../transitions/schedule.js';
import { withdraw } from '../transitions/settle.js';
import { askedQuestionOf } from '../views.js';
import { refuseMisplaced, warningsAbout } from './misplaced.js';
import { type Opening, openQuestion } from './open.js';
import { type Plan, planAsking } from './plan.js';
import { checkSize } from './sizes.js';

export interface AskResult {
  question: PostedQuestion;
  /** False for a retry, which gets the first question. */
  isNew: boolean;
}

type Subject = Pick<Opening, 'request' | 'briefing'>;
type Marks = Pick<Opening, 'fingerprint' | 'tagFingerprint' | 'idempotency'>;

/** The three ways of asking: a request, an agent's message, and the start of a workflow. */
export class Asker {
  constructor(private readonly core: Core) {}

  /** Who is asked where `to` is not given. A key that may ask only some people is not told. */
  defaultTo(caller: Principal): string[] | undefined {
    const { defaultTo } = this.core;
    return can(caller, 'ask') && caller.to === null && defaultTo.length > 0 ? defaultTo : undefined;
  }

  /** Refuses recipients as asking would, and asks nothing. */
  async checkRecipients(caller: Principal, to: string | string[]): Promise<void> {
    await allowedTargets(this.core, caller, [to].flat(), 'to');
  }

  async ask(caller: Principal, body: AskBody, key?: string): Promise<AskResult> {
    const { question, isNew } = await this.askOnce(caller, body, marksOf('ask', body, key), async (id) => {
      checkSize('request', body.request, this.core.limits.requestBytes);
      refuseMisplaced(body.request);
      return { request: orRefuse(parseRequest(body.request, { defaultId: id }), 'request') };
    });
    const warnings = warningsAbout(body.request);
    return { question: warnings.length > 0 ? { ...question, warnings } : question, isNew };
  }

  start(caller: Principal, name: string, body: StartBody, key?: string): Promise<AskResult> {
    return this.askOnce(caller, body, marksOf(`start ${name}`, body, key), async () => {
      checkSize('values', body.values, this.core.limits.answerBytes);
      const workflow = await new Workflows(this.core).get(name);
      return { request: orRefuse(parseWorkflow(workflow, body.values)), briefing: briefingOf(workflow) };
    });
  }

  /** A tag that cannot be asked is reported for the model to mend, and the others are asked. */
  async askMessage(caller: Principal, body: MessageBody, key?: string): Promise<MessageResult> {
    const { visibleText, requests, errors } = parseMessage(body.text, {
      maxRequestBytes: this.core.limits.requestBytes,
    });
    if (body.replaces !== undefined && requests.length > 1)
      throw Refusal.at(
        'replaces',
        'count',
        'One question can take the place of another. This text asks several.',
      );
    const marksAt = marksOfMessage(body, requests, key);
    const earlier = await Promise.all(
      Array.from({ length: requests.length || 1 }, (_, index) => this.earlier(caller, marksAt(index))),
    );
    const planning = planAsking(this.core, caller, body);
    // As in `askOnce`, a retry gets its questions even if the same body would be refused today.
    await (earlier.some(Boolean) ? Promise.allSettled([planning]) : planning);

    const questions: AskedQuestion[] = [];
    const faults: MessageResult['errors'] = errors.map(({ id, code, message }) => ({ id, code, message }));
    for (const [index, request] of requests.entries()) {
      const opening = { id: newQuestionId(this.core.now()), request, ...marksAt(index) };
      try {
        const asked = earlier[index] ?? (await this.store(await planning, opening));
        questions.push(asked.question);
      } catch (error) {
        if (!(error instanceof Refusal) || error.code === 'idempotency_mismatch') throw error;
        faults.push({ id: request.id, code: error.code, message: error.message });
      }
    }
    return { visibleText, questions, errors: faults };
  }

  private async askOnce(
    caller: Principal,
    asking: Asking,
    marks: Marks,
    subjectOf: (id: string) => Promise<Subject>,
  ): Promise<AskResult> {
    try {
      const id = newQuestionId(this.core.now());
      const subject = await subjectOf(id);
      return await this.store(await planAsking(this.core, caller, asking), { id, ...subject, ...marks });
    } catch (error) {
      // A retry gets its question even if the same body would be refused today, say for a deleted person.
      const earlier =
        error instanceof Refusal
          ? ((await this.earlier(caller, marks)) ?? (await this.replacement(asking, marks, caller.name)))
          : null;
      if (earlier) return earlier;
      throw error;
    }
  }

  private async store(plan: Plan, opening: Opening): Promise<AskResult> {
    const { questions } = this.core.store;
    const { pendingPerJob } = this.core.limits;
    const change = await openQuestion(this.core, plan, opening);
    const hasFiles = await takeUpFiles(this.core, change.record);
    const { replaces, owner } = plan.asked;
    const withdrawal = (old: Change): void => {
      // A deadline holds even while the timers lag.
      timeOutIfDue(old, this.core);
      requirePending(old.record);
      withdraw(old, owner, this.core, opening.id);
    };
    const created = await questions.create(
      change,
      pendingPerJob,
      replaces && { id: replaces.id, transition: withdrawal },
    );
    if (hasFiles && created.kind !== 'stored') await fileStoreOf(this.core).unuse(opening.id);
    if (created.kind === 'missing') throw Refusal.notFound('question', replaces?.id ?? '');
    if (created.kind === 'stored') {
      this.core.log.info({ questionId: opening.id, type: opening.request.type }, 'question asked');
      return { question: askedQuestionOf(change.record), isNew: true };
    }
    if (created.kind === 'job-full') {
      const message = `This job has ${pendingPerJob} questions pending, which is the limit that keeps a runaway agent from flooding people. Wait for an answer, cancel some, or raise ASKWIRE_MAX_PENDING_PER_JOB on the server.`;
      throw Refusal.at('jobId', 'limit', message, 'limit_reached');
    }
    const earlier = await questions.get(created.id);
    if (!earlier) throw new Refusal('unavailable', 'The earlier question was erased just now. Ask again.');
    if (created.kind === 'same-key' || isSameAs(earlier, opening)) return retried(earlier, opening);
    const message = `A different request with the id "${opening.request.id}" is still pending (${earlier.id}). Wait for it, or use another id.`;
    throw Refusal.at('request.id', 'unique', message, 'duplicate_request_id');
  }

  /** Even without a key, a retry finds the question that it put in another's place. */
  private async replacement({ replaces }: Asking, marks: Marks, owner: string): Promise<AskResult | null> {
    const { questions } = this.core.store;
    const id =
      replaces &&
      QUESTION_ID.test(replaces) &&
      (await questions.get(replaces))?.progress.settlement?.replacedBy;
    const record = id ? await questions.get(id) : null;
    const isSame = record?.asked.owner === owner && isSameAs(record, marks);
    return isSame ? { question: askedQuestionOf(record), isNew: false } : null;
  }

  private async earlier(caller: Principal, marks: Marks): Promise<AskResult | null> {
    const { questions } = this.core.store;
    const id = marks.idempotency && (await questions.idOfKey(caller.name, marks.idempotency));
    const record = id ? await questions.get(id) : null;
    return record && retried(record, marks);
  }
}

function marksOf(route: string, body: object, key?: string): Marks {
  return {
    fingerprint: digest(route, sortedJson(body)),
    idempotency: key === undefined ? undefined : digest(key, '0'),
  };
}

/** With a key the whole message must be the same. Without one, a pending request may come again in new words. */
function marksOfMessage(body: MessageBody, requests: InputRequest[], key?: string): (index: number) => Marks {
  // The asking may be large, so it is written out once for all the tags.
  const asking = sortedJson({ ...body, text: undefined });
  const fingerprints = requests.map((request) =>
    digest('tag', `{"asking":${asking},"request":${sortedJson(request)}}`),
  );
  if (key === undefined) return (index) => ({ fingerprint: fingerprints[index] ?? '' });
  const { fingerprint } = marksOf('message', body);
  return (index) => ({
    fingerprint,
    tagFingerprint: fingerprints[index],
    idempotency: digest(key, String(index)),
  });
}

function isSameAs({ asked }: QuestionRecord, { fingerprint }: Marks): boolean {
  return fingerprint === asked.fingerprint || fingerprint === asked.tagFingerprint;
}

function retried(record: QuestionRecord, marks: Marks): AskResult {
  if (isSameAs(record, marks)) return { question: askedQuestionOf(record), isNew: false };
  const message = 'This key was used with a different body. Send the same body, or use a new key.';
  throw Refusal.at('Idempotency-Key', 'mismatch', message, 'idempotency_mismatch');
}
