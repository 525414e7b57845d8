/** Cuts text into lines as it arrives. From Node 24 on, `readline` also cuts at U+2028, which pasted text can hold. */
export class LineSplitter {
  #unfinished = '';
  #endedWithReturn = false;

  /** The lines that this chunk completes. */
  push(chunk: string): string[] {
    const text = this.#endedWithReturn ? chunk.replace(/^\n/, '') : chunk;
    this.#endedWithReturn = chunk.endsWith('\r');
    const [first = '', ...others] = text.split(/\r\n?|\n/);
    const lines = [this.#unfinished + first, ...others];
    this.#unfinished = lines.pop() ?? '';
    return lines;
  }

  /** A last line that had no ending. */
  end(): string[] {
    return this.#unfinished === '' ? [] : [this.#unfinished];
  }
}
