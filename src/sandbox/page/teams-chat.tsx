import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { ADDRESSES, PERSON } from '../cast.js';
import type { TeamsMessageView } from '../view.js';
import { usePerform } from './backstage.js';
import { Composer, Log } from './pane.js';
import { TeamsCard } from './teams-card.js';

/** The Teams conversation that was written to last. */
export function TeamsChat({ messages, isShown }: { messages: TeamsMessageView[]; isShown: boolean }): VNode {
  const perform = usePerform();
  const conversation = messages.at(-1)?.conversation;
  const shown = messages.filter((message) => message.conversation === conversation);
  const under = shown.findLast(({ card, root }) => card && !root)?.id;
  return (
    <>
      {isShown && (
        <Log label="Teams messages" newest={shown.at(-1)?.id}>
          {shown.length === 0 && <p class="empty">No messages yet.</p>}
          {shown.map((message) => (
            <Message key={message.id} message={message} />
          ))}
        </Log>
      )}
      <Composer
        label="Reply to the last card"
        isHidden={!isShown}
        onSend={(text) => perform({ do: 'teams-write', under, text })}
      />
    </>
  );
}

function Message({ message: { id, from, text, card, remark } }: { message: TeamsMessageView }): VNode {
  const perform = usePerform();
  const [entered, setEntered] = useState<Record<string, string>>({});
  const name = from === null ? 'askwire' : from === ADDRESSES.teams ? PERSON : from;
  return (
    <article class="teams-message">
      <p class="hint">{name}</p>
      <div class={card ? 'teams-card' : 'teams-card teams-own'}>
        {card ? (
          <TeamsCard
            body={card.body}
            entered={entered}
            onEnter={(input, value) => setEntered((before) => ({ ...before, [input]: value }))}
            onPress={(button) => perform({ do: 'teams-press', id, button, entered })}
          />
        ) : (
          <p>{text}</p>
        )}
      </div>
      {remark && (
        <p class="hint" role="status">
          {remark}
        </p>
      )}
    </article>
  );
}
