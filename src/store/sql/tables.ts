import type { ArchiveTables } from './archive-tables.js';

/**
 * Every table's rows. Neither a boolean nor a Date may be a column: libsql ends the process when it is given one.
 * Times are milliseconds in a `bigint`. SQLite gives bytes back as an ArrayBuffer, and Postgres as a Buffer.
 */
export interface Tables extends ArchiveTables {
  /** Facts about the database itself. */
  meta: { name: string; value: string };
  /** At `due`, the sweep sees whether any question still needs the file. It is null once one keeps it for good. */
  files: {
    id: string;
    owner: string;
    name: string;
    type: string;
    size: number;
    sha256: string;
    due: number | null;
  };
  file_parts: { file: string; position: number; bytes: Buffer | ArrayBuffer };
  /** A question that may need a file, and the name that asked it. */
  file_uses: { file: string; question: string; owner: string };
}
