import type { VNode } from 'preact';
import type { Row } from '../../../protocol/inbox.js';
import type { Reason } from '../../../questions/question.js';
import { Age, briefly } from '../time.js';
import type { Shown } from './arrange.js';

const ENDINGS: Record<Reason, [label: string, tone: string]> = {
  person: ['Answered', 'success'],
  mode: ['Decided', 'accent'],
  known: ['Known', 'accent'],
  timeout: ['Timed out', 'warning'],
  undeliverable: ['Undeliverable', 'danger'],
  dismissed: ['Dismissed', ''],
  withdrawn: ['Withdrawn', ''],
};

function badgeOf({
  isGone,
  reason,
  isUndelivered,
  expiresAt,
}: Shown<Row>): [label: string, tone: string] | null {
  if (reason) return ENDINGS[reason];
  if (isGone) return ['Closed', ''];
  if (isUndelivered) return ['Undelivered', 'danger'];
  const left = expiresAt ? Date.parse(expiresAt) - Date.now() : null;
  return left === null ? null : [left < 60_000 ? 'Due now' : `${briefly(left)} left`, 'warning'];
}

/** Its three lines never wrap, so no update changes its height and moves the rows below. */
export function RowContent({ row }: { row: Shown<Row> }): VNode {
  const badge = badgeOf(row);
  return (
    <span class={row.isGone ? 'entry gone' : 'entry'}>
      <span class="entry-line">
        <span class="entry-from">
          <bdi>{row.agent ?? 'An agent'}</bdi> · <bdi>{row.jobId}</bdi>
        </span>
        <Age at={row.createdAt} />
      </span>
      <span class="entry-prompt" dir="auto">
        {row.prompt}
      </span>
      <span class="entry-line">
        <span dir="auto">
          {row.summary || (row.reason ? 'No answer' : !row.isGone && 'Waiting for an answer')}
        </span>
        {badge && <span class={`badge ${badge[1]}`}>{badge[0]}</span>}
      </span>
    </span>
  );
}
