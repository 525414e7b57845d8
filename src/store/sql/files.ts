import type { FileInfo } from '../../model/file.js';
import type { Sql, SqlDatabase } from './database.js';
import type { Tables } from './tables.js';

/** Postgres sends bytes as hex, in a string on the heap, so a file is kept and read in parts. */
const PART_BYTES = 256 * 1024;

export type Use = Omit<Tables['file_uses'], 'file'>;
export type StoredFile = Tables['files'] & { uses: Use[] };

/** Files, and which questions use them. A file that loses its last use is deleted. */
export class FileStore {
  constructor(private readonly database: SqlDatabase) {}

  /** False if it was there already. It then has the new `due` and uses as well. */
  put({ uses, ...file }: StoredFile, bytes: Buffer): Promise<boolean> {
    return this.database.transaction(async (sql) => {
      const isNew = (await setDue(sql, [file.id], file.due)).length === 0 && (await insert(sql, file, bytes));
      for (const use of uses) await addUses(sql, [file.id], use);
      return isNew;
    });
  }

  /** Those of them that exist. */
  get(ids: string[]): Promise<StoredFile[]> {
    return this.database.run(async (sql) =>
      withUses(sql, await sql.selectFrom('files').selectAll().where('id', 'in', ids).execute()),
    );
  }

  /** In the order of their ids. With `dueBy`, only those that are due then. */
  list(after: string, limit: number, dueBy?: number): Promise<StoredFile[]> {
    return this.database.run(async (sql) => {
      const all = sql.selectFrom('files').selectAll().where('id', '>', after).orderBy('id').limit(limit);
      return withUses(sql, await (dueBy === undefined ? all : all.where('due', '<=', dueBy)).execute());
    });
  }

  /** Ends early if the file is deleted meanwhile. */
  async *parts({ id, size }: Pick<FileInfo, 'id' | 'size'>): AsyncGenerator<Buffer> {
    for (let position = 0; position < size; ) {
      const part = await this.database.run((sql) =>
        sql
          .selectFrom('file_parts')
          .select('bytes')
          .where('file', '=', id)
          .where('position', '=', position)
          .executeTakeFirst(),
      );
      if (!part) return;
      position += part.bytes.byteLength;
      yield Buffer.isBuffer(part.bytes) ? part.bytes : Buffer.from(part.bytes);
    }
  }

  async countUses(question: string): Promise<number> {
    const { count } = await this.database.run((sql) =>
      sql
        .selectFrom('file_uses')
        .select(({ fn }) => fn.countAll<number>().as('count'))
        .where('question', '=', question)
        .executeTakeFirstOrThrow(),
    );
    return count;
  }

  /** Keeps them for a question, at least until `due`. Returns the ids of those that still exist. */
  use(ids: string[], use: Use, due: number): Promise<string[]> {
    return this.database.transaction(async (sql) => {
      const kept = await setDue(sql, ids, due);
      if (kept.length > 0) await addUses(sql, kept, use);
      return kept;
    });
  }

  /** For a question that was not asked after all. Its files stay until they are due. */
  async unuse(question: string): Promise<void> {
    await this.database.run((sql) => sql.deleteFrom('file_uses').where('question', '=', question).execute());
  }

  /** For a question that is erased. */
  release(question: string): Promise<void> {
    return this.database.transaction(async (sql) => {
      const uses = await sql
        .deleteFrom('file_uses')
        .where('question', '=', question)
        .returning('file')
        .execute();
      await deleteUnused(
        sql,
        uses.map(({ file }) => file),
      );
    });
  }

  /** Stores what the sweep found, unless the file has been used again since it was read. */
  review({ id, due }: StoredFile, needless: string[], nextDue: number | null): Promise<void> {
    return this.database.transaction(async (sql) => {
      const { numUpdatedRows } = await sql
        .updateTable('files')
        .set({ due: nextDue })
        .where('id', '=', id)
        .where('due', '=', due)
        .executeTakeFirstOrThrow();
      if (numUpdatedRows === 0n) return;
      for (const question of needless)
        await sql.deleteFrom('file_uses').where('file', '=', id).where('question', '=', question).execute();
      await deleteUnused(sql, [id]);
    });
  }
}

async function insert(sql: Sql, file: Tables['files'], bytes: Buffer): Promise<boolean> {
  const row = await sql
    .insertInto('files')
    .values(file)
    .onConflict((on) => on.doNothing())
    .returning('id')
    .execute();
  if (row.length === 0) return false;
  for (let position = 0; position < bytes.length; position += PART_BYTES) {
    const part = { file: file.id, position, bytes: bytes.subarray(position, position + PART_BYTES) };
    await sql.insertInto('file_parts').values(part).execute();
  }
  return true;
}

async function setDue(sql: Sql, ids: string[], due: number | null): Promise<string[]> {
  const rows = await sql.updateTable('files').set({ due }).where('id', 'in', ids).returning('id').execute();
  return rows.map(({ id }) => id);
}

async function addUses(sql: Sql, ids: string[], use: Use): Promise<void> {
  const rows = ids.map((file) => ({ file, ...use }));
  await sql
    .insertInto('file_uses')
    .values(rows)
    .onConflict((on) => on.doNothing())
    .execute();
}

async function withUses(sql: Sql, files: Tables['files'][]): Promise<StoredFile[]> {
  if (files.length === 0) return [];
  const uses = await sql
    .selectFrom('file_uses')
    .selectAll()
    .where(
      'file',
      'in',
      files.map(({ id }) => id),
    )
    .execute();
  return files.map((each) => ({
    ...each,
    uses: uses.flatMap(({ file, ...use }) => (file === each.id ? use : [])),
  }));
}

async function deleteUnused(sql: Sql, ids: string[]): Promise<void> {
  if (ids.length === 0) return;
  // This waits for any use that is being added, so that the deletion sees it.
  await sql
    .updateTable('files')
    .set((row) => ({ due: row.ref('due') }))
    .where('id', 'in', ids)
    .execute();
  await sql
    .deleteFrom('files')
    .where('id', 'in', ids)
    .where('id', 'not in', sql.selectFrom('file_uses').select('file').where('file', 'in', ids))
    .execute();
}
