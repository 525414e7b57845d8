import type { Copy } from '../../model/copy.js';
import { menuOf } from '../../model/menu.js';
import { stepOf } from '../../reading/form-conversation.js';
import { keyReply } from '../../reading/menu-names.js';
import type { ReplyContent } from '../inbox.js';

/** English words work in every language. */
const STEP_REPLIES: Record<string, string> = { send: 'yes', back: 'back', skip: 'skip this question' };

/** What a press on one of the presenter's actions says. Null for one that this question never had. */
export function contentOfPress({ question: { request }, draft }: Copy, action: string): ReplyContent | null {
  const [name, detail = '', stepAction = '', position = ''] = action.split(':');
  if (name === 'dismiss') return { kind: 'dismiss' };
  if (name === 'always') return { kind: 'value', value: true, always: true };
  if (name === 'ask') return { kind: 'message' };
  if (name === 'yes') return { kind: 'text', text: 'yes', step: detail };
  if (request.type !== 'form') {
    const value =
      name === 'skip' ? null : name === 'pick' ? menuOf(request)[Number(detail)]?.value : undefined;
    return value === undefined ? null : { kind: 'value', value };
  }
  if (name !== 'step') return null;
  // If the form has moved on, the mark no longer fits, and the broker only shows where it stands.
  const step = stepOf(request, draft);
  const menu = step.kind === 'field' ? menuOf(step.field) : [];
  const item = stepAction === 'pick' ? menu[Number(position)] : undefined;
  const text = item
    ? keyReply(menu, item)
    : Object.hasOwn(STEP_REPLIES, stepAction)
      ? STEP_REPLIES[stepAction]
      : '';
  return { kind: 'text', text: text ?? '', step: detail };
}
