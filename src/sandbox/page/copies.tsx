import { createContext, type VNode } from 'preact';
import { useContext } from 'preact/hooks';
import type { CopyView } from '../view.js';

export const Copies = createContext<CopyView[]>([]);

const MOST_UNSENT = 3;

const LABELS = {
  voted: ['Voted', 'success'],
  closed: ['Closed', ''],
  held: ['Held', 'warning'],
  failed: ['Failed', 'danger'],
} as const;

/** Finds how the copy of a question at an address stands. */
export function useCopies(): (questionId: string | undefined, address: string) => CopyView | undefined {
  const copies = useContext(Copies);
  return (id, to) => copies.findLast(({ questionId, address }) => questionId === id && address === to);
}

function Label({ state, children }: { state: keyof typeof LABELS; children: string }): VNode {
  const [word, tone] = LABELS[state];
  return (
    <p class="standing hint">
      <span class={`badge ${tone}`}>{word}</span> {children}
    </p>
  );
}

/** Says why a message that has arrived waits for no reply. */
export function Standing({ copy }: { copy: CopyView | undefined }): VNode | null {
  return copy?.state === 'closed' || copy?.state === 'voted' ? (
    <Label state={copy.state}>{copy.reason}</Label>
  ) : null;
}

/** The copies that have not reached a channel's pane, and why. */
export function Unsent({ channel }: { channel: string }): VNode {
  const unsent = useContext(Copies).flatMap(({ state, ...copy }) =>
    copy.address.startsWith(`${channel}:`) && (state === 'held' || state === 'failed')
      ? { ...copy, state }
      : [],
  );
  return (
    <div class="unsent" role="status">
      {unsent.slice(0, MOST_UNSENT).map(({ state, prompt, address, reason }) => (
        <Label state={state}>{`“${prompt}” to ${address.slice(channel.length + 1)}. ${reason}`}</Label>
      ))}
      {unsent.length > MOST_UNSENT && <p class="standing hint">And {unsent.length - MOST_UNSENT} more.</p>}
    </div>
  );
}
