import type { KnownBlock, MrkdwnElement, PlainTextElement } from '@slack/types';
import {
  type Closure,
  type Copy,
  countRangeOf,
  describeClosure,
  describeEnding,
  describeMoment,
  describeValue,
  describeVotes,
  type Field,
  type InputRequest,
  instructionFor,
  isKnown,
  menuOf,
  oneLine,
} from '../../../src/channel/index.js';
import { isChoice, labelsFit } from './inputs.js';
import { cut, escaped, fits, LIMITS, lines, mrkdwn, plain, section, smallPrint, unmarked } from './text.js';

const OCCASIONS = { question: '', reminder: 'Reminder: ', escalation: 'Escalated to you: ' };
/** The most that a message shows of any one part. */
export const PART = 1800;

/** `Reminder: notes-agent asks` */
export function askerOf({ occasion, closure, question: { agent } }: Copy): string {
  const who = oneLine(agent ?? '') || 'An agent';
  return closure ? `${who} asked` : `${OCCASIONS[occasion]}${who} asks`;
}

export function byline(copy: Copy): KnownBlock {
  const { closure, question } = copy;
  const votes = closure ? null : describeVotes(question);
  return smallPrint(
    plain(askerOf(copy), 300),
    ...(question.expiresAt && !closure ? [mrkdwn(`Answer by ${moment(question.expiresAt, copy)}`)] : []),
    ...(votes ? [plain(votes, 600)] : []),
  );
}

/** Slack shows this in each reader's own time zone. */
function moment(time: string, copy: Copy): string {
  const seconds = Math.floor(Date.parse(time) / 1000);
  return `<!date^${seconds}^{date_short_pretty} {time}|${describeMoment(time, copy)}>`;
}

/** Bold, unless mrkdwn would change the words. */
export function promptOf({ prompt }: InputRequest, limit: number): PlainTextElement | MrkdwnElement {
  const isSafe = /^[^*_~`:\n\r]+:?$/.test(prompt.trim()) && fits(prompt, limit - 2);
  return isSafe ? mrkdwn(`*${escaped(prompt.trim())}*`) : plain(prompt, limit);
}

/** The choices or named points, where the control alone would not show all about them. */
export function listingOf(field: Field, isComplete = false): string {
  if (field.type === 'slider') {
    const points = (field.options ?? []).map((point) => itemLine(`${point.value} =`, point));
    return lines(...points);
  }
  const menu = menuOf(field);
  const hasMore = menu.some(({ description }) => description) || !labelsFit(menu, LIMITS.option);
  return isComplete || hasMore || !isChoice(field)
    ? lines(...menu.map((item) => itemLine(`${item.key}.`, item)))
    : '';
}

function itemLine(
  key: string,
  { label, description }: { label: string; description?: string | undefined },
): string {
  return `${key} ${oneLine(label)}${description ? ` — ${oneLine(description)}` : ''}`;
}

/** The recommendation, the default, the limits and the examples. */
export function hintsOf(field: Field): string {
  const { defaultValue, examples = [], options = [] } = field;
  const recommended = options.filter((option) => option.recommended).map((option) => option.label);
  return lines(
    recommended.length > 0 && `Recommended: ${recommended.join(', ')}`,
    defaultValue !== undefined && `Default: ${describeValue(field, defaultValue)}`,
    limitsOf(field),
    examples.length > 0 && `For example: ${examples.join('; ')}`,
    field.helpText,
  );
}

function limitsOf(field: Field): string | null {
  if (field.type === 'multiselect') {
    const { min, max } = countRangeOf(field);
    if (min <= 1 && max === field.options?.length) return null;
    return min === max ? `Choose ${min}.` : `Choose from ${min} to ${max}.`;
  }
  const { min, max, step, minLength, maxLength } = field.validation ?? {};
  const isBounded =
    field.type === 'slider' || [min, max, step, minLength, maxLength].some((each) => each !== undefined);
  if (!isBounded || field.secret) return null;
  return instructionFor({ ...field, suggestions: undefined }).replace('Reply with', 'Give');
}

/** What a message says beside the prompt, before anything is cut. */
export function factsOf(request: InputRequest, isComplete = false): { listing: string; hints: string } {
  if (request.type !== 'form') return { listing: listingOf(request, isComplete), hints: hintsOf(request) };
  const asked = request.fields.filter((field) => !field.when && !isKnown(request, field));
  return {
    listing: lines(...asked.map(({ prompt }) => `• ${oneLine(prompt)}`)),
    hints: request.helpText ?? '',
  };
}

/** The value and the note of a settled question, in full. */
export function answerOf({ closure, question: { request, answer } }: Copy): string {
  if (closure?.kind !== 'settled' || !answer) return '';
  return lines(describeValue(request, answer.value), answer.comment && `Note: ${answer.comment}`);
}

export function endingOf({ question, shared }: Copy, closure: Closure): string {
  if (closure.kind === 'settled') return describeEnding(question);
  if (closure.kind === 'dismissed' && shared) return 'Dismissed in this channel. Others can still answer it.';
  return describeClosure(question, closure);
}

/** How a copy closed, by whom and where. It goes only in edits and private notices, where a mention notifies nobody. */
export function outcomeOf(copy: Copy, closure: Closure, room = PART): KnownBlock[] {
  const ending = unmarked(endingOf(copy, closure)).replace(/\bby slack:([UW][A-Z0-9_]+)\b/, 'by <@$1>');
  const answer = answerOf(copy);
  return [
    ...(answer ? [section(plain(answer, room))] : []),
    smallPrint(mrkdwn(cut(ending.replace(/\bby slack:([CG][A-Z0-9_]+)\b/, 'in <#$1>'), 1000))),
  ];
}
