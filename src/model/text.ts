/** Cuts text to at most `limit` UTF-16 units, marking the cut and never splitting a surrogate pair. */
export function shorten(text: string, limit: number, mark = '...'): string {
  if (text.length <= limit) return text;
  const kept = text.slice(0, Math.max(0, limit - mark.length));
  return kept.replace(/[\ud800-\udbff]$/, '').trimEnd() + mark;
}

/** For headers, labels and logs: no line breaks, control characters or changes of writing direction. */
export function oneLine(text: string): string {
  return text.replace(/[\s\p{Cc}\u202a-\u202e\u2066-\u2069]+/gu, ' ').trim();
}

export function byteLength(text: string): number {
  return new TextEncoder().encode(text).length;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The system's name for a fault, such as `ENOENT`. */
export function systemCodeOf(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error ? String(error.code) : undefined;
}
