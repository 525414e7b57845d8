import type { VNode } from 'preact';
import type { Line, View } from '../view.js';
import { Log, Pane } from './pane.js';

const CAPTIONS: Partial<Record<Line['kind'], string>> = {
  asks: 'Asked',
  hears: 'Resumed with',
  error: 'Not asked',
};

export function AgentPane({ transcript, waitingFor }: Pick<View, 'transcript' | 'waitingFor'>): VNode {
  return (
    <Pane name="agent" title="Agent" subtitle="Scripted, on the real SDK and queue">
      <Log label="The agent's transcript" newest={transcript.length}>
        {transcript
          .filter(({ text }) => text.trim())
          .map(({ kind, text }) => (
            <div class={`line line-${kind}`}>
              {CAPTIONS[kind] && <span class="eyebrow">{CAPTIONS[kind]}</span>}
              {kind === 'asks' || kind === 'hears' ? <code>{text}</code> : <p>{text.trim()}</p>}
            </div>
          ))}
        {waitingFor > 0 && <p class="waiting">Waiting for a person. Answer in any pane.</p>}
      </Log>
    </Pane>
  );
}
