import type { Translator } from '../../messages/index.js';
import { shorten } from '../../model/text.js';
import { inert, inline, paint } from '../output.js';
import type { Prompt } from './prompter.js';

export interface EditorState {
  focus: number | null;
  ticked: ReadonlySet<unknown>;
  /** The finished lines of a longer text. */
  lines: string[];
  typed: string;
  /** How many characters of a secret have been typed. */
  hidden: number;
}

/** Rows kept for the hints, the typed line and the question above. */
const OTHER_ROWS = 8;
const MOST_DOTS = 40;

/** All that stands before the cursor. It must fit the screen, or it could not be redrawn. */
export function frameOf(prompt: Prompt, state: EditorState, t: Translator): string {
  const room = Math.max(3, (process.stderr.rows || 24) - OTHER_ROWS);
  const reading = state.typed.trim() && prompt.preview?.(state.typed);
  const { kind, menu } = prompt;
  const keys = kind === 'lines' || menu.length > 0 ? [t('terminal.keys', { kind })] : [];
  const hints = [...keys, ...prompt.hints].join(' · ');
  return [
    ...(state.lines.length > 0 ? [] : menuRows(prompt, state, room)),
    `  ${reading ? paint('green', `= ${clip(inline(reading))}`) : paint('dim', inline(hints))}`,
    ...state.lines.slice(-room).map((line) => `  ${clip(inert(line))}`),
    `${paint('cyan', '›')} ${'•'.repeat(Math.min(state.hidden, MOST_DOTS))}`,
  ].join('\n');
}

function width(): number {
  return Math.max(20, (process.stderr.columns || 80) - 3);
}

function clip(text: string, rows = 1): string {
  return shorten(text, width() * rows, '…');
}

export function itemText({ key, label, description }: Prompt['menu'][number]): string {
  return inline(`${key}. ${label}${description ? ` – ${description}` : ''}`);
}

function menuRows({ kind, menu }: Prompt, { focus, ticked }: EditorState, room: number): string[] {
  const boxOf = (value: unknown): string => (kind !== 'many' ? '' : ticked.has(value) ? '[x] ' : '[ ] ');
  const texts = menu.map((item) => boxOf(item.value) + itemText(item));
  const rowOf = (text: string, index: number): string =>
    index === focus ? paint('cyan', `❯ ${text}`) : `  ${text}`;
  if (texts.reduce((rows, text) => rows + Math.ceil(text.length / width()), 0) <= room)
    return texts.map(rowOf);

  const first = Math.max(0, Math.min((focus ?? 0) - Math.floor(room / 2), menu.length - room));
  const rows = texts
    .map((text, index) => rowOf(clip(text, index === focus ? 3 : 1), index))
    .slice(first, first + room);
  return [...rows, paint('dim', `  (${first + 1}–${first + rows.length} / ${menu.length})`)];
}
