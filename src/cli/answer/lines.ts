import type { Translator } from '../../messages/index.js';
import { commandWordOf } from '../../reading/commands.js';
import { LineSplitter } from '../../sdk/line-splitter.js';
import { inline } from '../output.js';
import { Arrivals } from './arrivals.js';
import { itemText } from './frame.js';
import { type Entry, Interruption, type Prompt, type Prompter, type Turn } from './prompter.js';
import { END_OF_TEXT, isQuitWord } from './words.js';

const MOST_LINES_HELD = 1000;

/**
 * Replies from a pipe, one a line. They may have been written before any question was seen,
 * so it stops wherever a line could reach a question other than the one that it was meant for.
 */
export class Lines implements Prompter {
  readonly isKeyboard = false;
  /** A terminal that cannot draw shows whatever is typed. */
  readonly hidesSecrets = !process.stdin.isTTY;
  readonly #stop = new AbortController();
  readonly stopped = this.#stop.signal;
  readonly #lines = new Arrivals<string | null>();
  #turn: Turn = { isExpected: true, isLast: true, closed: this.stopped };
  #hasEnded = false;
  #hasBegun = false;
  #isIdle = false;
  #isInDoubt = false;

  constructor(private readonly t: Translator) {
    const splitter = new LineSplitter();
    const hold = (lines: string[]): void => {
      for (const line of lines) this.#lines.push(line.replace(/^\ufeff/, ''));
    };
    process.stdin.setEncoding('utf8').on('data', (chunk: string) => {
      hold(splitter.push(chunk));
      if (this.#lines.items.length > MOST_LINES_HELD) process.stdin.pause();
    });
    process.stdin.on('end', () => {
      hold(splitter.end());
      this.#hasEnded = true;
      this.#lines.push(null);
      if (this.#isIdle && !this.#hasSpare()) this.#stop.abort(new Interruption('stopped'));
    });
  }

  say(text: string): void {
    process.stderr.write(`${text}\n`);
  }

  async begin(turn: Turn, show: () => void): Promise<void> {
    this.#isIdle = false;
    if (this.#hasEnded && !this.#hasSpare() && this.#hasBegun) throw new Interruption('stopped');
    if (!turn.isExpected && this.#hasSpare()) throw unused('A new question has come since it was written.');
    this.#turn = turn;
    this.#hasBegun = true;
    show();
    if (!this.#isInDoubt) return;
    this.say('Input may have been meant for a question that has closed. Send NEXT to go on with this one.');
    for (let line: string | null = ''; !/^\s*next\s*$/i.test(line); ) {
      line = await this.#take();
      if (line === null) throw unused('An earlier question closed first.');
    }
    this.#isInDoubt = false;
  }

  async ask({ kind, menu, hints }: Prompt): Promise<Entry> {
    const ending = kind === 'lines' ? [this.t('terminal.keys', { kind: 'piped', end: END_OF_TEXT })] : [];
    this.say(
      [...menu.map(itemText), inline([...hints, ...ending].join(' · '))]
        .map((line) => `  ${line}`)
        .join('\n'),
    );
    let line = await this.#take();
    if (line === null)
      throw new Error('The input ended before the answer was complete. The question is still pending.');
    if (kind !== 'lines' || commandWordOf(line, this.t.locale) !== null || isQuitWord(line))
      return { typed: line };
    const lines: string[] = [];
    for (; line !== null && line !== END_OF_TEXT; line = await this.#take()) lines.push(line);
    return { typed: lines.join('\n') };
  }

  refused(): void {
    if (this.#hasSpare() && !this.#turn.isLast)
      throw unused('It could be for this question or for the next.');
  }

  lost(wasShown: boolean): void {
    if (wasShown || this.#hasSpare()) this.#isInDoubt = true;
  }

  mayWait(isJobNamed: boolean): boolean {
    this.#isIdle = true;
    if (this.#hasSpare() && !isJobNamed)
      throw unused('No question is waiting. To wait for one, name its --job.');
    return !this.#hasEnded || this.#hasSpare();
  }

  close(): void {
    process.stdin.destroy();
  }

  #hasSpare(): boolean {
    return this.#lines.items.some((line) => line?.trim());
  }

  async #take(): Promise<string | null> {
    if (this.#lines.items.length === 0 && !this.#hasEnded) process.stdin.resume();
    const line = await this.#lines.take(this.#turn.closed);
    // The end stays, for the next reader.
    if (line === null) this.#lines.push(null);
    return line;
  }
}

function unused(why: string): Error {
  return new Error(`The rest of the input was not used. ${why}`);
}
