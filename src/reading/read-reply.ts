import { type MessageValue, message } from '../messages/index.js';
import { checkField } from '../model/check-field.js';
import { defaultOf } from '../model/defaults.js';
import { menuOf } from '../model/menu.js';
import { wordsOfProblem } from '../model/problem.js';
import { type Field, isCancelable, isRequired } from '../model/request.js';
import { saysSomething } from './asking-back.js';
import { type Attempt, excerpt, unclear, understood } from './attempt.js';
import { type CommandWord, commandWordOf, isWord, readCommand, spellingsOf } from './commands.js';
import { valueInSentence } from './in-sentence.js';
import { adviceFor } from './instruction.js';
import { keyReply } from './menu-names.js';
import { phraseOf, tidy, wordsOf } from './normalize.js';
import { readChoice } from './read-choice.js';
import { readChoices } from './read-choices.js';
import { readConfirm } from './read-confirm.js';
import { readDate } from './read-date.js';
import { readNumber } from './read-number.js';
import { isText, readText } from './read-text.js';
import type { Command, ReAsk, Reading, ReadingContext, Suggestion } from './reading.js';
import { withoutSignature } from './signature.js';
import { yesOrNo } from './yes-no.js';

export { readCommand };

/** Only text can be longer than this, and than all the labels together. */
const LONGEST_REPLY = 500;

/** What a typed reply to one field means. The whole reply must be the answer; any doubt is a re-ask. */
export function readReply(field: Field, typed: string, context: ReadingContext): Reading {
  const text = isLabel(field, typed) ? typed : withoutSignature(typed);
  const command = commandWordOf(text, context.locale);
  if (command !== null && command !== 'BACK' && !isLabel(field, text, context.locale)) {
    return obey(field, command, text, context.locale);
  }
  const tried = attempt(field, text, context);
  if (tried.kind === 'value') return finish(field, tried);
  // A reply with two readings already gets advice that names both.
  const isAmbiguous = tried.kind === 'unclear' && tried.advice !== undefined && hasReadings(field);
  const value =
    tried.kind === 'suggestion'
      ? tried.value
      : isAmbiguous || field.secret || field.type === 'file'
        ? null
        : valueInSentence(field, text, context);
  if (value !== null && checkField(field, value).ok && mayReadBack(field, context.locale))
    return finish(field, { kind: 'suggestion', value });
  const reAsk = reAskFor(field, tried.kind === 'unclear' ? tried : undefined);
  return !isAmbiguous && saysSomething(field, text, context.locale)
    ? { ...reAsk, saysSomething: true }
    : reAsk;
}

/** A confirm's or a text's advice is general. Any other type's names the readings of a reply. */
function hasReadings(field: Field): boolean {
  return field.type !== 'confirm' && !isText(field);
}

/** False where a yes after a read-back could be an answer of its own. */
export function mayReadBack({ type, secret, options = [] }: Field, locale: string): boolean {
  const isYesOrNo = (label: string): boolean =>
    [label, wordsOf(label)[0] ?? ''].some((words) => yesOrNo(words, locale) !== null);
  return type !== 'confirm' && type !== 'file' && !secret && !options.some(({ label }) => isYesOrNo(label));
}

/** A re-ask, for a reply that was not read or where there is no way to read a value back. */
export function reAskFor(field: Field, tried?: Extract<Attempt, { kind: 'unclear' }>): ReAsk {
  return {
    kind: 'unclear',
    message: [tried?.message ?? message('reAsk.notJustAnswer'), tried?.advice ?? adviceFor(field)],
  };
}

/** True if the reply is one of the labels on show. A label comes before the command that it spells. */
export function isLabel(field: Field, text: string, locale = 'en'): boolean {
  if (text.length > LONGEST_REPLY) return false;
  const reply = phraseOf(text);
  return [...menuOf(field), ...(field.options ?? [])].some(
    ({ label, value }) =>
      phraseOf(label) === reply &&
      // Someone who only wants to be rid of a question must not approve it.
      !(field.type === 'confirm' && value === true && isWord(text, 'DISMISS', locale)),
  );
}

/** DISMISS or SNOOZE for a whole question, or the reason that it cannot be done. */
export function readQuestionCommand(cancelable: boolean, text: string, locale: string): Command | ReAsk {
  const command = readCommand(text, locale);
  if (command === null) return { kind: 'unclear', message: message('reAsk.snoozeLength') };
  if (command.kind === 'snooze' || cancelable) return command;
  return { kind: 'invalid', message: message('reAsk.notDismissable') };
}

function obey(field: Field, command: Exclude<CommandWord, 'BACK'>, text: string, locale: string): Reading {
  const menu = isText(field) ? [] : menuOf(field);
  const rival = menu.find(({ label }) =>
    spellingsOf(command, locale).some((word) => ` ${phraseOf(label)} `.includes(` ${word} `)),
  );
  if (rival && isWord(text, command, locale)) {
    const advice = message('reply.optionOrCommand', { key: keyReply(menu, rival), command });
    return finish(field, unclear(message('reAsk.mayBeOption', { label: excerpt(rival.label) }), advice));
  }
  const refuse = (reason: MessageValue): ReAsk => {
    const asText = isText(field) && !field.secret ? message('reply.inQuotes') : '';
    return { kind: 'invalid', message: [reason, adviceFor(field), asText] };
  };
  if (command === 'SKIP') {
    return isRequired(field) ? refuse(message('reAsk.notSkippable')) : { kind: 'value', value: null };
  }
  if (command === 'DEFAULT') {
    const value = field.secret ? undefined : defaultOf(field);
    return value === undefined ? refuse(message('reAsk.noDefault')) : finish(field, understood(value));
  }
  const done = readQuestionCommand(isCancelable(field), text, locale);
  return 'message' in done ? { ...refuse(done.message), kind: done.kind } : done;
}

function attempt(field: Field, text: string, context: ReadingContext): Attempt | Suggestion {
  if (field.secret) return unclear('reAsk.secret');
  if (field.type === 'file') return unclear('file.missing');
  if (isText(field)) return readText(field, text, context.locale);
  const labels = menuOf(field).reduce((total, { label }) => total + label.length + 15, 0);
  if (text.trim().length > LONGEST_REPLY + labels && field.type !== 'confirm') {
    return unclear('reAsk.moreThanAnswer');
  }
  if (text.length <= LONGEST_REPLY && tidy(text) === '') return unclear('reAsk.empty');
  switch (field.type) {
    case 'confirm':
      return readConfirm(field, text, context.locale);
    case 'select':
      return readChoice(field, text, context.locale);
    case 'multiselect':
      return readChoices(field, text, context.locale);
    case 'date':
      return readDate(field, text, context);
    default:
      return readNumber(field, text, context.locale);
  }
}

function finish(field: Field, tried: Attempt | Suggestion): Reading {
  if (tried.kind === 'unclear') return reAskFor(field, tried);
  const checked = checkField(field, tried.value);
  if (checked.ok) return { ...tried, value: checked.value };
  const { pattern = '' } = field.validation ?? {};
  const reasons = checked.problems.map((problem) =>
    problem.rule === 'pattern' ? message('reAsk.pattern', { pattern }) : wordsOfProblem(problem),
  );
  return { kind: 'invalid', message: [...reasons, adviceFor(field)] };
}
