import { emitKeypressEvents, type Key } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Translator } from '../../messages/index.js';
import { paint } from '../output.js';
import { Arrivals } from './arrivals.js';
import { Editor, type Keystroke } from './editor.js';
import { type Entry, Interruption, type Prompt, type Prompter, type Turn } from './prompter.js';

/** How long the keys must rest before a question takes any: against a double Enter, and after a sudden change. */
const REST_MS = { usual: 300, afterLoss: 1200 };
const BRACKETED_PASTE = { on: '\x1b[?2004h', off: '\x1b[?2004l' };

/** A person at a terminal. It holds the keys from start to end, so that none waits in the terminal's own buffer. */
export class Keyboard implements Prompter {
  readonly isKeyboard = true;
  readonly hidesSecrets = true;
  readonly #stop = new AbortController();
  readonly stopped = this.#stop.signal;
  readonly #keys = new Arrivals<Keystroke>();
  #closed = new AbortController().signal;
  #editor: Editor | null = null;
  #lastKey: Key & { at: number } = { at: 0 };
  #isPasting = false;
  #isTouched = false;
  #loss: 'none' | 'untouched' | 'touched' = 'none';

  constructor(private readonly t: Translator) {
    emitKeypressEvents(process.stdin);
    process.stdin.setRawMode(true).on('keypress', (text, key) => this.#receive(text, key));
    const stop = (): void => this.#stop.abort(new Interruption('stopped'));
    process.stdin.on('end', stop).on('error', stop);
    process.once('SIGTERM', stop).once('SIGINT', stop);
    process.stderr.write(BRACKETED_PASTE.on);
    process.once('exit', () => process.stderr.write(BRACKETED_PASTE.off));
  }

  say(text: string): void {
    if (this.#editor) this.#editor.sayAbove(text);
    else process.stderr.write(`${text}\n`);
  }

  async begin({ closed }: Turn, show: () => void): Promise<void> {
    if (this.#loss === 'touched') {
      this.#keys.items.length = 0;
      // Tab, because no reply in progress ends with it.
      this.say(paint('yellow', this.t('terminal.notUsed')));
      while ((await this.#keys.take(this.stopped)).key.name !== 'tab');
    }
    const restMs = REST_MS[this.#loss === 'untouched' ? 'afterLoss' : 'usual'];
    this.#closed = closed;
    this.#loss = 'none';
    this.#isTouched = false;
    show();
    do await sleep(restMs);
    while (!this.stopped.aborted && performance.now() - this.#lastKey.at < restMs);
    this.#keys.items.length = 0;
  }

  async ask(prompt: Prompt): Promise<Entry> {
    const editor = new Editor(prompt, this.t);
    this.#editor = editor;
    try {
      for (;;) {
        if (this.#keys.items.length === 0) editor.draw();
        const stroke = await this.#keys.take(this.stopped, this.#closed);
        this.#isTouched = true;
        const entry = editor.press(stroke);
        if (entry) return entry;
      }
    } finally {
      editor.close();
      this.#editor = null;
    }
  }

  refused(): void {
    // Keys typed ahead were for the field after this one.
    this.#keys.items.length = 0;
  }

  lost(wasShown: boolean): void {
    if (wasShown) this.#loss = this.#isTouched ? 'touched' : 'untouched';
  }

  mayWait(): boolean {
    return true;
  }

  close(): void {
    process.stdin.setRawMode(false).pause();
  }

  #receive(text: string | undefined, key: Key): void {
    const isEndOfCrLf = key.name === 'enter' && this.#lastKey.name === 'return';
    this.#lastKey = { ...key, at: performance.now() };
    if (key.name === 'paste-start' || key.name === 'paste-end') this.#isPasting = key.name === 'paste-start';
    else if (key.ctrl && key.name === 'c') this.#stop.abort(new Interruption('stopped'));
    else if (!isEndOfCrLf) this.#keys.push({ text, key, isPasted: this.#isPasting });
  }
}
