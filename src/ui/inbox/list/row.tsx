import type { VNode } from 'preact';
import type { Translator } from '../../../messages/index.js';
import type { Reason } from '../../../model/question.js';
import type { Row } from '../../../protocol/inbox.js';
import { useTranslator } from '../../language.js';
import { Age, spanLeft } from '../time.js';
import type { Shown } from './arrange.js';

const TONES: Record<Reason, string> = {
  person: 'success',
  mode: 'accent',
  known: 'accent',
  standing: 'accent',
  timeout: 'warning',
  undeliverable: 'danger',
  dismissed: '',
  withdrawn: '',
};

function badgeOf(row: Shown<Row>, t: Translator): [label: string, tone: string] | null {
  const { isGone, reason, isUndelivered, expiresAt } = row;
  if (reason) return [t('inbox.badge', { reason }), TONES[reason]];
  if (isGone) return [t('inbox.badge', { reason: 'closed' }), ''];
  if (isUndelivered) return ['Undelivered', 'danger'];
  if (row.urgent) return [t('page.urgent'), 'danger'];
  return expiresAt ? [t('inbox.left', spanLeft(Date.parse(expiresAt) - Date.now())), 'warning'] : null;
}

/** Its three lines never wrap, so no update changes its height and moves the rows below. */
export function RowContent({ row }: { row: Shown<Row> }): VNode {
  const t = useTranslator();
  const badge = badgeOf(row, t);
  return (
    <span class={row.isGone ? 'entry gone' : 'entry'}>
      <span class="entry-line">
        <span class="entry-from">
          <bdi>{row.agent ?? t('page.anAgent')}</bdi> · <bdi>{row.jobId}</bdi>
        </span>
        <Age at={row.createdAt} />
      </span>
      <span class="entry-prompt" dir="auto">
        {row.prompt}
      </span>
      <span class="entry-line">
        <span dir="auto">
          {row.summary || (row.reason ? t('page.noAnswer') : !row.isGone && t('inbox.waiting'))}
        </span>
        {badge && <span class={`badge ${badge[1]}`}>{badge[0]}</span>}
      </span>
    </span>
  );
}
