import { z } from 'zod';
import { type Account, accountSchema, type Group, groupSchema, keySchema } from '../../protocol/directory.js';
import { type Policy, policySchema } from '../../protocol/policies.js';
import { type Workflow, workflowSchema } from '../../protocol/workflows.js';
import { Archive } from '../archive/index.js';
import type { DueQuestions, QuestionStore } from '../question-store.js';
import type { SqlDatabase } from '../sql/database.js';
import { type StoredStanding, storedStandingSchema } from '../standing.js';
import type { Task } from '../task.js';
import { Addresses } from './addresses.js';
import { AuditLog } from './audit.js';
import { Backlog } from './backlog.js';
import type { Database } from './database.js';
import { EventLog } from './events.js';
import { forgetState } from './forget-state.js';
import { readMeta } from './format.js';
import { Jobs } from './jobs.js';
import { People } from './people.js';
import { RedisQuestions } from './questions.js';
import { ResumeLog } from './resumes.js';
import { State } from './state.js';
import { Table } from './table.js';
import { WebhookTable } from './webhooks.js';

const PUBLIC_KEY = 'public-key:';

const storedKeySchema = keySchema.extend({ hash: z.string() });
export type StoredKey = z.infer<typeof storedKeySchema>;

/** An erasure that has not finished. */
const erasureSchema = z.object({
  name: z.string(),
  addresses: z.array(z.string()),
  by: z.string(),
  pseudonym: z.string(),
});
export type Erasure = z.infer<typeof erasureSchema>;

/** All that askwire keeps, apart from files and BullMQ's queues. */
export class Store {
  /** Absent where there is no database, and everything stays in Redis. */
  readonly archive: Archive | undefined;
  readonly questions: QuestionStore;
  readonly timers: DueQuestions;
  readonly backlog: Backlog;
  readonly events: EventLog;
  readonly resumes: ResumeLog;
  readonly jobs: Jobs;
  readonly people: People;
  /** Each person's account at the identity provider. */
  readonly subjects: Table<Account & { name: string }>;
  readonly addresses: Addresses;
  readonly groups: Table<Group>;
  readonly webhooks: WebhookTable;
  readonly policies: Table<Policy>;
  readonly standing: Table<StoredStanding>;
  readonly workflows: Table<Workflow>;
  readonly keys: Table<StoredKey>;
  readonly audit: AuditLog;
  readonly erasures: Table<Erasure>;

  constructor(
    private readonly db: Database,
    now: () => number,
    database?: SqlDatabase,
  ) {
    const questions = new RedisQuestions(db, now);
    this.archive = database && new Archive(db, questions, database, now);
    this.questions = this.archive?.questions ?? questions;
    this.timers = questions;
    this.backlog = new Backlog(db);
    this.events = new EventLog(db);
    this.resumes = new ResumeLog(db);
    this.jobs = this.archive?.jobs ?? new Jobs(db);
    this.people = new People(db);
    this.subjects = new Table(db, 'subjects', accountSchema.extend({ name: z.string() }));
    this.addresses = new Addresses(db);
    this.groups = new Table(db, 'groups', groupSchema);
    this.webhooks = new WebhookTable(db);
    this.policies = new Table(db, 'policies', policySchema);
    this.standing = new Table(db, 'standing', storedStandingSchema);
    this.workflows = new Table(db, 'workflows', workflowSchema);
    this.keys = new Table(db, 'keys', storedKeySchema);
    this.audit = this.archive?.audit ?? new AuditLog(db);
    this.erasures = new Table(db, 'erasures', erasureSchema);
  }

  /** Stores those of these keys that are new, and returns all that have ever been stored. */
  async keepPublicKeys(keys: Map<string, string>): Promise<Map<string, string>> {
    const meta = await readMeta(this.db);
    for (const [id, key] of keys)
      if (meta[PUBLIC_KEY + id] !== key)
        await this.db.write((redis) => redis.hset(this.db.keys.meta(), PUBLIC_KEY + id, key));
    const stored = Object.entries(meta).filter(([field]) => field.startsWith(PUBLIC_KEY));
    return new Map([
      ...stored.map(([field, key]) => [field.slice(PUBLIC_KEY.length), key] as const),
      ...keys,
    ]);
  }

  state(area: string): State {
    return new State(this.db, area);
  }

  forgetState(area: string, scrub: (text: string) => string): Promise<void> {
    return forgetState(this.db, area, scrub);
  }

  /** Throws unless the node that holds this namespace answers. */
  async ping(): Promise<void> {
    await this.db.run((redis) => redis.exists(this.db.keys.meta()));
  }

  /** The fields of Redis's INFO, from the node that holds this namespace. Empty where its host refuses INFO. */
  async info(): Promise<Map<string, string>> {
    const replies = await this.db.run((redis) => redis.pipeline().exists(this.db.keys.meta()).info().exec());
    const lines = String(replies?.[1]?.[1] ?? '').matchAll(/^(\w+):(.*?)\r?$/gm);
    return new Map([...lines].map(([, name = '', value = '']) => [name, value]));
  }

  /** Redis's clock, or null where its host does not allow TIME. */
  async time(): Promise<number | null> {
    const replies = await this.db.run((redis) => redis.pipeline().exists(this.db.keys.meta()).time().exec());
    const time = z.tuple([z.coerce.number(), z.coerce.number()]).safeParse(replies?.[1]?.[1]).data;
    return time ? time[0] * 1000 + time[1] / 1000 : null;
  }

  /** One of Redis's own settings, or null where its host does not allow CONFIG. */
  async setting(name: string): Promise<string | null> {
    const replies = await this.db.run((redis) =>
      redis.pipeline().exists(this.db.keys.meta()).config('GET', name).exec(),
    );
    return z.array(z.string()).safeParse(replies?.[1]?.[1]).data?.[1] ?? null;
  }

  /** For a task that follows from no question's change. */
  async addTask(task: Task): Promise<void> {
    await this.db.write((redis) => redis.xadd(this.db.keys.outbox(), '*', 'task', JSON.stringify(task)));
  }

  outboxLength(): Promise<number> {
    return this.db.run((redis) => redis.xlen(this.db.keys.outbox()));
  }

  /** When the oldest task in the outbox was written, by Redis's clock: a stream id starts with that time. */
  async oldestOutboxAt(): Promise<number | null> {
    const [oldest] = await this.db.run((redis) => redis.xrange(this.db.keys.outbox(), '-', '+', 'COUNT', 1));
    return oldest ? Number.parseInt(oldest[0], 10) : null;
  }
}
