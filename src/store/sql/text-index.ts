import { randomInt } from 'node:crypto';
import { type Kysely, type RawBuilder, type SqlBool, sql } from 'kysely';
import { timeOfId } from '../order.js';
import type { DatabaseAddress } from './address.js';

// A search finds any part of a word, in any language, so both databases index each run of three characters.

type Kind = DatabaseAddress['kind'];

/** More would narrow a search no further, and each has a list to read. */
const MAX_TRIGRAMS = 16;
const COUNTER_BITS = 21n;
/** A question with more runs of digits than this, as in a table, has one term for them all. */
const MAX_RUNS = 32;
const ANY_RUN = '#';

const SQLITE_INDEX = [
  `create virtual table question_words using fts5(
     words, content=questions, content_rowid=seq, tokenize='trigram case_sensitive 1', detail=none, columnsize=0)`,
  `insert into question_words (question_words, rank) values ('secure-delete', 1)`,
  `create trigger question_added after insert on questions begin
     insert into question_words (rowid, words) values (new.seq, new.words); end`,
  `create trigger question_removed after delete on questions begin
     insert into question_words (question_words, rowid, words) values ('delete', old.seq, old.words); end`,
];

export async function createTextIndex(db: Kysely<unknown>, kind: Kind): Promise<void> {
  if (kind === 'sqlite') {
    for (const statement of SQLITE_INDEX) await sql.raw(statement).execute(db);
    return;
  }
  await sql`create extension if not exists pg_trgm with schema public`.execute(db);
  const { rows } = await sql<{ home: string }>`
    select nspname as home from pg_extension join pg_namespace on pg_namespace.oid = extnamespace
    where extname = 'pg_trgm'`.execute(db);
  await db.schema
    .createIndex('questions_by_words')
    .on('questions')
    .using('gin')
    .expression(sql`words ${sql.id(rows[0]?.home ?? 'public', 'gin_trgm_ops')}`)
    .execute();
}

/** Postgres answers `like` from the text index, even beside a shorter list, so it gets that only where `isIndexed`. */
export function holdsWord(kind: Kind, word: string, isIndexed: boolean): RawBuilder<SqlBool> {
  if (kind === 'sqlite') return sql`instr(q.words, ${word}) > 0`;
  if (!isIndexed) return sql`strpos(q.words, ${word}) > 0`;
  return sql`q.words like ${`%${word.replace(/[\\%_]/g, '\\$&')}%`}`;
}

/** SQLite's query for the rows that may hold all the words. Empty if each is under three characters. */
export function trigramQueryOf(words: string[]): string {
  const trigrams = words.flatMap((word) => {
    const characters = [...word];
    return characters.slice(2).map((_, start) => characters.slice(start, start + 3).join(''));
  });
  const all = [...new Set(trigrams)];
  const step = Math.ceil(all.length / MAX_TRIGRAMS);
  return all
    .flatMap((each, index) => (index % step === 0 ? `"${each.replaceAll('"', '""')}"` : []))
    .join(' ');
}

/** There are only 1,000 runs of three digits, too few to pick one order from a million, so each run of five is a term. */
export function numberTermsOf(text: string): string[] {
  const runs = runsIn(text);
  return runs.length > MAX_RUNS ? [ANY_RUN] : runs;
}

/** A question that holds the word has one of these. Numbers that count upwards differ most in their last digits. */
export function numberTermsFor(word: string): string[] {
  const last = runsIn(word).at(-1);
  return last ? [last, ANY_RUN] : [];
}

function runsIn(text: string): string[] {
  return [...new Set(Array.from(text.matchAll(/(?=(\d{5}))/g), ([, run]) => `#${run}`))];
}

let counter = BigInt(randomInt(2 ** 21));

/**
 * SQLite's index gives its rows by number, so a number is the millisecond of the asking and then a counter.
 * Should one be taken, the move fails, and its next try has another.
 */
export function newSeq(id: string): bigint {
  counter = BigInt.asUintN(Number(COUNTER_BITS), counter + 1n);
  return seqRangeOf(id).first + counter;
}

/** The numbers that questions of the same millisecond can have. */
export function seqRangeOf(id: string): { first: bigint; last: bigint } {
  const time = BigInt(Math.min(timeOfId(id), 2 ** 42 - 1));
  return { first: time << COUNTER_BITS, last: ((time + 1n) << COUNTER_BITS) - 1n };
}
