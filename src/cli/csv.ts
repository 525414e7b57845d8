import { inert } from './output.js';

/** Where a spreadsheet may start a cell. One that expects semicolons ignores our quotes, and splits inside them. */
const BEFORE_FORMULA = /(^|[;\t\n])(?=[ "\p{Zs}\p{Cf}]*[=+\-@＝＋－＠])|^(?=\t)/gu;

/** One line of CSV, in which no cell can run as a formula. */
export function csvRow(cells: unknown[]): string {
  return `${cells.map(cellOf).join(',')}\r\n`;
}

function cellOf(value: unknown): string {
  if (value === undefined || value === null) return '';
  if (typeof value === 'number' || typeof value === 'boolean') return String(value);
  const text = typeof value === 'string' ? value : JSON.stringify(value);
  const safe = inert(text).replace(BEFORE_FORMULA, "$1'");
  return /[",;\t\n]/.test(safe) ? `"${safe.replaceAll('"', '""')}"` : safe;
}
