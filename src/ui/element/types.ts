import type { LinkView } from '../../protocol/questions.js';

/** `closed` is a question that was withdrawn, passed to someone else, or could reach nobody. */
export type QuestionState =
  'loading' | 'pending' | 'submitting' | 'completed' | 'dismissed' | 'timed-out' | 'closed' | 'error';

export type CloseReason = 'replied' | 'person' | 'idle' | 'script';

/** Each event's `detail`. They bubble, and cross shadow roots. */
export interface QuestionEvents {
  'askwire-state': { state: QuestionState; question: LinkView | null };
  'askwire-error': { code: string; message: string };
  'askwire-open': null;
  'askwire-close': { reason: CloseReason };
}

export interface AskwireQuestionElement extends HTMLElement {
  answerUrl: string;
  mode: 'inline' | 'modal';
  readonly state: QuestionState;
  /** What `GET answerUrl` last returned. */
  readonly question: LinkView | null;
  /** Opens the modal, or queues it behind the one that is open. */
  show(): void;
  /** Closes the modal, or takes it out of the queue. The question stays pending. */
  close(): void;
}

type EventMap = { [Name in keyof QuestionEvents]: CustomEvent<QuestionEvents[Name]> };

declare global {
  interface HTMLElementTagNameMap {
    'askwire-question': AskwireQuestionElement;
  }
  interface GlobalEventHandlersEventMap extends EventMap {}
}
