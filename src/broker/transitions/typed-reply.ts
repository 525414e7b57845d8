import { type MessageValue, message } from '../../messages/index.js';
import type { FileInfo } from '../../model/file.js';
import { EMPTY_DRAFT, type FormDraft } from '../../model/form.js';
import { problemInWords } from '../../model/problem.js';
import type { Form } from '../../model/request.js';
import { asksSecret } from '../../model/secrets.js';
import type { Verdict } from '../../present/verdict.js';
import { isAlways } from '../../reading/always.js';
import { converse, stepOf } from '../../reading/form-conversation.js';
import { fileForStep, filesWithLines } from '../../reading/form-files.js';
import { readFormLines } from '../../reading/form-lines.js';
import { readCommand, readReply } from '../../reading/read-reply.js';
import type { Command, FormTurn, ReAsk, ReadingContext } from '../../reading/reading.js';
import { markOf } from '../../reading/step-mark.js';
import type { Change } from '../../store/change.js';
import type { ReadBack } from '../../store/record.js';
import { termsOf } from '../auth/sealed.js';
import { regionOf } from '../copy-view.js';
import type { Rules } from '../core.js';
import { allowAlways } from './always.js';
import { answer, dismiss, SIGN_IN_FIRST, snooze } from './answer.js';
import { keepDraft } from './draft.js';
import { mustSignIn } from './eligibility.js';
import { askAgain, confirmReadBack, offer, readBackVerdict } from './read-back.js';
import { conversationOf, type Responder } from './responder.js';
import { passOn } from './thread.js';

export const SECRET_ONLY_ON_PAGE = message('refusal.secret');

export interface TypedReply {
  text: string;
  wholeForm?: boolean;
  comment?: string;
  step?: string;
  files?: FileInfo[];
  writtenAt: number;
  /** What was last read back to them. */
  readBack?: ReadBack;
}

/** Reads what a person typed, and acts on it only if it can mean one thing. */
export function typedReply(change: Change, responder: Responder, reply: TypedReply, rules: Rules): Verdict {
  const { request } = termsOf(change.record, rules.keyring);
  const context: ReadingContext = { ...regionOf(change.record, responder, rules), now: reply.writtenAt };
  if (asksSecret(request)) {
    const command = readCommand(reply.text, context.locale);
    return command
      ? obey(change, responder, command, reply, rules)
      : reAsk(change, responder, { kind: 'invalid', message: SECRET_ONLY_ON_PAGE });
  }
  if (mustSignIn(change.record, responder)) return beforeSignIn(change, responder, reply, context, rules);
  const confirmation =
    reply.readBack &&
    !reply.files &&
    confirmReadBack(change, responder, reply.readBack, reply, context, rules);
  if (confirmation) return confirmation;
  if (request.type === 'form') return formReply(change, responder, request, reply, context, rules);
  if (reply.step !== undefined) return askAgain(request, 'readBack.stale');
  if (reply.files) return fileReply(change, responder, reply, reply.files, rules);
  if (change.asked.remember && isAlways(request, reply.text, context.locale))
    return allowAlways(change, responder, reply.comment, rules);

  const reading = readReply(request, reply.text, context);
  switch (reading.kind) {
    case 'value':
      return answer(
        change,
        responder,
        reading.value,
        [reading.comment, reply.comment].filter(Boolean).join('\n') || undefined,
        rules,
      );
    case 'back':
      return reAsk(change, responder, {
        kind: 'unclear',
        message: message('refusal.noEarlierField'),
      });
    case 'dismiss':
    case 'snooze':
      return obey(change, responder, reading, reply, rules);
    case 'suggestion':
      return readBackVerdict(request, offer(change, responder.name, request, reading.value), context.locale);
    default:
      return notRead(change, responder, reading, reply);
  }
}

/** The words that come with a file are its comment. */
function fileReply(
  change: Change,
  responder: Responder,
  { text, comment }: TypedReply,
  [file, another]: FileInfo[],
  rules: Rules,
): Verdict {
  const why =
    change.asked.request.type !== 'file'
      ? 'file.notAsked'
      : another
        ? 'file.justOne'
        : !file && 'file.missing';
  if (why) return reAsk(change, responder, { kind: 'unclear', message: message(why) });
  return answer(
    change,
    responder,
    file,
    [text.trim(), comment].filter(Boolean).join('\n') || undefined,
    rules,
  );
}

/** A typed reply cannot answer, but it can put the question off or ask the agent something. */
function beforeSignIn(
  change: Change,
  responder: Responder,
  reply: TypedReply,
  context: ReadingContext,
  rules: Rules,
): Verdict {
  const { request, conversation } = change.asked;
  const command = readCommand(reply.text, context.locale);
  if (command) return obey(change, responder, command, reply, rules);
  const reading = request.type === 'form' ? null : readReply(request, reply.text, context);
  const saysSomething = conversation && reading && 'saysSomething' in reading && reading.saysSomething;
  return saysSomething ? passOn(change, responder, reply.text) : SIGN_IN_FIRST;
}

/** The agent can make something of a question, a condition or a change, if it reads messages. */
function notRead(change: Change, responder: Responder, reading: ReAsk, { text }: TypedReply): Verdict {
  return reading.saysSomething && change.asked.conversation
    ? passOn(change, responder, text)
    : reAsk(change, responder, reading);
}

function formReply(
  change: Change,
  responder: Responder,
  form: Form,
  reply: TypedReply,
  context: ReadingContext,
  rules: Rules,
): Verdict {
  const conversation = conversationOf(change, responder);
  const draft = conversation.draft ?? EMPTY_DRAFT;
  const shown = (words?: MessageValue): Verdict => {
    conversation.failures = 0;
    return {
      kind: 'next-field',
      step: stepOf(maskedForm(change, form), conversation.draft ?? draft),
      words,
    };
  };
  if (reply.step !== undefined && reply.step !== markOf(stepOf(maskedForm(change, form), draft)))
    return shown(message('form.movedOn'));
  // The form moved on elsewhere, so this reply may be to a field that is no longer the next one.
  if (
    !reply.wholeForm &&
    reply.step === undefined &&
    conversation.via &&
    conversation.via !== responder.channel &&
    (reply.files || !readCommand(reply.text, context.locale))
  ) {
    keepDraft(change, responder, draft);
    return shown(message('form.movedElsewhere'));
  }

  const turn = turnOf(form, draft, reply, context);
  switch (turn.kind) {
    case 'value':
      return answer(change, responder, turn.value, reply.comment, rules);
    case 'progress':
      keepDraft(change, responder, turn.draft);
      return shown();
    case 'dismiss':
    case 'snooze':
      return obey(change, responder, turn, reply, rules);
    case 'suggestion':
      return readBackVerdict(
        turn.field,
        offer(change, responder.name, turn.field, turn.value),
        context.locale,
      );
    default:
      if (Object.keys(turn.draft.values).length > Object.keys(draft.values).length) conversation.failures = 0;
      keepDraft(change, responder, turn.draft);
      return notRead(change, responder, turn, reply);
  }
}

function turnOf(
  form: Form,
  draft: FormDraft,
  { text, files, wholeForm }: TypedReply,
  context: ReadingContext,
): FormTurn {
  if (!files) return (wholeForm ? readFormLines : converse)(form, draft, text, context);
  return wholeForm ? filesWithLines(form, draft, text, files, context) : fileForStep(form, draft, files);
}

/** A step goes out to a channel, so it is drawn from the request that shows no known secret. */
function maskedForm({ asked }: Change, form: Form): Form {
  return asked.request.type === 'form' ? asked.request : form;
}

function obey(
  change: Change,
  responder: Responder,
  command: Command,
  { comment }: TypedReply,
  rules: Rules,
): Verdict {
  return command.kind === 'dismiss'
    ? dismiss(change, responder, comment, rules)
    : snooze(change, responder, command.milliseconds);
}

export function reAsk(change: Change, responder: Responder, { kind, message: words }: ReAsk): Verdict {
  const failures = ++conversationOf(change, responder).failures;
  return {
    kind: kind === 'unclear' ? 'ambiguous' : 'invalid',
    problems: [problemInWords('text', kind, words)],
    failures,
  };
}
