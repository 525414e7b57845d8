import { createInterface, type Key } from 'node:readline';
import { PassThrough } from 'node:stream';
import type { Translator } from '../../messages/index.js';
import type { FieldValue } from '../../model/request.js';
import { commandWordOf } from '../../reading/commands.js';
import { inert } from '../output.js';
import { frameOf } from './frame.js';
import { type Entry, Interruption, type Prompt } from './prompter.js';
import { END_OF_TEXT, isQuitWord } from './words.js';

export interface Keystroke {
  text: string | undefined;
  key: Key;
  isPasted: boolean;
}

/** One prompt on the screen: a menu above a line to type on. Readline edits the line, and redraws both. */
export class Editor {
  readonly #readline = createInterface({
    input: new PassThrough(),
    output: process.stderr,
    terminal: true,
    historySize: 0,
  });
  #focus: number | null;
  readonly #ticked: Set<FieldValue | undefined>;
  readonly #lines: string[] = [];
  /** Never handed to readline, which would show it. */
  #secret: string[] = [];

  constructor(
    private readonly prompt: Prompt,
    private readonly t: Translator,
  ) {
    const { kind, menu, initial } = prompt;
    const preset = menu.findIndex(({ value }) => value === initial);
    this.#focus = kind === 'many' ? 0 : preset < 0 ? null : preset;
    this.#ticked = new Set([initial].flat());
  }

  draw(): void {
    const state = {
      ticked: this.#ticked,
      lines: this.#lines,
      hidden: this.#secret.length,
      typed: this.#readline.line,
    };
    this.#readline.setPrompt(
      frameOf(this.prompt, { ...state, focus: this.#isBlank() ? this.#focus : null }, this.t),
    );
    this.#readline.prompt(true);
  }

  /** Writes a line above the prompt, which keeps what has been typed. */
  sayAbove(text: string): void {
    const { line } = this.#readline;
    this.#erase();
    process.stderr.write(`${text}\n`);
    this.#readline.write(line);
    this.draw();
  }

  close(): void {
    this.#erase();
    this.#readline.close();
  }

  /** Returns the reply, once the key completes one. */
  press({ text, key, isPasted }: Keystroke): Entry | null {
    const name = `${key.ctrl ? 'ctrl-' : ''}${key.name === 'enter' ? 'return' : key.name}`;
    const { kind, menu, initial } = this.prompt;
    if (name === 'return' && kind === 'lines') return this.#breakLine(isPasted);
    if (name === 'return' && !isPasted) return this.#entry();
    if (name === 'escape') throw new Interruption('later');
    if (name === 'ctrl-d' && this.#isBlank()) throw new Interruption('stopped');
    if (name === 'ctrl-d' && kind === 'lines') return this.#entry();

    if (kind === 'secret') this.#editSecret(name, text);
    else if (name === 'return') this.#readline.write(' ');
    else if ((name === 'up' || name === 'down') && menu.length > 0) this.#move(name === 'up' ? -1 : 1);
    else if (name === 'space' && kind === 'many' && this.#isBlank()) this.#toggle();
    else if (name === 'tab' && !isPasted)
      this.#fill(this.#isBlank() && menu.length === 0 && typeof initial === 'string' ? initial : '');
    else if (name === 'backspace' && !this.#readline.line) this.#fill(this.#lines.pop() ?? '');
    else if (name !== 'ctrl-z' && !(name === 'ctrl-d' && !this.#readline.line))
      this.#readline.write(text, key);
    return null;
  }

  #isBlank(): boolean {
    return !this.#readline.line && this.#lines.length === 0 && this.#secret.length === 0;
  }

  #entry(): Entry {
    const { kind, menu, initial } = this.prompt;
    if (!this.#isBlank())
      return { typed: this.#secret.join('') || [...this.#lines, this.#readline.line].join('\n') };
    if (kind === 'many')
      return { picked: menu.map(({ value }) => value).filter((value) => this.#ticked.has(value)) };
    const picked = menu[this.#focus ?? -1]?.value ?? initial;
    return picked === undefined ? { typed: '' } : { picked };
  }

  #breakLine(isPasted: boolean): Entry | null {
    const { line } = this.#readline;
    const isWhole =
      this.#lines.length === 0 &&
      (line === '' || commandWordOf(line, this.t.locale) !== null || isQuitWord(line));
    if (isWhole && !isPasted) return this.#entry();
    this.#clearLine();
    if (line === END_OF_TEXT && !isPasted) return this.#entry();
    this.#lines.push(line);
    return null;
  }

  #editSecret(name: string, text = ''): void {
    if (name === 'backspace') this.#secret.pop();
    else if (name === 'ctrl-u') this.#secret = [];
    else if (/^\P{Cc}+$/u.test(text)) this.#secret.push(text);
  }

  #move(step: number): void {
    const { length } = this.prompt.menu;
    if (this.#lines.length > 0) return;
    this.#clearLine();
    this.#focus = ((this.#focus ?? Math.min(0, -step)) + step + length) % length;
  }

  #toggle(): void {
    const value = this.prompt.menu[this.#focus ?? 0]?.value;
    if (!this.#ticked.delete(value)) this.#ticked.add(value);
  }

  /** Puts text where it can be edited. */
  #fill(text: string): void {
    const lines = inert(text).split('\n');
    this.#readline.write(lines.pop() ?? '');
    this.#lines.push(...lines);
  }

  #erase(): void {
    this.#readline.setPrompt('');
    this.#clearLine();
  }

  #clearLine(): void {
    this.#readline.write(null, { ctrl: true, name: 'e' });
    this.#readline.write(null, { ctrl: true, name: 'u' });
  }
}
