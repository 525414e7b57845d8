import { type MessageValue, message, type Translator } from '../../messages/index.js';
import { checkField } from '../../model/check-field.js';
import type { FileInfo } from '../../model/file.js';
import type { FormDraft } from '../../model/form.js';
import { wordsOfProblem } from '../../model/problem.js';
import type { Question } from '../../model/question.js';
import {
  type Field,
  type FieldValue,
  type Form,
  type InputRequest,
  isCancelable,
  own,
} from '../../model/request.js';
import { asksSecret } from '../../model/secrets.js';
import { messageOf } from '../../model/text.js';
import type { LinkAnswerBody } from '../../protocol/questions.js';
import { isAlways } from '../../reading/always.js';
import { commandWordOf } from '../../reading/commands.js';
import { converse, stepOf } from '../../reading/form-conversation.js';
import { readHandOver } from '../../reading/hand-over.js';
import { isLabel, readReply } from '../../reading/read-reply.js';
import type {
  Command,
  FormStep,
  FormTurn,
  ReAsk,
  Reading,
  ReadingContext,
  Suggestion,
} from '../../reading/reading.js';
import { yesOrNo } from '../../reading/yes-no.js';
import { paint } from '../output.js';
import type { Entry, Prompt, Prompter } from './prompter.js';
import { forTerminal, promptOf, reviewOf, type Setting, shown, stepHeadingOf, warning } from './prompts.js';
import { isQuitWord } from './words.js';

/** Something for the agent to read. */
interface Words {
  kind: 'message';
  text: string;
}

/** Talks a person through one question, until they have given something to send. */
export class Dialogue {
  /** What was read back, which a plain yes as the next reply gives. */
  #offer: { value: FieldValue; isContested: boolean } | undefined;
  readonly #mayWrite: boolean;

  constructor(
    private readonly prompter: Prompter,
    private readonly request: InputRequest,
    private readonly t: Translator,
    private readonly storeFile: (typedPath: string) => Promise<FileInfo>,
    private readonly offers: Pick<Question, 'conversation' | 'remember' | 'handOver'>,
  ) {
    this.#mayWrite = offers.conversation === true && !asksSecret(request);
  }

  async field(field: Field): Promise<LinkAnswerBody> {
    for (;;) {
      const entry = await this.#hear(promptOf(field, this.#setting()), field);
      const taken = 'typed' in entry && this.#offerTaken(field, entry.typed);
      if (taken) return taken;
      const reading = this.#messageIn(entry) ?? this.#read(field, entry);
      if (reading.kind === 'message') return { message: reading.text };
      if (reading.kind === 'value') return { value: reading.value, comment: reading.comment };
      if (reading.kind === 'dismiss' || reading.kind === 'snooze') return bodyOf(reading);
      if (reading.kind === 'back') this.refuse(message('refusal.noEarlierField'));
      else {
        const words = this.#notRead(field, reading, entry);
        if (words) return { message: words.text };
      }
    }
  }

  /** One field at a time, then a review. `save` is told of each step forward. */
  async form(
    form: Form,
    start: FormDraft,
    save: (draft: FormDraft) => Promise<void>,
  ): Promise<LinkAnswerBody> {
    let draft = start;
    for (;;) {
      const step = stepOf(form, draft);
      this.prompter.say(stepHeadingOf(step, this.t));
      let turn = await this.#turn(form, draft, step);
      while (!turn) turn = await this.#turn(form, draft, step);
      if (turn.kind === 'message') return { message: turn.text };
      if (turn.kind === 'value') return { value: turn.value };
      if (turn.kind !== 'progress') return bodyOf(turn);
      draft = turn.draft;
      if (step.kind === 'review' || draft.revisiting) continue;
      await save(draft);
      this.prompter.say(
        paint('green', `› ${shown(step.field, own(draft.values, step.field.id) ?? null, this.t)}`),
      );
    }
  }

  /** Reads back a value that the agent suggests. */
  suggest(field: Field, value: FieldValue): void {
    // Their yes may be on its way to the earlier offer.
    this.#offer = { value, isContested: this.#offer !== undefined };
    this.prompter.say(warning(this.t('readBack.offer', { value: shown(field, value, this.t) })));
  }

  refuse(words: MessageValue): void {
    this.prompter.say(warning(forTerminal(this.t.write(words), this.t)));
    this.prompter.refused();
  }

  /** An ALWAYS, or a HAND OVER, whose name only the server can look up. */
  #offerTaken(field: Field, text: string): LinkAnswerBody | null {
    const { remember, handOver } = this.offers;
    if (remember && isAlways(field, text, this.t.locale)) return { value: true, always: true };
    return handOver && readHandOver(text) && !isLabel(field, text) ? { text } : null;
  }

  #messageIn(entry: Entry): Words | undefined {
    const text = this.#mayWrite && 'typed' in entry && /^\s*\?\s*(\S.*)/s.exec(entry.typed)?.[1];
    return text ? { kind: 'message', text } : undefined;
  }

  /** Reads the reply back, or asks again, unless it is one for the agent. */
  #notRead(field: Field | undefined, reading: Suggestion | ReAsk, entry: Entry): Words | undefined {
    if (reading.kind === 'suggestion') {
      if (field) this.#readBack(field, reading.value);
    } else if (this.#mayWrite && reading.saysSomething && 'typed' in entry) {
      return { kind: 'message', text: entry.typed };
    } else this.refuse(reading.message);
    return undefined;
  }

  #readBack(field: Field, value: FieldValue): void {
    this.#offer = { value, isContested: false };
    this.refuse(message('readBack.ask', { value: shown(field, value, this.t) }));
  }

  /** Undefined where the same step is to be asked again. */
  async #turn(
    form: Form,
    draft: FormDraft,
    step: FormStep,
  ): Promise<Exclude<FormTurn, Suggestion | ReAsk> | Words | undefined> {
    const field = step.kind === 'field' ? step.field : undefined;
    const prompt =
      step.kind === 'review'
        ? reviewOf(form, step, this.t)
        : promptOf(step.field, { ...this.#setting(), current: step.current, canGoBack: step.position > 1 });
    const entry = await this.#hear(prompt, field);
    const turn = this.#messageIn(entry) ?? this.#readStep(form, draft, field, entry);
    return 'message' in turn || turn.kind === 'suggestion' ? this.#notRead(field, turn, entry) : turn;
  }

  #readStep(form: Form, draft: FormDraft, field: Field | undefined, entry: Entry): FormTurn {
    if ('typed' in entry) return converse(form, draft, entry.typed, this.#context());
    if (!field) return converse(form, draft, String(entry.picked), this.#context());
    const reading = checked(field, entry);
    if (reading.kind !== 'value') return { ...reading, draft };
    return { kind: 'progress', draft: { values: { ...draft.values, [field.id]: reading.value } } };
  }

  /** Deals with what only a terminal takes: a secret, a file's path, and the words for getting out. */
  async #hear(prompt: Prompt, field?: Field): Promise<Entry> {
    for (;;) {
      const entry = await this.prompter.ask(
        this.#mayWrite ? { ...prompt, hints: [...prompt.hints, this.t('terminal.askBack')] } : prompt,
      );
      const offer = this.#offer;
      this.#offer = undefined;
      const isYes = offer && 'typed' in entry ? yesOrNo(entry.typed, this.t.locale) : null;
      if (offer && field && isYes !== null) {
        if (!isYes) this.refuse(message('readBack.declined'));
        else if (offer.isContested) this.#readBack(field, offer.value);
        else return { picked: offer.value };
        continue;
      }
      if (
        !('typed' in entry) ||
        (field && isLabel(field, entry.typed) && !isQuitApproval(field, entry.typed))
      )
        return entry;
      const { typed } = entry;
      if (field?.secret && typed === '') {
        this.refuse(message('reAsk.empty'));
        continue;
      }
      if (
        field?.type === 'file' &&
        !isQuitWord(typed) &&
        !commandWordOf(typed, this.t.locale) &&
        !this.#messageIn(entry)
      ) {
        const file = await this.storeFile(typed).catch((error: unknown) => this.refuse(messageOf(error)));
        if (file) return { picked: file };
        continue;
      }
      if (!isQuitWord(typed)) return field ? literal(field, typed, this.t.locale) : entry;
      if (!isCancelable(this.request))
        this.refuse([message('refusal.notDismissible'), message('terminal.stop')]);
      else if (await this.#confirmDismissal()) return { typed: 'DISMISS THIS QUESTION' };
      else this.prompter.say(paint('dim', `  ${this.t('terminal.back')}`));
    }
  }

  async #confirmDismissal(): Promise<boolean> {
    const field: Field = { id: 'dismiss', type: 'confirm', prompt: this.t('terminal.dismiss') };
    this.prompter.say(`${paint('yellow', '?')} ${field.prompt}`);
    for (;;) {
      const reading = this.#read(field, await this.prompter.ask(promptOf(field, this.#setting())));
      if (reading.kind === 'value') return reading.value === true;
      if (reading.kind === 'dismiss') return true;
      this.refuse(message('reply.yesOrNo'));
    }
  }

  #read(field: Field, entry: Entry): Reading {
    return 'typed' in entry ? readReply(field, entry.typed, this.#context()) : checked(field, entry);
  }

  #context(): ReadingContext {
    return { locale: this.t.locale, timezone: this.t.timezone, now: Date.now() };
  }

  #setting(): Setting {
    return { isKeyboard: this.prompter.isKeyboard, t: this.t };
  }
}

/** Someone who types "quit" to get out must not approve a confirm whose yes has that label. */
function isQuitApproval({ type, confirmText = '' }: Field, typed: string): boolean {
  return type === 'confirm' && isQuitWord(typed) && isQuitWord(confirmText);
}

/** A secret is taken exactly as typed. Quotes make text of a word for getting out. */
function literal(field: Field, typed: string, locale: string): Entry {
  const inQuotes = /^\s*"(.+)"\s*$/.exec(typed)?.[1] ?? '';
  const isEscaped = isQuitWord(inQuotes) || commandWordOf(inQuotes, locale) !== null;
  if (isEscaped && field.type.startsWith('text')) return { picked: inQuotes };
  return field.secret && commandWordOf(typed, locale) === null ? { picked: typed } : { typed };
}

function checked(field: Field, { picked }: { picked: unknown }): Extract<Reading, { kind: 'value' }> | ReAsk {
  const result = checkField(field, picked);
  if (result.ok) return { kind: 'value', value: result.value };
  return { kind: 'invalid', message: result.problems.map(wordsOfProblem) };
}

function bodyOf(command: Command): LinkAnswerBody {
  return command.kind === 'dismiss'
    ? { dismiss: true }
    : { text: `snooze ${Math.ceil(command.milliseconds / 1000)}s` };
}
