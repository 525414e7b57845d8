import { Fragment, type VNode } from 'preact';
import type { CallView } from '../view.js';
import { usePerform } from './backstage.js';
import { Log } from './pane.js';

const KEYS = [...'123456789*0#'];

const STATUSES: Record<string, string> = {
  ringing: 'Ringing',
  'in-progress': 'On the call',
  'no-answer': 'Missed',
  canceled: 'Stopped ringing',
};

/** The call that is under way, or else the last one, with what it says written out. */
export function PhoneCalls({ calls }: { calls: CallView[] }): VNode {
  const perform = usePerform();
  const call = calls.find(({ status }) => status === 'in-progress') ?? calls.at(-1);
  if (!call) return <p class="empty">No calls yet.</p>;
  const { sid, to, status, turns } = call;
  const button = (label: string, act: 'pick-up' | 'hang-up' | 'key', key = '', style = ''): VNode => (
    <button
      key={label}
      type="button"
      class={`button ${style}`}
      onClick={() => perform({ do: act, sid, key })}
    >
      {label}
    </button>
  );
  return (
    <>
      <Log label="Call" newest={`${sid} ${turns.length} ${status}`}>
        {turns.map(({ key, speech }, index) => (
          <Fragment key={index}>
            {key !== null && (
              <div class="text text-inbound">
                <p class="bubble">{key || '(silence)'}</p>
              </div>
            )}
            <div class="text text-outbound">
              <p class="bubble">{speech.map(({ text }) => text).join('\n')}</p>
            </div>
          </Fragment>
        ))}
        <p class="empty">{`${STATUSES[status] ?? 'Call ended'}: ${to}`}</p>
      </Log>
      {status === 'ringing' && (
        <div class="keypad">
          {[button('Pick up', 'pick-up', '', 'wide primary'), button('Decline', 'hang-up', '', 'wide')]}
        </div>
      )}
      {status === 'in-progress' && (
        <div class="keypad">
          {KEYS.map((key) => button(key, 'key', key))}
          {[button('Stay silent', 'key', '', 'wide'), button('Hang up', 'hang-up', '', 'wide')]}
        </div>
      )}
    </>
  );
}
