import { type InboxQuestion, inboxQuestionSchema } from '../../../protocol/inbox.js';
import { read } from '../api.js';
import { type Live, useLive } from '../live.js';

export function useQuestion(id: string): Live<InboxQuestion> {
  return useLive(() => read(inboxQuestionSchema, `inbox/questions/${encodeURIComponent(id)}`), [id], 'eager');
}
