import { english } from '../messages/index.js';
import { describeEnding, describeVotes } from '../model/closure.js';
import { describeFile, describeValue } from '../model/describe-value.js';
import { menuOf } from '../model/menu.js';
import type { Question } from '../model/question.js';
import type { InputRequest } from '../model/request.js';
import { type ThreadMessage, threadMessageSchema } from '../model/thread.js';
import type { AskedQuestion, HistoryEntry } from '../protocol/questions.js';
import { inline, quoted, table } from './output.js';

/** How a question ended, on one line: `Answered by Ann in Slack: Yes`. */
export function endingOf(question: Question): string {
  const { request, answer } = question;
  const value = answer ? `: ${describeValue(request, answer.value).replaceAll('\n', '; ')}` : '';
  const comment = answer?.comment ?? question.comment;
  return `${describeEnding(question)}${value}${comment ? ` (${comment})` : ''}`;
}

export function writerOf({ from, by }: ThreadMessage): string {
  return from === 'agent' ? 'The agent' : `A person${by ? ` (${inline(by)})` : ''}`;
}

/** The words stand behind a bar, so that they cannot pass for a question or a receipt. */
export function messageBlock(message: ThreadMessage, columns?: number): string {
  return `${writerOf(message)} writes:\n${quoted(message.text, columns)}`;
}

/** All that is known of a question. */
export function detailsOf(
  question: AskedQuestion,
  history: HistoryEntry[],
  columns = process.stdout.columns,
): string {
  const { request, context, deliveries } = question;
  const sections = {
    Question: [request.prompt, request.description, ...choicesOf(request)].filter(Boolean).join('\n'),
    Context: context,
    Attachments: question.attachments?.map((file) => inline(describeFile(file, english))).join('\n'),
    Messages: history
      .filter(({ type }) => type === 'message')
      .map((entry) => messageBlock(threadMessageSchema.parse(entry)))
      .join('\n'),
    Deliveries: table(deliveries.map(({ to, status, error = '' }) => [to, status, error])),
    History: table(history.map(({ at, type, ...rest }) => [at, type, pairsOf(rest)])),
  };
  const filled = Object.entries(sections).flatMap(([title, text]) =>
    text ? [`${title}\n${quoted(text, columns)}`] : [],
  );
  return [table(factsOf(question)), ...filled].join('\n\n');
}

function factsOf(question: AskedQuestion): string[][] {
  const { id, jobId, agent, request, to, status, createdAt, expiresAt, settledAt, resume } = question;
  const facts = {
    Id: id,
    Type: request.type,
    Job: jobId,
    Agent: agent,
    Key: question.owner,
    'Requested by': question.requestedBy,
    Scope: question.remember?.scope,
    'Allowed until': question.standing?.expiresAt,
    Policies: question.policies?.join(', '),
    To: to.join(', '),
    Status: status,
    Asked: createdAt,
    Expires: status === 'pending' && expiresAt,
    Votes: describeVotes(question),
    Settled: settledAt,
    Outcome: settledAt && endingOf(question),
    Replaces: question.replaces,
    'Replaced by': question.replacedBy,
    Resume: resume && [resume.queue ?? resume.url, resume.status, resume.error].filter(Boolean).join(', '),
  };
  return Object.entries(facts).flatMap(([name, value]) => (value ? [[name, value]] : []));
}

function choicesOf(request: InputRequest): string[] {
  return request.type === 'form'
    ? request.fields.map(({ id, type, prompt }) => `- ${id} (${type}): ${inline(prompt)}`)
    : menuOf(request).map(({ key, label }) => `${key}. ${inline(label)}`);
}

function pairsOf(details: object): string {
  return Object.entries(details)
    .flatMap(([name, value]) => (value === null ? [] : `${name}=${JSON.stringify(value)}`))
    .join(' ');
}
