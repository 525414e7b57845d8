import { mkdirSync, readFileSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import type { Log } from '../channel/index.js';
import type { Database } from '../store/redis/database.js';
import {
  countCode,
  lastEventAt,
  type Marks,
  marksSchema,
  readMarks,
  type StoredMarks,
  writeMarks,
} from '../store/redis/marks.js';

/** The default hourly cap lets an address be given one code a minute. */
const MS_PER_CODE = 60_000;
/** Counted as lost too, for what other servers did and this one had not yet seen. */
const MARGIN_MS = 3_600_000;
const SAVE_AFTER_MS = 1000;

const fileSchema = marksSchema.extend({ folder: z.string() });

interface WatermarkDeps {
  db: Database;
  log: Log;
  now(): number;
  /** Marks the namespace as askwire's again. */
  reclaim(): Promise<void>;
  /** Runs before a loss counts as allowed for, so whoever checks meanwhile waits for it too. */
  onLoss(): Promise<void>;
}

/**
 * How much Redis is known to have held, kept in memory and in the data folder. Redis that comes back with less has
 * forgotten codes that are still out, and answers that were given.
 */
export class Watermark {
  /** When data was last found to be lost, or 0. */
  lostAt = 0;
  private known: Marks | null = null;
  private file: { folder: string; path: string } | undefined;
  private saving: NodeJS.Timeout | undefined;

  constructor(private readonly deps: WatermarkDeps) {}

  /** Takes up what the last run knew. `runId` tells whether Redis has restarted or failed over. */
  async start(folder: string, namespace: string, runId: string | undefined): Promise<void> {
    const { db, log, now } = this.deps;
    this.file = { folder, path: join(folder, `watermark-${encodeURIComponent(namespace)}.json`) };
    this.known = this.load();
    const stored = await readMarks(db);
    if (!this.known && runId && stored.runId && stored.runId !== runId) {
      log.warn(
        {},
        'Redis has restarted, and this server has no note of what it held, so it allows for a loss',
      );
      await this.allowForLoss(stored, now() - ((await lastEventAt(db)) ?? now()));
    }
    await this.check(runId);
    this.save();
  }

  /** Notices a loss. Returns how much time restores and losses have wiped, in all. */
  async check(runId?: string): Promise<number> {
    const { db, log, reclaim } = this.deps;
    const known = this.known && { ...this.known };
    let stored = await readMarks(db);
    // More forgotten time means that a restore, or another server, has allowed for it already.
    const isHandled = !known || stored.forgottenMs > known.forgottenMs;
    const isLess =
      !isHandled &&
      (stored.events < known.events || stored.codes < known.codes || stored.forgottenMs < known.forgottenMs);
    if (isLess) {
      const fix = 'Check how Redis persists and fails over, and restore a backup if you have a newer one.';
      log.error(
        { events: stored.events, eventsBefore: known.events, fix },
        'Redis holds less than it did: questions and answers have been lost',
      );
      await reclaim();
      const forgottenMs = Math.max(stored.forgottenMs, known.forgottenMs);
      stored = await this.allowForLoss(
        { ...stored, forgottenMs },
        Math.max(0, known.codes - stored.codes) * MS_PER_CODE,
      );
    }
    if (runId && runId !== stored.runId) await writeMarks(db, { runId });
    if (isHandled || isLess) this.known = marksSchema.parse(stored);
    this.raise(stored);
    this.lostAt = stored.lostAt;
    return stored.forgottenMs;
  }

  /** Before the code goes out, so that no crash can leave it uncounted. */
  async countCode(): Promise<void> {
    this.raise({ codes: await countCode(this.deps.db) });
    this.save();
  }

  raise({ events = 0, codes = 0 }: Partial<Marks>): void {
    const { known } = this;
    if (!known) return;
    Object.assign(known, { events: Math.max(known.events, events), codes: Math.max(known.codes, codes) });
    this.saving ??= setTimeout(() => this.save(), SAVE_AFTER_MS).unref();
  }

  stop(): void {
    this.save();
    this.file = undefined;
  }

  private async allowForLoss(stored: StoredMarks, lostMs: number): Promise<StoredMarks> {
    await this.deps.onLoss();
    const marks = {
      forgottenMs: stored.forgottenMs + Math.max(0, lostMs) + MARGIN_MS,
      lostAt: this.deps.now(),
    };
    await writeMarks(this.deps.db, marks);
    return { ...stored, ...marks };
  }

  /** Null without a file, and for one in a copy of the folder, which may be as old as the data beside it. */
  private load(): Marks | null {
    try {
      const saved = fileSchema.parse(JSON.parse(readFileSync(this.file?.path ?? '', 'utf8')));
      return saved.folder === identityOf(this.file?.folder ?? '') ? marksSchema.parse(saved) : null;
    } catch {
      return null;
    }
  }

  private save(): void {
    clearTimeout(this.saving);
    this.saving = undefined;
    if (!this.file || !this.known) return;
    const { folder, path } = this.file;
    try {
      mkdirSync(folder, { recursive: true, mode: 0o700 });
      const draft = `${path}.${process.pid}`;
      writeFileSync(draft, JSON.stringify({ ...this.known, folder: identityOf(folder) }));
      renameSync(draft, path);
    } catch {
      // With no folder to write to, the next start allows for a loss if Redis has restarted.
    }
  }
}

function identityOf(folder: string): string {
  const { ino, birthtimeMs } = statSync(folder);
  return `${ino}:${birthtimeMs}`;
}
