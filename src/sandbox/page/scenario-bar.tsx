import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { View } from '../view.js';
import { usePerform } from './backstage.js';

const SAMPLE = `I can book the room for the offsite.
<input-request id="day">{"type": "date", "prompt": "Which day?"}</input-request>`;

export function ScenarioBar({ scenarios, scenario }: Pick<View, 'scenarios' | 'scenario'>): VNode {
  const perform = usePerform();
  const [isPasting, setIsPasting] = useState(false);
  const [output, setOutput] = useState(SAMPLE);
  const runOwn = (event: Event): void => {
    event.preventDefault();
    void perform({ do: 'run-own', output });
  };
  return (
    <section class="scenarios" aria-label="Scenarios">
      <div class="row">
        {scenarios.map(({ id, title }) => (
          <button
            key={id}
            type="button"
            class="button small"
            aria-current={id === scenario}
            onClick={() => perform({ do: 'run', scenario: id })}
          >
            {title}
          </button>
        ))}
        <button
          type="button"
          class="button small"
          aria-current={scenario === 'own'}
          aria-expanded={isPasting}
          onClick={() => setIsPasting(!isPasting)}
        >
          Paste your own…
        </button>
      </div>
      {isPasting && (
        <form class="own" onSubmit={runOwn}>
          <label class="label" for="own-output">
            Agent output
          </label>
          <textarea
            id="own-output"
            class="input"
            rows={4}
            required
            spellcheck={false}
            value={output}
            onInput={({ currentTarget }) => setOutput(currentTarget.value)}
          />
          <button type="submit" class="button primary small">
            Run it
          </button>
        </form>
      )}
    </section>
  );
}
