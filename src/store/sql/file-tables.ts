import type { ColumnDefinitionBuilder, Kysely } from 'kysely';
import type { DatabaseAddress } from './address.js';

export async function createFileTables(
  { schema }: Kysely<unknown>,
  kind: DatabaseAddress['kind'],
): Promise<void> {
  const given = (column: ColumnDefinitionBuilder): ColumnDefinitionBuilder => column.notNull();
  const ofFile = (column: ColumnDefinitionBuilder): ColumnDefinitionBuilder =>
    column.notNull().references('files.id').onDelete('cascade');
  await schema
    .createTable('files')
    .addColumn('id', 'text', (column) => column.primaryKey())
    .addColumn('owner', 'text', given)
    .addColumn('name', 'text', given)
    .addColumn('type', 'text', given)
    .addColumn('size', 'integer', given)
    .addColumn('sha256', 'text', given)
    .addColumn('due', 'bigint')
    .execute();
  await schema.createIndex('files_due').on('files').column('due').execute();
  await schema
    .createTable('file_parts')
    .addColumn('file', 'text', ofFile)
    .addColumn('position', 'integer', given)
    .addColumn('bytes', kind === 'postgres' ? 'bytea' : 'blob', given)
    .addPrimaryKeyConstraint('file_parts_key', ['file', 'position'])
    .execute();
  await schema
    .createTable('file_uses')
    .addColumn('file', 'text', ofFile)
    .addColumn('question', 'text', given)
    .addColumn('owner', 'text', given)
    .addPrimaryKeyConstraint('file_uses_key', ['file', 'question'])
    .execute();
  await schema.createIndex('file_uses_question').on('file_uses').column('question').execute();
}
