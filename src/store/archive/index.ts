import type { Database } from '../redis/database.js';
import { Jobs } from '../redis/jobs.js';
import { Moves } from '../redis/moves.js';
import type { RedisQuestions } from '../redis/questions.js';
import type { SqlDatabase } from '../sql/database.js';
import { ArchivedAudit } from './audit.js';
import { ArchivedJobs } from './jobs.js';
import { Pairing } from './pairing.js';
import { ArchivedQuestions } from './questions.js';

/** What spans Redis and the database. */
export class Archive {
  readonly pairing: Pairing;
  readonly questions: ArchivedQuestions;
  readonly jobs: ArchivedJobs;
  readonly audit: ArchivedAudit;
  /** Only what is in Redis, in which to look for what should move. */
  readonly fresh: { questions: RedisQuestions; jobs: Jobs };

  constructor(db: Database, questions: RedisQuestions, database: SqlDatabase, now: () => number) {
    this.pairing = new Pairing(db, database);
    this.questions = new ArchivedQuestions(questions, new Moves(db), database, now);
    this.jobs = new ArchivedJobs(db, database);
    this.audit = new ArchivedAudit(db, database);
    this.fresh = { questions, jobs: new Jobs(db) };
  }

  /** Does nothing unless Redis has lost data since the last call. */
  catchUp(): Promise<void> {
    return this.pairing.catchUp(() => this.questions.dropReopened());
  }
}
