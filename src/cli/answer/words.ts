/** On a line of its own, this ends text of several lines. */
export const END_OF_TEXT = '.';

/** What people type to get out of a prompt. It may or may not mean to dismiss the question, so we ask. */
export function isQuitWord(text: string): boolean {
  return /^\s*(?:cancel|quit|exit)[.!]?\s*$/i.test(text);
}
