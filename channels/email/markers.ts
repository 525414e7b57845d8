import { hash } from 'node:crypto';

// Each mail that we send opens and closes with a marker. However a client quotes it, in whatever language,
// the words between the two are known to be ours. Replies to old mail rely on these, so they never change.

export const OPENING = '[askwire]';
const CLOSING = /\[askwire[\s>]{1,9}ref[\s>]{1,9}(\d{8})\]/;

/** The number tells whether a quoted mail is the one that would be sent now. */
export function closingFor(text: string): string {
  return `[askwire ref ${String(hash('sha256', text, 'buffer').readUInt32BE() % 1e8).padStart(8, '0')}]`;
}

export function closingIn(text: string): string | null {
  const ref = CLOSING.exec(text)?.[1];
  return ref ? `[askwire ref ${ref}]` : null;
}

export function holdsMarker(text: string): boolean {
  return /\[askwire\b/.test(text);
}

/** Text from agents and people can neither forge a marker nor turn the text around it. */
export function defused(text: string): string {
  return text
    .replace(/\r\n?|[\v\f\u0085\u2028\u2029]/g, '\n')
    .replace(/(?![\n\t])[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, '')
    .replace(/\[(?=askwire)/gi, '(');
}
