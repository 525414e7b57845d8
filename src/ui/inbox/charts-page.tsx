import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { type Stats, statsSchema } from '../../protocol/stats.js';
import { read } from './api.js';
import { Bar, Breakdown, duration, percent, ratio, Shares } from './charts.js';
import { useLive } from './live.js';
import { Blank, Loading, Panel, useTitle } from './parts.js';
import { periodOfDays } from './place.js';
import { briefly } from './time.js';

const count = (value: number): string => value.toLocaleString('en');

function size(bytes: number): string {
  return bytes >= 1e9 ? `${(bytes / 1e9).toFixed(1)} GB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

function Tile({ name, figure, note }: { name: string; figure: string; note: string }): VNode {
  return (
    <div class="card tile">
      <dt>{name}</dt>
      <dd class="figure">{figure}</dd>
      <dd class="hint">{note}</dd>
    </div>
  );
}

function Storage({ counts, storage: { questions, bytes, limitBytes } }: Stats): VNode {
  return (
    <Panel title="Stored">
      <p>
        {count(questions)} in all: {count(counts.pending)} pending, {count(counts.answered)} answered or
        decided, {count(counts.cancelled)} dismissed or withdrawn, {count(counts.expired)} expired.
      </p>
      {bytes && limitBytes && <Bar parts={[['median', Math.min(1, bytes / limitBytes)]]} />}
      {bytes && (
        <p class="hint">
          Redis uses {size(bytes)}
          {limitBytes ? ` of its limit of ${size(limitBytes)}` : ', with no limit set'}. That includes
          anything else that it holds.
        </p>
      )}
    </Panel>
  );
}

function Charts({ stats }: { stats: Stats }): VNode {
  const { counts, oldestPendingAt, recent, byType, byChannel, byAgent } = stats;
  const waited = oldestPendingAt && briefly(Math.max(0, Date.now() - Date.parse(oldestPendingAt)));
  const breakdowns = Object.entries({ Type: byType, Channel: byChannel, Agent: byAgent });
  return (
    <>
      <dl class="tiles">
        <Tile
          name="Pending"
          figure={count(counts.pending)}
          note={waited ? `The oldest has waited ${waited}` : 'Nothing is waiting'}
        />
        <Tile
          name="Median time to answer"
          figure={duration(recent.answerMs?.median)}
          note={`90th percentile: ${duration(recent.answerMs?.p90)}`}
        />
        <Tile
          name="Re-asks per answer"
          figure={ratio(recent.reAsksPerAnswer)}
          note="Replies that had to be sent again"
        />
        <Tile
          name="Forms finished"
          figure={percent(recent.formCompletion)}
          note="Of those that a person began"
        />
      </dl>
      <Panel title="How questions ended">
        {recent.settled > 0 ? (
          <>
            <Shares shares={recent.shares} />
            <p class="hint">A person answers. A rule decides, such as a mode or a timeout's value.</p>
          </>
        ) : (
          <Blank icon="clock" title="Nothing settled in this period" />
        )}
      </Panel>
      {breakdowns.map(
        ([by, rows]) =>
          rows.length > 0 && (
            <Panel key={by} title={`By ${by.toLowerCase()}`}>
              <Breakdown by={by} rows={rows} />
            </Panel>
          ),
      )}
      <Storage {...stats} />
    </>
  );
}

const DEFAULT_DAYS = 30;

/** As a date input takes it, in the browser's time zone. */
function daysAgo(days: number): string {
  const day = new Date();
  day.setDate(day.getDate() - days);
  return new Date(day.getTime() - day.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

export function ChartsPage(): VNode {
  const [firstDay, setFirstDay] = useState(() => daysAgo(DEFAULT_DAYS - 1));
  const [lastDay, setLastDay] = useState('');
  const { data: stats, error } = useLive(
    () => read(statsSchema, 'api/stats', periodOfDays(firstDay, lastDay)),
    [firstDay, lastDay],
    'calm',
  );
  useTitle('Charts');
  const day = (label: string, value: string, set: (day: string) => void): VNode => (
    <label>
      <span class="hint">{label}</span>
      <input
        class="input"
        type="date"
        value={value}
        onChange={({ currentTarget }) => set(currentTarget.value)}
      />
    </label>
  );
  return (
    <div class="column page wide">
      <div class="page-head">
        <div>
          <h1>Charts</h1>
          <p class="hint">
            Rates and times cover every question that settled in the period
            {stats && !error && `: ${count(stats.recent.settled)} of them`}.
          </p>
        </div>
        <div class="period">
          {day('First day', firstDay, setFirstDay)}
          {day('Last day', lastDay, setLastDay)}
        </div>
      </div>
      {stats && !error ? <Charts stats={stats} /> : <Loading error={error} />}
    </div>
  );
}
