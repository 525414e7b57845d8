import type { FieldValue } from '../request.js';
import { oneLine, shorten } from '../text.js';

/** What one type's reader makes of a reply, before the field's checks. */
export type Attempt =
  | { kind: 'value'; value: FieldValue; comment?: string }
  /** `message` says what was wrong. Without `advice`, the field's usual instruction follows it. */
  | { kind: 'unclear'; message: string; advice?: string };

export function understood(value: FieldValue): Attempt {
  return { kind: 'value', value };
}

export function unclear(message: string, advice?: string): Attempt {
  return { kind: 'unclear', message, advice };
}

/** Someone's words inside one of our messages. */
export function quote(text: string): string {
  return `"${shorten(oneLine(text), 40)}"`;
}
