/** What may stand before a fence on its line: indentation, and the marks of quotes and lists. */
const MARGIN = ' \t>-*+.)0123456789\ufeff';
const SHORTEST_FENCE = 3;

interface Run {
  mark: string;
  length: number;
  startsLine: boolean;
}

export function isLineBreak(char: string): boolean {
  return char === '\n' || char === '\r';
}

/** Follows Markdown one character at a time, to tell whether a tag stands in code and so is only an example. */
export class CodeTracker {
  #inMargin = true;
  #escaped = false;
  #run: Run | null = null;
  /** The backticks that opened inline code. Inline code ends with its line. */
  #span: Run | null = null;
  #spansIgnored = false;
  #fence: Run | null = null;
  #fenceMayClose = false;

  get inFence(): boolean {
    return this.#fence !== null || isFence(this.#span);
  }

  /** How many backticks would close the open inline code, or 0. */
  get openTicks(): number {
    return this.#span?.length ?? 0;
  }

  read(char: string): void {
    if (this.#run?.mark === char) {
      this.#run.length += 1;
      return;
    }
    if (this.#run) this.#endRun(this.#run);
    if (isLineBreak(char)) {
      this.#endLine();
      return;
    }
    if ((char === '`' || char === '~') && !this.#escaped) {
      this.#run = { mark: char, length: 1, startsLine: this.#inMargin };
    }
    this.#escaped = char === '\\' && !this.#escaped && !this.#span;
    this.#inMargin &&= MARGIN.includes(char);
    this.#fenceMayClose &&= char === ' ' || char === '\t';
  }

  closeSpan(): void {
    this.#span = null;
  }

  /** After a stray backtick. Looking ahead only once a line keeps the time linear. */
  ignoreSpansOnThisLine(): void {
    this.#span = null;
    this.#spansIgnored = true;
  }

  #endRun(run: Run): void {
    this.#run = null;
    if (this.#fence) {
      const { mark, length } = this.#fence;
      this.#fenceMayClose = run.startsLine && run.mark === mark && run.length >= length;
    } else if (run.mark === '~') {
      if (isFence(run)) this.#fence = run;
    } else if (this.#span) {
      if (run.length === this.#span.length) this.#span = null;
    } else if (!this.#spansIgnored) {
      this.#span = run;
    }
  }

  #endLine(): void {
    if (this.#fenceMayClose) this.#fence = null;
    else if (isFence(this.#span)) this.#fence = this.#span;
    this.#span = null;
    this.#inMargin = true;
    this.#escaped = false;
    this.#spansIgnored = false;
    this.#fenceMayClose = false;
  }
}

function isFence(run: Run | null): boolean {
  return run?.startsLine === true && run.length >= SHORTEST_FENCE;
}
