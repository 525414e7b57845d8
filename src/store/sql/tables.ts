/**
 * Every table's rows. Neither a boolean nor a Date may be a column: libsql ends the process when it is given one.
 * Times are milliseconds in a `bigint`. SQLite gives bytes back as an ArrayBuffer, and Postgres as a Buffer.
 */
export interface Tables {
  /** Facts about the database itself. */
  meta: { name: string; value: string };
}
