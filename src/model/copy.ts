import type { Region } from '../messages/formats.js';
import type { Closure } from './closure.js';
import type { Attachment } from './file.js';
import type { FormDraft } from './form.js';
import type { DeliveryStatus, Question } from './question.js';
import type { ThreadMessage } from './thread.js';

/** One sending of a question to one address, as things stand now. Secrets in it are masked. */
export interface Copy extends Region {
  /** At most 30 characters from `a-z0-9_.`; pass it to the inbox. */
  id: string;
  channel: string;
  /** The address, without the channel's prefix. */
  to: string;
  shared: boolean;
  /** The registered person at that address. */
  person: string | null;
  /** A reminder is a copy of its own, so one address can hold several copies of a question. */
  occasion: 'question' | 'reminder' | 'escalation';
  /** The rotation or the person in whose place they are asked. */
  coversFor?: string;
  /** A restore from a backup has forgotten any answer that they gave. */
  isReopened?: boolean;
  status: DeliveryStatus;
  ref: string | null;
  question: Question;
  /** Equal for all questions of one job, and safe to use in a state key. */
  jobKey: string;
  /** Null while this copy takes replies. */
  closure: Closure | null;
  /** The recipient's progress on a form. */
  draft: FormDraft;
  /** The answer page. `?choice=KEY` preselects a menu item, and records nothing. */
  pageUrl: string;
  answerUrl: string;
  /** The question's files, each with this copy's link to it. */
  attachments?: Attachment[];
  /** 41 lower-case letters and digits, starting `aw`, that name this copy. They open no page. */
  replyToken: string;
  /** The thread, on a copy that was found by one of its tokens. */
  messages?: ThreadMessage[];
}
