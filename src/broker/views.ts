import type { Delivery, Question } from '../model/question.js';
import { isRecord } from '../model/request.js';
import { formatResponse } from '../model/response.js';
import { formatMessage, type ThreadMessage } from '../model/thread.js';
import { agentContextOf } from '../model/workflow.js';
import type { AskedQuestion, MessageResume, Outcome, ResumeState } from '../protocol/questions.js';
import { type QuestionRecord, type Settlement, statusOf } from '../store/record.js';
import { splitAddress } from './core.js';

// A stored question, as each of its readers sees it. A view with a checkpoint is written out by one of these.
export { jsonOf, jsonPieces } from '../store/unparsed.js';

export function isoTime(time: number): string {
  return new Date(time).toISOString();
}

export function questionOf(record: QuestionRecord): Question {
  const { id, asked, progress } = record;
  const { settlement } = progress;
  return {
    id,
    jobId: asked.jobId,
    agent: asked.agent ?? null,
    request: asked.request,
    context: asked.context ?? null,
    to: progress.recipients.filter(({ left }) => left?.kind !== 'reassigned').map(({ name }) => name),
    quorum: asked.quorum ?? null,
    status: statusOf(record),
    reason: settlement?.reason ?? null,
    createdAt: isoTime(asked.createdAt),
    expiresAt: asked.timeout ? isoTime(asked.timeout.at) : null,
    settledAt: settlement ? isoTime(settlement.at) : null,
    settledBy: settlement?.by ?? null,
    answer: settlement?.answer ?? null,
    votes: progress.votes ?? [],
    response:
      settlement && (settlement.answer || settlement.status !== 'answered')
        ? formatResponse(asked.request.id, settlement)
        : null,
    deliveries: deliveriesOf(record),
    owner: asked.owner,
    urgent: asked.urgent,
    requestedBy: asked.requestedBy?.name,
    signIn: asked.signIn,
    remember: asked.remember,
    handOver: asked.handOver,
    standing: settlement?.standing,
    policies: asked.policies,
    attachments: asked.attachments,
    conversation: asked.conversation,
    replaces: asked.replaces?.id,
    replacedBy: settlement?.replacedBy,
    comment: settlement?.comment,
  };
}

function deliveriesOf({ progress }: QuestionRecord): Delivery[] {
  return progress.copies.flatMap(({ address, recipient, status, error }) => {
    if (address === null) return [];
    const { isPerson, name } = progress.recipients[recipient] ?? {};
    return [{ channel: splitAddress(address).channel, to: address, person: isPerson && name, status, error }];
  });
}

export function askedQuestionOf(record: QuestionRecord): AskedQuestion {
  // Spreading so many fields into a new object takes a fiftieth of a whole cycle.
  const own = { owner: record.asked.owner, resume: resumeStateOf(record) };
  return Object.assign(questionOf(record), own, handedBack(record));
}

export function outcomeOf(record: QuestionRecord, settlement: Settlement): Outcome {
  const { asked, progress } = record;
  return {
    ...namesOf(record),
    status: settlement.status,
    reason: settlement.reason,
    settledAt: isoTime(settlement.at),
    settledBy: settlement.by,
    answer: settlement.answer,
    votes: progress.votes ?? [],
    response: formatResponse(asked.request.id, settlement),
    ...handedBack(record),
    comment: settlement.comment,
    replaces: asked.replaces?.id,
    replacedBy: settlement.replacedBy,
    masked: settlement.sealed ? true : undefined,
  };
}

export function messageResumeOf(record: QuestionRecord, message: ThreadMessage): MessageResume {
  const { checkpoint, metadata } = handedBack(record);
  return {
    ...namesOf(record),
    message,
    tag: formatMessage(record.asked.request.id, message),
    checkpoint,
    metadata,
  };
}

function namesOf({
  id,
  asked,
}: QuestionRecord): Pick<Outcome, 'questionId' | 'requestId' | 'jobId' | 'agent' | 'owner'> {
  return {
    questionId: id,
    requestId: asked.request.id,
    jobId: asked.jobId,
    agent: asked.agent ?? null,
    owner: asked.owner,
  };
}

/** What only the asker gets. */
function handedBack({
  asked,
  progress,
}: QuestionRecord): Pick<Outcome, 'checkpoint' | 'metadata' | 'agentContext'> {
  const inputs = progress.settlement?.answer?.value;
  return {
    checkpoint: asked.checkpoint ?? null,
    metadata: asked.metadata ?? null,
    agentContext: asked.briefing && isRecord(inputs) ? agentContextOf(asked.briefing, inputs) : undefined,
  };
}

function resumeStateOf({ asked, progress, resumed }: QuestionRecord): ResumeState | null {
  if (!asked.resume) return null;
  return { ...asked.resume, ...(resumed ?? { status: progress.settlement ? 'sending' : 'waiting' }) };
}
