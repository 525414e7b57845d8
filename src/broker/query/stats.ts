import type { Figures, Stats, StatsQuery } from '../../protocol/stats.js';
import type { Summary } from '../../store/summary.js';
import type { Core } from '../core.js';
import { isoTime } from '../views.js';
import { periodOf } from './filters.js';

/** Of what Redis holds. Cheap enough for every scrape of the metrics. */
export async function redisFiguresOf({
  store,
}: Pick<Core, 'store'>): Promise<Pick<Stats, 'oldestPendingAt'> & Omit<Stats['storage'], 'questions'>> {
  const [oldest] = (await store.questions.list({ by: 'all' }, ['pending'], { order: 'oldest', limit: 1 }))
    .data;
  const info = await store.info();
  return {
    oldestPendingAt: oldest ? isoTime(oldest.record.asked.createdAt) : null,
    bytes: Number(info.get('used_memory')) || null,
    limitBytes: Number(info.get('maxmemory')) || null,
  };
}

/** Rates come from the questions rather than counters, so they cost an answer nothing and forget the erased. */
export async function statsOf(core: Pick<Core, 'store'>, query: StatsQuery): Promise<Stats> {
  const { questions } = core.store;
  const counts = await questions.totals();
  const all = new Tally();
  const [types, channels, agents] = [new Breakdown(), new Breakdown(), new Breakdown()];
  for await (const summaries of questions.summaries(periodOf(query)))
    for (const summary of summaries) {
      all.add(summary);
      types.add([summary.type], summary);
      channels.add(summary.channels, summary);
      agents.add([summary.agent], summary);
    }
  const { oldestPendingAt, ...memory } = await redisFiguresOf(core);
  return {
    counts,
    oldestPendingAt,
    storage: { questions: Object.values(counts).reduce((sum, count) => sum + count), ...memory },
    recent: all.figures(),
    byType: types.figures(),
    byChannel: channels.figures(),
    byAgent: agents.figures(),
  };
}

class Breakdown {
  private readonly tallies = new Map<string, Tally>();

  add(names: string[], summary: Summary): void {
    for (const name of new Set(names)) {
      const tally = this.tallies.get(name) ?? new Tally();
      tally.add(summary);
      this.tallies.set(name, tally);
    }
  }

  figures(): Stats['byType'] {
    return [...this.tallies]
      .map(([name, tally]) => ({ name, ...tally.figures() }))
      .sort((left, right) => right.settled - left.settled);
  }
}

/** Keeps of each question only the time that its answer took, which an exact median needs. */
class Tally {
  private readonly endings = { answered: 0, decided: 0, dismissed: 0, withdrawn: 0, expired: 0 };
  private readonly times: number[] = [];
  private readonly forms = { begun: 0, finished: 0 };
  private settled = 0;
  private reAsks = 0;

  add({ ending, answerMs, reAsks, isBegunForm }: Summary): void {
    this.settled++;
    this.endings[ending]++;
    this.reAsks += reAsks;
    if (ending === 'answered') this.times.push(answerMs);
    if (isBegunForm) this.forms.begun++;
    if (isBegunForm && ending === 'answered') this.forms.finished++;
  }

  figures(): Figures {
    const { settled, forms } = this;
    const share = (ending: Summary['ending']): number => this.endings[ending] / (settled || 1);
    const times = Float64Array.from(this.times).sort();
    const percentile = (rank: number): number => times[Math.ceil(rank * times.length) - 1] ?? 0;
    const median = (percentile(0.5) + (times[Math.floor(times.length / 2)] ?? 0)) / 2;
    return {
      settled,
      shares: {
        answered: share('answered'),
        decided: share('decided'),
        dismissed: share('dismissed'),
        withdrawn: share('withdrawn'),
        expired: share('expired'),
      },
      answerMs: times.length > 0 ? { median, p90: percentile(0.9) } : null,
      reAsksPerAnswer: times.length > 0 ? this.reAsks / times.length : null,
      formCompletion: forms.begun > 0 ? forms.finished / forms.begun : null,
    };
  }
}
