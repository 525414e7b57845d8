import { hash, randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { type FileInfo, fileSchema, MAX_FILE_BYTES } from '../../src/model/file.js';
import type { Defer } from '../support/cleanup.js';
import { figure, megabytes, millisecondsFor, printTable } from '../support/figures.js';
import { findPostgres, startPostgres } from '../support/postgres.js';
import { residentBytes, temporaryFolder } from '../support/processes.js';
import { ADMIN_KEY } from '../support/server.js';
import { startStack } from '../support/stack.js';

const AT_ONCE = 10;
const ROUNDS = 5;
const headers = { authorization: `Bearer ${ADMIN_KEY}` };

async function measure(defer: Defer, name: string, url: string): Promise<string[]> {
  const settings = { ASKWIRE_DATABASE_URL: url, NODE_OPTIONS: '--max-old-space-size=256' };
  const { server } = await startStack(defer, undefined, settings);
  const resident = (): number => residentBytes(server.program.child.pid);
  const before = resident();
  let peak = before;
  const sampling = setInterval(() => {
    peak = Math.max(peak, resident());
  }, 10);
  defer(() => clearInterval(sampling));

  const body = randomBytes(MAX_FILE_BYTES);
  const upload = async (): Promise<FileInfo> =>
    fileSchema.parse(
      await (await fetch(`${server.url}/api/files?name=a.bin`, { method: 'POST', headers, body })).json(),
    );
  const download = async ({ id, sha256 }: FileInfo): Promise<void> => {
    const bytes = await (await fetch(`${server.url}/api/files/${id}`, { headers })).arrayBuffer();
    if (hash('sha256', Buffer.from(bytes)) !== sha256) throw new Error('A file came back changed.');
  };
  let [up, down] = [0, 0];
  for (let round = 0; round < ROUNDS; round++) {
    let files: FileInfo[] = [];
    up += await millisecondsFor(async () => {
      files = await Promise.all(Array.from({ length: AT_ONCE }, upload));
    });
    down += await millisecondsFor(() => Promise.all(files.map(download)));
  }
  return [
    name,
    `${figure(up / ROUNDS)} ms`,
    `${figure(down / ROUNDS)} ms`,
    megabytes(before),
    megabytes(peak),
  ];
}

export async function files(defer: Defer): Promise<void> {
  const rows = [['', 'Ten uploads', 'Ten downloads', 'Resident before', 'Resident at most']];
  rows.push(await measure(defer, 'SQLite', `sqlite:${join(temporaryFolder(), 'files.sqlite')}`));
  if (findPostgres()) {
    const postgres = await startPostgres();
    defer(postgres.stop);
    rows.push(await measure(defer, 'Postgres', postgres.url));
  }
  printTable(rows);
}
