import { english, type Translator, translator } from '../../messages/index.js';
import { describeVotes } from '../../model/closure.js';
import { describeValue } from '../../model/describe-value.js';
import { EMPTY_DRAFT } from '../../model/form.js';
import type { Question } from '../../model/question.js';
import { oneLine, shorten } from '../../model/text.js';
import type { InboxQuestion, Row } from '../../protocol/inbox.js';
import type { QuestionRecord } from '../../store/record.js';
import { can, type Principal, proofOf, recipientOf } from '../auth/principal.js';
import { closureOf, regionOf, visibleTo } from '../copy-view.js';
import type { Core, Rules } from '../core.js';
import { isAddress } from '../directory/routing.js';
import { linkedFilesOf } from '../files/index.js';
import { linkViewOf } from '../reply/by-link.js';
import { hasDismissed, isOutOfReach } from '../transitions/recipients.js';
import { askedQuestionOf, questionOf } from '../views.js';

const ROW_TEXT_LENGTH = 200;

export function rowOf(record: QuestionRecord, viewer: Principal, rules: Rules, summary?: string): Row {
  const question = questionOf(visibleTo(viewer, record));
  const { id, jobId, agent, status, reason, createdAt, expiresAt } = question;
  const recipient = recipientOf(record, viewer);
  const t = can(viewer, 'inspect') ? english : translator(regionOf(record, recipient, rules));
  const brief = (text: string): string => shorten(oneLine(text), ROW_TEXT_LENGTH, '…');
  return {
    ...{ id, jobId, agent, status, reason, createdAt, expiresAt },
    urgent: question.urgent,
    prompt: brief(question.request.prompt),
    summary: brief(summary ?? summaryOf(question, viewer, t)),
    isUndelivered: can(viewer, 'inspect') && Boolean(record.progress.undeliverable) && isOutOfReach(record),
  };
}

function summaryOf(question: Question, viewer: Principal, t: Translator): string {
  const { request, answer, status, to } = question;
  if (answer) return describeValue(request, answer.value, t).replaceAll('\n', ' · ');
  if (status !== 'pending') return '';
  return describeVotes(question, t) ?? (can(viewer, 'inspect') && to.length > 0 ? `To ${to.join(', ')}` : '');
}

/** Never with a secret's value, the checkpoint or the metadata. A person gets nobody's address. */
export function inboxQuestionOf(record: QuestionRecord, viewer: Principal, rules: Core): InboxQuestion {
  const question = askedQuestionOf(visibleTo(viewer, record));
  const { id, jobId, createdAt, settledBy, to, deliveries, resume, response } = question;
  const { recipients, conversations } = record.progress;
  const isAdmin = can(viewer, 'inspect');
  const recipient = isAdmin ? undefined : recipientOf(record, viewer);
  const dismissed = recipients.map(({ name }) => name).filter((name) => hasDismissed(record.progress, name));
  const view = linkViewOf({
    question,
    person: recipient?.name ?? null,
    closure: closureOf(record, recipient),
    draft: conversations?.find((each) => each.with === recipient?.name)?.draft ?? EMPTY_DRAFT,
    ...regionOf(record, recipient, rules),
    attachments: linkedFilesOf(record, viewer, rules).slice(0, question.attachments?.length ?? 0),
    signedInAs: proofOf(viewer).via === 'session' ? viewer.name : undefined,
  });
  return {
    ...{ ...view, id, jobId, createdAt },
    answerFiles: linkedFilesOf(record, viewer, rules).slice(view.attachments?.length),
    ...(view.signIn && !isAdmin && rules.signIn && { signInUrl: `${rules.signIn.publicUrl}/sign-in/me` }),
    settledBy:
      !isAdmin && settledBy && isAddress(settledBy) ? translator(view)('inbox.someoneElse') : settledBy,
    routing: isAdmin ? { to, deliveries, resume, response, dismissed } : null,
  };
}
