import type { VNode } from 'preact';
import type { Row, Viewer } from '../../protocol/inbox.js';
import type { ActivityEntry } from '../../protocol/jobs.js';
import { CodeBlock } from '../code.js';
import { Markdown } from '../markdown.js';
import { RowContent } from './list/row.js';
import { Loading } from './parts.js';
import { hrefOf, listPlace } from './place.js';
import { Answer } from './question/answer.js';
import { useQuestion } from './question/use-question.js';
import { Clock } from './time.js';

/** `tools` has the name of each call's tool, by the call's id. */
export function ActivityView({ entry, tools }: { entry: ActivityEntry; tools: Map<string, string> }): VNode {
  if (entry.type === 'text')
    return (
      <div class="said">
        <p class="step-head">
          <bdi>{entry.agent ?? 'Agent'}</bdi>
          <Clock at={entry.at} />
        </p>
        <Markdown text={entry.text} />
      </div>
    );
  const payload = entry.type === 'tool-call' ? entry.input : entry.output;
  return (
    <details class="tool">
      <summary>
        <span class="step-head">
          <span>
            {entry.type === 'tool-call' ? 'Called' : 'Result of'}{' '}
            <code>{entry.type === 'tool-call' ? entry.name : (tools.get(entry.callId) ?? entry.callId)}</code>
          </span>
          <Clock at={entry.at} />
        </span>
      </summary>
      <CodeBlock code={typeof payload === 'string' ? payload : JSON.stringify(payload ?? null, null, 2)} />
    </details>
  );
}

interface InlineProps {
  row: Row;
  viewer: Viewer;
  isOpen: boolean;
  onToggle(): void;
}

export function InlineQuestion({ row, viewer, isOpen, onToggle }: InlineProps): VNode {
  return (
    <div class={row.status === 'pending' ? 'card inline waiting' : 'card inline'}>
      <button type="button" aria-expanded={isOpen} onClick={onToggle}>
        <RowContent row={row} />
      </button>
      {isOpen && <Opened row={row} viewer={viewer} />}
    </div>
  );
}

function Opened({ row, viewer }: Pick<InlineProps, 'row' | 'viewer'>): VNode {
  const { data: question, error, reload } = useQuestion(row.id);
  if (!question) return <Loading error={error} />;
  return (
    <div class="stack inline-body">
      <Answer question={question} viewer={viewer} reload={reload} />
      <a
        href={hrefOf(
          listPlace(row.status === 'pending' ? 'pending' : 'settled', { jobId: row.jobId }, row.id),
        )}
      >
        Deliveries and history
      </a>
    </div>
  );
}
