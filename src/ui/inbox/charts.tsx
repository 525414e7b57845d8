import type { VNode } from 'preact';
import type { Figures } from '../../protocol/stats.js';
import { briefly } from './time.js';

// Each bar is decoration beside its figures in words, so a screen reader gets a plain table.

const SHARES = ['answered', 'decided', 'dismissed', 'withdrawn', 'expired'] as const;
const NONE = '–';

export function percent(share: number | null): string {
  if (share === null) return NONE;
  // Rounding must not turn "a few" into none, or "nearly all" into all.
  if (share > 0 && share < 0.01) return '<1%';
  return share > 0.99 && share < 1 ? '>99%' : `${Math.round(share * 100)}%`;
}

export function duration(milliseconds: number | undefined): string {
  return milliseconds === undefined ? NONE : briefly(milliseconds, 1).replace(' ', '\u00a0');
}

export function ratio(value: number | null): string {
  return value === null ? NONE : value.toFixed(2);
}

/** Parts laid end to end, each as a share of the whole width. */
export function Bar({ parts }: { parts: [kind: string, share: number][] }): VNode {
  const startOf = (index: number): number => parts.slice(0, index).reduce((sum, [, share]) => sum + share, 0);
  return (
    <svg class="chart-bar" aria-hidden="true">
      {parts.map(([kind, share], index) => (
        <rect
          key={kind}
          class={kind}
          x={`${startOf(index) * 100}%`}
          width={`${share * 100}%`}
          height="100%"
        />
      ))}
    </svg>
  );
}

export function Shares({ shares, isBrief = false }: Pick<Figures, 'shares'> & { isBrief?: boolean }): VNode {
  return (
    <>
      <Bar parts={SHARES.map((kind) => [kind, shares[kind]])} />
      <ul class="legend">
        {SHARES.filter((kind) => !isBrief || shares[kind] > 0).map((kind) => (
          <li key={kind} class={kind}>
            <b>{percent(shares[kind])}</b> {kind}
          </li>
        ))}
      </ul>
    </>
  );
}

/** `longest` is the time that fills the bar. */
function Times({ answerMs, longest }: Pick<Figures, 'answerMs'> & { longest: number }): VNode {
  if (!answerMs) return <span class="none">{NONE}</span>;
  const { median, p90 } = answerMs;
  return (
    <>
      <Bar
        parts={[
          ['median', median / longest],
          ['p90', (p90 - median) / longest],
        ]}
      />
      <ul class="legend">
        <li class="median">
          <b>{duration(median)}</b> median
        </li>
        <li class="p90">
          <b>{duration(p90)}</b> 90th
        </li>
      </ul>
    </>
  );
}

export function Breakdown({ by, rows }: { by: string; rows: (Figures & { name: string })[] }): VNode {
  const longest = Math.max(1, ...rows.map(({ answerMs }) => answerMs?.p90 ?? 0));
  return (
    <table class="breakdown">
      <thead>
        <tr>
          {[by, 'Settled', 'How they ended', 'Time to answer', 'Re-asks per answer', 'Forms finished'].map(
            (name) => (
              <th key={name} scope="col">
                {name}
              </th>
            ),
          )}
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <tr key={row.name}>
            <th scope="row">
              <bdi>{row.name || '(unnamed)'}</bdi>
            </th>
            <td data-label="Settled">{row.settled}</td>
            <td class="drawn">
              <Shares shares={row.shares} isBrief />
            </td>
            <td class="drawn">
              <Times answerMs={row.answerMs} longest={longest} />
            </td>
            <td data-label="Re-asks">{ratio(row.reAsksPerAnswer)}</td>
            <td data-label="Forms finished">{percent(row.formCompletion)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
