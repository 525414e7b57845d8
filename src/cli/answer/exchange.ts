import { setTimeout as sleep } from 'node:timers/promises';
import type { Translator } from '../../messages/index.js';
import { checkField } from '../../model/check-field.js';
import { describeFile } from '../../model/describe-value.js';
import type { FileInfo } from '../../model/file.js';
import type { FormDraft } from '../../model/form.js';
import type { Form, FormValue } from '../../model/request.js';
import type { ThreadMessage } from '../../model/thread.js';
import { describeVerdict } from '../../present/verdict.js';
import type { AskedQuestion, LinkAnswerBody } from '../../protocol/questions.js';
import { readHandOver } from '../../reading/hand-over.js';
import type { Askwire } from '../../sdk/client.js';
import { AskwireError } from '../../sdk/error.js';
import { readLocalFile } from '../../sdk/local-file.js';
import { inline, paint, quoted } from '../output.js';
import { Dialogue } from './dialogue.js';
import type { Prompter } from './prompter.js';
import { warning } from './prompts.js';
import { pathIn } from './typed-path.js';

const RESEND_MS = 1000;

export interface Seat {
  askwire: Askwire;
  prompter: Prompter;
  by: string;
  t: Translator;
  /** Whether a half-filled form goes on where it stopped. */
  resumesForms: boolean;
}

/** One question, from its first prompt until the server has taken a reply. */
export class Exchange {
  readonly #dialogue: Dialogue;
  #draft: FormDraft | undefined;
  #stored: FormValue | undefined;

  constructor(
    private readonly seat: Seat,
    private readonly question: AskedQuestion,
  ) {
    const storeFile = async (typed: string): Promise<FileInfo> =>
      seat.askwire.files.upload(await readLocalFile(pathIn(typed)));
    this.#dialogue = new Dialogue(seat.prompter, question.request, seat.t, storeFile, question);
  }

  async run(): Promise<AskedQuestion> {
    const { id, conversation, attachments } = this.question;
    for (const file of attachments ? await this.seat.askwire.questions.files(id) : [])
      this.seat.prompter.say(
        `  ${inline(this.seat.t('file.attached', { file: describeFile(file, this.seat.t) }))} ${file.url}`,
      );
    if (!conversation) return this.#talk();
    const thread = await this.seat.askwire.messages.list(id);
    for (const message of thread) this.#show(message);
    const ended = new AbortController();
    // Sending a reply reports a server that refuses.
    this.#showReplies(thread.at(-1)?.id, ended.signal).catch(() => undefined);
    return this.#talk().finally(() => ended.abort());
  }

  async #showReplies(after: string | undefined, signal: AbortSignal): Promise<void> {
    const { askwire, by } = this.seat;
    for await (const message of askwire.messages.follow(this.question.id, { after, signal })) {
      if (message.by !== by) this.#show(message);
    }
  }

  #show(message: ThreadMessage): void {
    const { request } = this.question;
    const { prompter, t } = this.seat;
    const writer =
      message.from === 'agent'
        ? t('thread.agentWrites')
        : t('terminal.writes', { name: message.by ?? t('inbox.someoneElse') });
    prompter.say(`${inline(writer)}\n${quoted(message.text, process.stderr.columns)}`);
    // A piped yes may have been written before the suggestion was made.
    if (message.suggest === undefined || request.type === 'form' || !prompter.isKeyboard) return;
    const checked = checkField(request, message.suggest);
    if (checked.ok) this.#dialogue.suggest(request, checked.value);
  }

  async #talk(): Promise<AskedQuestion> {
    const { request } = this.question;
    for (;;) {
      const body = await (request.type === 'form' ? this.#fill(request) : this.#dialogue.field(request));
      try {
        const question = await this.#send(body);
        if (body.message !== undefined) {
          this.#dialogue.refuse(this.seat.t('thread.passedOn'));
          continue;
        }
        this.seat.prompter.say(paint('green', `✓ ${inline(receiptOf(question, body, this.seat.t))}`));
        return question;
      } catch (error) {
        if (!isMendable(error)) throw error;
        this.#dialogue.refuse(error.details.map(({ message }) => message).join(' ') || error.message);
      }
    }
  }

  async #fill(form: Form): Promise<LinkAnswerBody> {
    const { askwire, prompter, by, resumesForms, t } = this.seat;
    this.#stored ??= (await askwire.questions.getDraft(this.question.id, by)).values;
    if (!this.#draft && Object.keys(this.#stored).length > 0)
      prompter.say(paint('dim', `  ${t('terminal.draft', { state: resumesForms ? 'resumed' : 'new' })}`));
    this.#draft ??= { values: resumesForms ? this.#stored : {} };
    return this.#dialogue.form(form, this.#draft, (draft) => this.#save(form, draft));
  }

  /** A secret stays here until the form is sent. */
  async #save(form: Form, draft: FormDraft): Promise<void> {
    this.#draft = draft;
    const isPublic = (id: string): boolean => !form.fields.some((field) => field.id === id && field.secret);
    const values = Object.entries({ ...this.#stored, ...draft.values }).filter(([id]) => isPublic(id));
    try {
      await this.seat.askwire.questions.putDraft(this.question.id, Object.fromEntries(values), this.seat.by);
    } catch (error) {
      if (!isMendable(error)) throw error;
      this.seat.prompter.say(warning(error.message));
    }
  }

  /** Sending twice is safe: a question settles once, and a person votes once. */
  async #send(body: LinkAnswerBody): Promise<AskedQuestion> {
    const { askwire, by } = this.seat;
    for (;;) {
      try {
        return await askwire.questions.answer(this.question.id, { ...body, by, channel: 'terminal' });
      } catch (error) {
        if (!(error instanceof AskwireError && ['unreachable', 'unavailable'].includes(error.code)))
          throw error;
        await sleep(RESEND_MS);
      }
    }
  }
}

/** True where another reply from the same person could be taken. */
function isMendable(error: unknown): error is AskwireError {
  if (!(error instanceof AskwireError) || error.details.some(({ rule }) => rule === 'quorum')) return false;
  return ['invalid_answer', 'unclear_reply', 'too_large', 'limit_reached'].includes(error.code);
}

function receiptOf(question: AskedQuestion, { dismiss, text }: LinkAnswerBody, t: Translator): string {
  const { status, answer } = question;
  if (text) return t(readHandOver(text) ? 'closure.reassigned' : 'terminal.snoozed');
  if (dismiss) return t(status === 'pending' ? 'closure.dismissed' : 'receipt.dismissed');
  if (!answer) return describeVerdict({ kind: 'vote-counted' }, question, t);
  const receipt = describeVerdict({ kind: 'accepted', effect: 'answered' }, question, t);
  const note = answer.comment ? [t('card.note', { comment: answer.comment })] : [];
  return [...receipt.replace('\n', ' ').split('\n'), ...note].join(' · ');
}
