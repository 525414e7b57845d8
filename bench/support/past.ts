import { sql as raw } from 'kysely';
import { newQuestionId } from '../../src/broker/ids.js';
import { runOffline } from '../../src/server/operations/offline.js';
import { digest } from '../../src/store/names.js';
import type { StoredQuestion } from '../../src/store/question-store.js';
import { SqlQuestions } from '../../src/store/sql/questions.js';
import type { Server } from './server.js';

const YEAR_MS = 365 * 86_400_000;
const YEARS = 3;
const PEOPLE = 20;
const BATCH = 5000;

export interface Past {
  ids: string[];
  orderOf(index: number): string;
  /** The middle one of its three. */
  year: { since: string; until: string };
}

const orderOf = (index: number): string => `R${1_000_000 + index}`;

/**
 * Writes three years of answered questions into the database, modelled on one that is there. It uses the archive's own
 * code, but leaves out Redis and HTTP, through which a million would take half an hour.
 */
export function writePast({ env }: Server, count: number): Promise<Past> {
  return runOffline(env, console.error, async ({ core: { database, store }, ready }) => {
    await ready();
    const [id = ''] = await store.questions.ids({ by: 'all' }, ['answered'], { order: 'newest', limit: 1 });
    const archive = database && new SqlQuestions(database);
    const model = archive && (await database.run((sql) => archive.read(sql, id)));
    if (!model) throw new Error('The database holds no question to model others on.');
    const isSqlite = database.address.kind === 'sqlite';
    if (isSqlite) await database.run((sql) => raw`pragma cache_size = -500000`.execute(sql));

    const start = Date.now() - YEARS * YEAR_MS - 3_600_000;
    const ids: string[] = [];
    while (ids.length < count) {
      const batch = Array.from({ length: Math.min(BATCH, count - ids.length) }, (_, offset) => {
        const index = ids.length + offset;
        return variantOf(model, index, start + Math.floor((YEARS * YEAR_MS * index) / count));
      });
      await database.transaction((sql) => archive.put(sql, batch));
      ids.push(...batch.map(({ record }) => record.id));
      if (ids.length % 100_000 === 0) console.error(`${ids.length} of ${count} written`);
    }
    // What Postgres would have done by itself over those years.
    if (!isSqlite) await database.run((sql) => raw`vacuum analyze`.execute(sql));
    const dateOf = (years: number): string => new Date(start + years * YEAR_MS).toISOString();
    return { ids, orderOf, year: { since: dateOf(1), until: dateOf(2) } };
  });
}

function variantOf(model: StoredQuestion, index: number, createdAt: number): StoredQuestion {
  const { asked, progress } = model.record;
  const order = orderOf(index);
  const ending = { at: createdAt + 1000 * (1 + (index % 600)), by: `person-${index % PEOPLE}` };
  return {
    ...model,
    record: {
      id: newQuestionId(createdAt),
      asked: {
        ...asked,
        createdAt,
        jobId: `order-${order}`,
        request: { ...asked.request, prompt: `Refund order ${order}?` },
        metadata: { order },
        idempotency: digest(order),
      },
      progress: { ...progress, settlement: progress.settlement && { ...progress.settlement, ...ending } },
      resumed: null,
    },
  };
}
