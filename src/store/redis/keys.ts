import type { Status } from '../../model/question.js';
import { digest } from '../names.js';
import type { Scope } from '../question-store.js';

export type TableName =
  'people' | 'subjects' | 'groups' | 'webhooks' | 'workflows' | 'policies' | 'standing' | 'keys' | 'erasures';

/**
 * How a backup holds a family of keys. What is `rebuilt` follows from the questions and is made again from them,
 * so a backup of a busy server is still consistent. What is `dropped` means nothing after a restore.
 */
type Backup = 'header' | 'question' | 'copied' | 'rebuilt' | 'dropped';

/** Every key starts with one of these, so none can be added without saying how it is backed up. */
// biome-ignore format: a row to each way
const FAMILIES = {
  meta: 'header',
  q: 'question', h: 'question',
  people: 'copied', groups: 'copied', webhooks: 'copied', workflows: 'copied', policies: 'copied', keys: 'copied',
  subjects: 'copied', 'event-webhooks': 'copied', 'address-owners': 'copied', 'opt-outs': 'copied', 'resume-queues': 'copied',
  seen: 'copied', turns: 'copied', job: 'copied', jobs: 'copied', activity: 'copied', calls: 'copied', state: 'copied',
  standing: 'copied', audit: 'copied', erasures: 'copied',
  index: 'rebuilt', open: 'rebuilt', idempotency: 'rebuilt', timers: 'rebuilt', 'failed-resumes': 'rebuilt',
  archived: 'rebuilt', 'in-both': 'rebuilt',
  outbox: 'rebuilt', 'send-line': 'rebuilt', backlog: 'rebuilt', work: 'rebuilt', resume: 'rebuilt',
  events: 'dropped', 'event-count': 'dropped', lease: 'dropped', held: 'dropped', postponed: 'dropped',
} satisfies Record<string, Backup>;

/** `key` lacks the namespace. */
export function backupOf(key: string): Backup | undefined {
  const families: Record<string, Backup> = FAMILIES;
  return families[key.split(':', 1)[0] ?? ''];
}

/** Every Redis key. The braces put them all in one Cluster slot, so scripts can touch any of them. */
export class Keys {
  readonly prefix: string;

  constructor(namespace: string) {
    this.prefix = `{${namespace}}:`;
  }

  /** Hash: `format`, a `secret:FINGERPRINT` field for each secret that has written here, `public-key:ID` fields, which database is its, and what restores note. */
  meta = (): string => this.key('meta');
  /** Hash: `asked`, `progress`, `recent`, `asides`, `revision` and `resume`, and `texts` and `checkpoint` where those are large. */
  question = (id: string): string => this.key('q', id);
  /** List of JSON entries. */
  history = (id: string): string => this.key('h', id);
  /** Sorted set of question ids, all scored 0: ids sort by age. */
  index = (scope: Scope, status: Status): string =>
    this.key('index', status, 'name' in scope ? `${scope.by}:${digest(scope.name)}` : scope.by);
  /** Sorted set of `REQUEST:QUESTION`, one for each pending question of a job. */
  open = (owner: string, jobId: string): string => this.key('open', digest(owner, jobId));
  /** Hash from an idempotency key's digest to a question id. */
  idempotency = (owner: string): string => this.key('idempotency', digest(owner));
  /** A bitmap of the idempotency keys and jobs that have moved to the database. archived.lua reads it. */
  archived = (): string => this.key('archived');
  /** Set of the ids of the questions in Redis of which the database may have a copy. */
  inBoth = (): string => this.key('in-both');
  /** Set, with an expiry, once a provider's message has had its effect. */
  seen = (messageId: string): string => this.key('seen', digest(messageId));
  /** Sorted set of question ids, scored by when each next needs attention. */
  timers = (): string => this.key('timers');
  /** Sorted set of the questions whose timer has failed and been put back, scored by when it was due. */
  postponed = (): string => this.key('postponed');
  /** Stream of tasks on their way to the backlog or an agent's queue. */
  outbox = (): string => this.key('outbox');
  /** List of the ids of one job's send tasks for one address. */
  sendLine = (line: string): string => this.key('send-line', line);
  /** What the keys of the tasks that wait for a worker start with. backlog.lua names them. */
  backlog = (): string => this.key('backlog');
  /** Stream of recent events, with ids counted by `eventCount`. */
  events = (): string => this.key('events');
  eventCount = (): string => this.key('event-count');
  /** Sorted set of the ids of questions whose URL resume has failed for good. */
  failedResumes = (): string => this.key('failed-resumes');
  /** Set of the queue names that outcomes have gone to. */
  resumeQueues = (): string => this.key('resume-queues');
  /** Hash of JSON records by name. */
  table = (name: TableName): string => this.key(name);
  /** Sorted set of `ID JSON`, all scored 0: ids sort by age. */
  audit = (): string => this.key('audit');
  /** Set of the names of the webhooks for events. */
  eventWebhooks = (): string => this.key('event-webhooks');
  /** Hash from an address to the person who has it. */
  addressOwners = (): string => this.key('address-owners');
  optOuts = (): string => this.key('opt-outs');
  /** Sorted set of the copies sent to an address in the last hour. */
  turns = (address: string): string => this.key('turns', digest(address));
  /** Sorted set of the copies that wait for one of those turns. */
  held = (...queue: string[]): string => this.key('held', digest(...queue));
  /** Hash of each owner's mode for a job, when they last used it, and how much activity they have added. */
  job = (jobId: string): string => this.key('job', digest(jobId));
  /** Sorted set of the ids of the jobs with a mode or activity, all scored 0: one owner's, or everyone's. */
  jobs = (owner?: string): string => this.key('jobs', owner === undefined ? 'all' : digest(owner));
  /** Stream of a job's activity, and the set of tool calls and results already in it. */
  activity = (jobId: string): string => this.key('activity', digest(jobId));
  calls = (jobId: string): string => this.key('calls', digest(jobId));
  /** Strings kept by a channel or by the web pages. */
  state = (area: string, key: string): string => this.key('state', area, key);
  lease = (area: string, key: string): string => this.key('lease', area, key);
  /** BullMQ prefixes: the broker's own work in format 1, and the queues that agents resume from. */
  workPrefix = (): string => this.key('work');
  resumePrefix = (): string => this.key('resume');

  private key(family: keyof typeof FAMILIES, ...parts: string[]): string {
    return this.prefix + [family, ...parts].join(':');
  }
}
