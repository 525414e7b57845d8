import { userInfo } from 'node:os';
import { translator } from '../../messages/index.js';
import { canonicalLocale, isTimezone } from '../../model/calendar.js';
import { describeClosure } from '../../model/closure.js';
import { asksSecret } from '../../model/secrets.js';
import { messageOf } from '../../model/text.js';
import { nameSchema } from '../../protocol/common.js';
import type { AskedQuestion } from '../../protocol/questions.js';
import { AskwireError } from '../../sdk/error.js';
import { connect, connectPatiently, nullIfMissing } from '../client.js';
import { loadEnvironment } from '../environment.js';
import { inline, type JsonOption, jsonLine, localTimezone, paint, write } from '../output.js';
import { Exchange, type Seat } from './exchange.js';
import { Keyboard } from './keyboard.js';
import { Lines } from './lines.js';
import { Pending, type Waiting } from './pending.js';
import { Interruption } from './prompter.js';
import { headingOf, warning } from './prompts.js';

/** How long a reply that is on its way may hold up a Ctrl-C. */
const LEAVE_WITHIN_MS = 2000;

export interface AnswerOptions extends JsonOption {
  by?: string;
  job?: string;
  to?: string;
  once?: boolean;
  continue?: boolean;
}

export async function answer(ids: string[], options: AnswerOptions): Promise<never> {
  const person = await identify(options.by);
  const canDraw = process.stdin.isTTY && process.stderr.isTTY && process.env.TERM !== 'dumb';
  const prompter = canDraw ? new Keyboard(person.t) : new Lines(person.t);
  const askwire = connectPatiently('admin', (message) => prompter.say(warning(message)));
  prompter.stopped.addEventListener('abort', () => setTimeout(() => process.exit(1), LEAVE_WITHIN_MS));
  const seat = {
    ...person,
    askwire,
    prompter,
    resumesForms: Boolean(process.stdin.isTTY || options.continue),
  };
  try {
    await new Session(seat, ids, options).run();
  } catch (error) {
    if (!(error instanceof Interruption)) throw error;
  } finally {
    prompter.close();
  }
  process.exit();
}

/** Who is answering, and in which language and time zone. */
async function identify(given: string | undefined): Promise<Pick<Seat, 'by' | 't'>> {
  const askwire = connect();
  if ((await askwire.me()).role !== 'admin')
    throw new Error('An agent key cannot answer. Set ASKWIRE_KEY to an admin key.');
  const { ASKWIRE_BY, ASKWIRE_LOCALE = '', ASKWIRE_TIMEZONE = '' } = loadEnvironment();
  const by = (given ?? ASKWIRE_BY)?.trim() || loginName();
  const person = nameSchema.safeParse(by).success ? await askwire.people.get(by).catch(nullIfMissing) : null;
  const locale = person?.locale ?? canonicalLocale(ASKWIRE_LOCALE) ?? 'en';
  const timezone = person?.timezone ?? (isTimezone(ASKWIRE_TIMEZONE) ? ASKWIRE_TIMEZONE : localTimezone());
  return { by: person?.name ?? by, t: translator({ locale, timezone }) };
}

function loginName(): string {
  try {
    return userInfo().username;
  } catch {
    throw new Error('This account has no login name. Say who is answering with --by.');
  }
}

/** Offers each question in turn, until the person stops. */
class Session {
  readonly #pending: Pending;

  constructor(
    private readonly seat: Seat,
    private readonly ids: string[],
    private readonly options: AnswerOptions,
  ) {
    this.#pending = new Pending(seat.askwire, { ids, jobId: options.job, to: options.to });
  }

  async run(): Promise<void> {
    const { prompter, by, t } = this.seat;
    await this.#pending.start(prompter.stopped);
    prompter.say(
      paint(
        'dim',
        t.write([t('inbox.answerAs', { name: inline(by) }), prompter.isKeyboard ? t('terminal.stop') : '']),
      ),
    );
    for (const _ of new Set(this.ids)) await this.#offer(await this.#pending.next(prompter.stopped));
    while (this.ids.length === 0 && (await this.#hasMore()))
      await this.#offer(await this.#pending.next(prompter.stopped));
  }

  /** Piped lines may then be for questions that the job has yet to ask. */
  #followsJob(): boolean {
    return Boolean(this.options.job) && !this.options.once;
  }

  async #hasMore(): Promise<boolean> {
    const { prompter, t } = this.seat;
    if (this.#pending.size === 0) await this.#pending.refresh();
    if (this.#pending.size > 0) return true;
    const waits = prompter.mayWait(this.#followsJob()) && !this.options.once;
    prompter.say(paint('dim', `\n${t(waits ? 'terminal.waiting' : 'terminal.none')}`));
    return waits;
  }

  async #offer({ question, wasThereAtStart, closing }: Waiting): Promise<void> {
    const { prompter, by, t } = this.seat;
    if (closing.signal.aborted) {
      if (this.ids.length > 0) await this.#reportClosed(question);
      return prompter.lost(wasThereAtStart && !prompter.isKeyboard);
    }
    if (this.ids.length === 0 && question.votes.some((vote) => vote.by === by)) return prompter.lost(false);

    const waiting = this.#pending.size;
    const turn = {
      isExpected: wasThereAtStart || Boolean(this.options.job),
      isLast: waiting === 0 && !this.#followsJob(),
      closed: closing.signal,
    };
    try {
      await prompter.begin(turn, () => prompter.say(headingOf(question, waiting, t)));
      if (asksSecret(question.request) && !prompter.hidesSecrets) {
        return this.#giveUp(t('terminal.cannotHide'));
      }
      const answered = await new Exchange(this.seat, question).run();
      if (this.options.json) await write(`${jsonLine(answered)}\n`);
    } catch (error) {
      await this.#recover(question, error);
    }
  }

  async #recover(question: AskedQuestion, error: unknown): Promise<void> {
    const { prompter, t } = this.seat;
    const kind =
      error instanceof Interruption ? error.kind : error instanceof AskwireError ? error.code : null;
    if (kind === 'later' || kind === 'stopped') prompter.say(paint('dim', `  ${t('terminal.left')}`));
    if (kind === 'later') return;
    if (kind === 'closed' || kind === 'not_found') await this.#reportClosed(question);
    else if (kind === 'already_settled' || kind === 'forbidden') this.#giveUp(messageOf(error));
    else if (kind === 'invalid_answer') this.#giveUp(t.write([t('refusal.notVoter'), t('terminal.by')]));
    else throw error;
    prompter.lost(true);
  }

  async #reportClosed({ id }: AskedQuestion): Promise<void> {
    const { askwire, t } = this.seat;
    const now = await askwire.questions.get(id).catch(nullIfMissing);
    const kind = now?.status === 'pending' ? 'reassigned' : 'settled';
    const how = now ? describeClosure(now, { kind, at: now.settledAt ?? '' }, t) : t('terminal.erased');
    const comment = now?.answer?.comment ?? now?.comment;
    this.#giveUp(t.write([t('terminal.closed'), how, comment ? t('card.note', { comment }) : '']));
  }

  /** A script is told by the exit code that its reply was not recorded. */
  #giveUp(message: string): void {
    this.seat.prompter.say(warning(message));
    if (!this.seat.prompter.isKeyboard) process.exitCode = 1;
  }
}
