import { z } from 'zod';
import { everyRow, type SqlDatabase } from '../sql/database.js';

const text = z.string();

/** The archive's jobs, activity and audit log as a backup holds them. Its questions are saved as any others are. */
export const savedRowsSchema = z.discriminatedUnion('table', [
  z.object({
    table: z.literal('jobs'),
    rows: z.array(
      z.object({
        job: text,
        owner: text,
        used_at: z.number(),
        explicit: text.nullable(),
        inferred: text.nullable(),
      }),
    ),
  }),
  z.object({
    table: z.literal('activity'),
    rows: z.array(
      z.object({ job: text, position: text, owner: text, call: text, bytes: z.number(), entry: text }),
    ),
  }),
  z.object({ table: z.literal('audit'), rows: z.array(z.object({ id: text, entry: text })) }),
]);
export type SavedRows = z.infer<typeof savedRowsSchema>;

/** An entry of activity can be a megabyte. */
const ACTIVITY_AT_ONCE = 20;

export async function* saveRows(database: SqlDatabase): AsyncGenerator<SavedRows> {
  for await (const rows of everyRow(database, 'jobs', ['job', 'owner'], ['used_at', 'explicit', 'inferred']))
    yield { table: 'jobs', rows };
  for await (const rows of everyRow(
    database,
    'activity',
    ['job', 'position'],
    ['owner', 'call', 'bytes', 'entry'],
    ACTIVITY_AT_ONCE,
  ))
    yield { table: 'activity', rows };
  for await (const rows of everyRow(database, 'audit', ['id'], ['entry'])) yield { table: 'audit', rows };
}

/** A row that is there already is the newer, and stays. */
export async function loadRows(database: SqlDatabase, { table, rows }: SavedRows): Promise<void> {
  await database.run((sql) =>
    sql
      .insertInto(table)
      .values(rows)
      .onConflict((conflict) => conflict.doNothing())
      .execute(),
  );
}
