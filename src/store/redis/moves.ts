import { z } from 'zod';
import { indexesOf, requestSlotOf } from '../placement.js';
import type { StoredQuestion } from '../question-store.js';
import { resumeResultSchema } from '../record.js';
import { fieldsOf, parseAsked, withTexts } from './asked.js';
import type { Database } from './database.js';
import { parseProgress } from './progress.js';
import { loadScript } from './script.js';

const READ = loadScript('read-whole');
const EVICT = loadScript('archived', 'evict');
const REVIVE = loadScript('asked', 'revive');
const IS_ARCHIVED = loadScript('archived', 'is-archived');
const MARK_ARCHIVED = loadScript('archived', 'mark-archived');
const EVEN_IF_FULL = loadScript('even-if-full');

const FIELDS = ['asked', 'progress', 'recent', 'texts', 'checkpoint', 'resume', 'revision', 'asides'];
const readSchema = z.tuple([z.array(z.string().nullable()), z.array(z.string())]);

/** Redis's side of a move to the database, or back. */
export class Moves {
  constructor(private readonly db: Database) {}

  /** False only for an idempotency key or job that the database certainly lacks. */
  async mayBeArchived(name: string): Promise<boolean> {
    return (await this.db.script(IS_ARCHIVED, [this.db.keys.archived()], [name])) === 1;
  }

  async markArchived(names: string[]): Promise<void> {
    await this.db.script(MARK_ARCHIVED, [this.db.keys.archived()], names);
  }

  async noteDatabase(fields: Record<string, string>): Promise<void> {
    await this.db.writeScript(
      EVEN_IF_FULL,
      [this.db.keys.meta()],
      ['HSET', ...Object.entries(fields).flat()],
    );
  }

  /** Before the database has them, so that they are never counted twice. */
  async noteInBoth(ids: string[]): Promise<void> {
    await this.db.script(EVEN_IF_FULL, [this.db.keys.inBoth()], ['SADD', ...ids]);
  }

  async noteErased(id: string): Promise<void> {
    await this.db.run((redis) => redis.srem(this.db.keys.inBoth(), id));
  }

  inBoth(): Promise<string[]> {
    return this.db.run((redis) => redis.smembers(this.db.keys.inBoth()));
  }

  /** In one step, or another server's move could take the history away in between. */
  async read(id: string): Promise<StoredQuestion | null> {
    const { keys } = this.db;
    const [fields, history] = readSchema.parse(
      await this.db.script(READ, [keys.question(id), keys.history(id)], FIELDS),
    );
    const [asked, progress, recent, texts, checkpoint, resume, revision, asides] = fields;
    if (!asked || !progress) return null;
    const record = {
      id,
      asked: withTexts(
        parseAsked(asked, async () => (checkpoint ? Buffer.from(checkpoint) : null)).asked,
        texts,
      ),
      progress: parseProgress(progress, recent),
      resumed: resume ? resumeResultSchema.parse(JSON.parse(resume)) : null,
    };
    return { record, history, revision: Number(revision), asides: Number(asides) };
  }

  async evict({ record, revision, history }: StoredQuestion): Promise<void> {
    const { keys } = this.db;
    const { id, asked } = record;
    const own = [keys.question(id), keys.history(id), keys.idempotency(asked.owner)];
    // Only a question that a loss has reopened is still in these.
    const pending = [keys.open(asked.owner, asked.jobId), keys.timers(), keys.postponed()];
    await this.db.script(
      EVICT,
      [...own, keys.archived(), keys.inBoth(), ...pending, ...indexesOf(keys, record)],
      [id, revision, history.length, asked.idempotency ?? '', `${requestSlotOf(record)}:${id}`],
    );
  }

  /** It keeps its revision, so that no transition which read it long ago can be stored. */
  async revive({ record, revision, asides, history }: StoredQuestion): Promise<void> {
    const { keys } = this.db;
    const { id, asked, progress, resumed } = record;
    await this.db.script(
      REVIVE,
      [keys.question(id), keys.history(id), keys.inBoth(), ...indexesOf(keys, record)],
      [
        id,
        ...(await fieldsOf(asked)),
        JSON.stringify(progress),
        revision,
        asides,
        resumed ? JSON.stringify(resumed) : '',
        ...history,
      ],
    );
  }
}
