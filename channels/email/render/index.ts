import { closingIn } from '../markers.js';
import { renderHtml } from './html.js';
import type { Letter } from './letter.js';
import { renderText } from './text.js';

export { noteLetter, questionLetter } from './letter.js';

export interface Rendered {
  subject: string;
  text: string;
  html: string;
}

export function render(letter: Letter): Rendered {
  const text = renderText(letter);
  return { subject: letter.subject, text, html: renderHtml(letter, closingIn(text) ?? '') };
}
