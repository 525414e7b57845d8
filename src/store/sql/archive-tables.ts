import { type ColumnDefinitionBuilder, type Kysely, sql } from 'kysely';
import type { DatabaseAddress } from './address.js';
import { createTextIndex } from './text-index.js';

/** What has left Redis. JSON is kept as text, exactly as it was written. */
export interface ArchiveTables {
  /** What lists and charts go through, kept apart from the records so that many fit in a page. */
  questions: {
    /** Only in SQLite: its place in the text index. */
    seq?: bigint;
    id: string;
    status: string;
    settled_at: number;
    owner: string;
    idempotency: string | null;
    summary: string;
    words: string;
  };
  question_records: {
    id: string;
    revision: number;
    asides: number;
    asked: string;
    progress: string;
    resume: string | null;
    /** Its rows in `question_terms`, so that they can be removed with no index by id. */
    terms: string;
    /** JSON Lines. */
    history: string;
    texts: string | null;
    checkpoint: string | null;
  };
  /** A row for each status, scope and mark of a question. */
  question_terms: { term: string; id: string };
  /** For each UTC day on which questions settled: how many did, and an id that none of them sorts before. */
  question_days: { day: number; status: string; count: number; first_id: string };
  /** `job` is the job's id in hexadecimal, which can hold any text and sorts as Redis does. */
  jobs: { job: string; owner: string; used_at: number; explicit: string | null; inferred: string | null };
  activity: { job: string; position: string; owner: string; call: string; bytes: number; entry: string };
  audit: { id: string; entry: string };
}

export async function createArchiveTables(db: Kysely<unknown>, kind: DatabaseAddress['kind']): Promise<void> {
  const { schema } = db;
  const isSqlite = kind === 'sqlite';
  // Keys sort by their bytes, as in Redis, whatever the database's language.
  const key = isSqlite ? 'text' : sql`text collate "C"`;
  const required = (column: ColumnDefinitionBuilder): ColumnDefinitionBuilder => column.notNull();
  const unique = (column: ColumnDefinitionBuilder): ColumnDefinitionBuilder => column.notNull().unique();

  await schema
    .createTable('questions')
    .$call((table) => (isSqlite ? table.addColumn('seq', 'integer', (column) => column.primaryKey()) : table))
    .addColumn('id', key, (column) => (isSqlite ? unique(column) : column.primaryKey()))
    .addColumn('status', 'text', required)
    .addColumn('settled_at', 'bigint', required)
    .addColumn('owner', 'text', required)
    .addColumn('idempotency', key)
    .addColumn('summary', 'text', required)
    .addColumn('words', 'text', required)
    .execute();
  await schema.createIndex('questions_by_key').on('questions').column('idempotency').execute();
  await createTextIndex(db, kind);
  await schema
    .createTable('question_records')
    .addColumn('id', key, (column) => column.primaryKey())
    .addColumn('revision', 'integer', required)
    .addColumn('asides', 'integer', required)
    .addColumn('asked', 'text', required)
    .addColumn('progress', 'text', required)
    .addColumn('resume', 'text')
    .addColumn('terms', 'text', required)
    .addColumn('history', 'text', required)
    .addColumn('texts', 'text')
    .addColumn('checkpoint', 'text')
    .execute();
  await schema
    .createTable('question_terms')
    .addColumn('term', key, required)
    .addColumn('id', key, required)
    .addPrimaryKeyConstraint('question_terms_key', ['term', 'id'])
    .$call((table) => (isSqlite ? table.modifyEnd(sql`without rowid`) : table))
    .execute();
  await schema
    .createTable('question_days')
    .addColumn('day', 'integer', required)
    .addColumn('status', 'text', required)
    .addColumn('count', 'integer', required)
    .addColumn('first_id', key, required)
    .addPrimaryKeyConstraint('question_days_key', ['day', 'status'])
    .execute();
  await schema
    .createTable('jobs')
    .addColumn('job', key, required)
    .addColumn('owner', 'text', required)
    .addColumn('used_at', 'bigint', required)
    .addColumn('explicit', 'text')
    .addColumn('inferred', 'text')
    .addPrimaryKeyConstraint('jobs_key', ['job', 'owner'])
    .execute();
  await schema.createIndex('jobs_by_owner').on('jobs').columns(['owner', 'job']).execute();
  await schema
    .createTable('activity')
    .addColumn('job', key, required)
    .addColumn('position', key, required)
    .addColumn('owner', 'text', required)
    .addColumn('call', 'text', required)
    .addColumn('bytes', 'integer', required)
    .addColumn('entry', 'text', required)
    .addPrimaryKeyConstraint('activity_key', ['job', 'position'])
    .execute();
  await schema
    .createTable('audit')
    .addColumn('id', key, (column) => column.primaryKey())
    .addColumn('entry', 'text', required)
    .execute();
}
