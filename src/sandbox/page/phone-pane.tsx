import type { VNode } from 'preact';
import { ADDRESSES } from '../cast.js';
import type { TextView } from '../view.js';
import { usePerform } from './backstage.js';
import { Composer, Linked, Log, Pane, RealChannel } from './pane.js';

/** The phone of whoever was texted last. */
export function PhonePane({ texts }: { texts: TextView[] | null }): VNode {
  const perform = usePerform();
  const received = texts?.filter(({ direction }) => direction === 'outbound') ?? [];
  const number = received.at(-1)?.to ?? ADDRESSES.sms;
  const shown = texts?.filter(({ from, to }) => from === number || to === number) ?? [];
  const code = received.map(({ body }) => /^#(\w+)/.exec(body)?.[1]).findLast(Boolean);
  return (
    <Pane name="phone" title="Phone" subtitle={number}>
      {texts ? (
        <>
          <Log label="Texts" newest={shown.at(-1)?.sid}>
            {shown.length === 0 && <p class="empty">No texts yet.</p>}
            {shown.map(({ sid, direction, body, segments, encoding }) => (
              <div key={sid} class={`text text-${direction}`}>
                <p class="bubble">
                  <Linked text={body} />
                </p>
                {direction === 'outbound' && (
                  <p class="hint">{`${segments} segment${segments === 1 ? '' : 's'} · ${encoding}`}</p>
                )}
              </div>
            ))}
          </Log>
          <Composer
            label="Text a reply"
            suggestion={code ? `${code} ` : ''}
            onSend={(text) => perform({ do: 'text', from: number, text })}
          />
        </>
      ) : (
        <RealChannel />
      )}
    </Pane>
  );
}
