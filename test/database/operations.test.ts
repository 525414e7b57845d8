import { execFileSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { cpSync, existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { loadFixture } from '../compatibility/fixture.js';
import { filesOf, PDF } from '../files/support.js';
import { httpClient } from '../support/broker.js';
import { ROOT, runCli } from '../support/cli.js';
import { DATABASES, useDatabases } from '../support/database.js';
import { send } from '../support/redis-topologies.js';
import { answered, archived, confirm, DAY, keysOf, LATER, restartWith, serve, walk } from './support.js';

const databases = useDatabases();
const cli = (broker, args, env = {}) => runCli(broker, args, { env: { ...broker.env, ...env } });
const another = (broker, url) => serve(url, { env: { ASKWIRE_NAMESPACE: broker.env.ASKWIRE_NAMESPACE } });

test('with the embedded Redis, history is in a private SQLite file in the data folder', async () => {
  const broker = await serve('', {
    env: { PATH: process.env.PATH, REDIS_URL: '', ASKWIRE_NAMESPACE: 'askwire' },
  });
  const id = await answered(broker);
  await expect
    .poll(async () => (await broker.admin.get('/metrics')).body)
    .toContain('askwire_stored_questions 0');
  await broker.restart();
  expect((await broker.get(id)).status).toBe('answered');
  expect(statSync(join(broker.dataDir, 'askwire.sqlite')).mode & 0o777).toBe(0o600);
  expect((await cli(broker, ['doctor'])).stdout).toMatch(/database.*askwire.sqlite works/);
});

test("what is erased leaves SQLite's files, and a stopped server leaves all in one", async () => {
  const url = await databases.url('sqlite');
  const broker = await serve(url);
  // In another process, since closing a file drops this one's locks on it.
  const holding = (word) =>
    ['', '-wal'].filter(
      (end) => existsSync(url.slice(7) + end) && execFileSync('cat', [url.slice(7) + end]).includes(word),
    );
  const id = await answered(broker, { ...confirm, prompt: 'xylophone' });
  await archived(broker, id);
  expect(holding('xylophone')).not.toEqual([]);
  await broker.admin.delete(`/api/questions/${id}`);
  await expect.poll(() => holding('xyl')).toEqual([]);

  await restartWith(broker, LATER);
  await filesOf(broker).put('marimba.pdf', PDF);
  await broker.restart(() => expect(holding('marimba')).toEqual(['']));
});

test("a server refuses to start with another database than the namespace's, a copy of it, or none", async () => {
  const url = await databases.url('sqlite');
  const broker = await serve(url);
  const id = await answered(broker);
  await archived(broker, id);
  await expect(another(broker, await databases.url('sqlite'))).rejects.toThrow(
    /is another database.*Postgres/,
  );
  await expect(another(broker, '')).rejects.toThrow('ASKWIRE_DATABASE_URL is not set');
  const copy = await databases.url('sqlite');
  await broker.restart(() => {
    for (const end of ['', '-wal'])
      if (existsSync(url.slice(7) + end)) cpSync(url.slice(7) + end, copy.slice(7) + end);
  });
  await expect(another(broker, copy)).rejects.toThrow('is a copy');
  const elsewhere = { ASKWIRE_DATABASE_URL: copy };
  expect(await cli(broker, ['doctor'], elsewhere)).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('is a copy'),
  });
  expect(await cli(broker, ['backup', 'part.jsonl'], { ASKWIRE_DATABASE_URL: '' })).toMatchObject({
    code: 1,
  });

  await broker.restart(async () => {
    expect(await cli(broker, ['adopt-database'], elsewhere)).toMatchObject({ code: 0 });
    Object.assign(broker.env, elsewhere);
  });
  expect((await broker.get(id)).status).toBe('answered');
});

describe.each(DATABASES)('with %s', (kind) => {
  test('a backup holds both stores, and restores into either database, or beside the one that it came from', async () => {
    const broker = await serve(await databases.url(kind));
    const keyed = ({ agent }) =>
      agent.post(
        '/api/questions',
        { jobId: 'k', request: confirm, checkpoint: ['x'.repeat(9000)] },
        { 'idempotency-key': 'once' },
      );
    const { id: old } = (await keyed(broker)).body;
    await broker.admin.post(`/api/questions/${old}/answer`, { value: true });
    await broker.admin.put('/api/people/ann', { addresses: [] });
    await broker.agent.put('/api/jobs/j', { mode: 'autonomous' });
    await broker.agent.post('/api/jobs/j/activity', { type: 'text', text: 'Hello' });
    const { id: open } = await broker.ask(confirm);
    broker.skip(DAY);
    await archived(broker, old);
    await expect
      .poll(async () => [...(await keysOf(broker, 'job*')), ...(await keysOf(broker, 'audit'))])
      .toEqual([]);
    const read = ({ admin }) =>
      Promise.all(
        ['questions', 'jobs', 'jobs/j/activity', 'audit'].map((path) => walk(admin, `/api/${path}`)),
      );
    const before = await read(broker);
    const file = join(broker.dataDir, 'backup.jsonl');
    expect((await cli(broker, ['backup', file])).stdout).toContain('2 questions');

    for (const target of DATABASES) {
      const env = {
        ASKWIRE_NAMESPACE: `restored-${randomUUID().slice(0, 8)}`,
        ASKWIRE_DATABASE_URL: await databases.url(target),
      };
      expect((await cli(broker, ['restore', file], { ...env, ASKWIRE_DATABASE_URL: '' })).stderr).toContain(
        'Set ASKWIRE_DATABASE_URL',
      );
      expect(await cli(broker, ['restore', file], env)).toMatchObject({ code: 0 });
      expect(await keysOf({ env: { ...broker.env, ...env } }, 'q:*')).toEqual([`q:${open}`]);
      const restored = await serve('', { env });
      expect(await read(restored)).toEqual(before);
      expect((await keyed(restored)).body.id).toBe(old);
    }

    // Redis is lost, and the database has an answer that the backup lacks.
    await broker.admin.post(`/api/questions/${open}/answer`, { value: false });
    await archived(broker, open);
    await broker.restart(async () => {
      const keys = (await keysOf(broker)).map((key) => `{${broker.env.ASKWIRE_NAMESPACE}}:${key}`);
      await send(broker.env.REDIS_URL, 'del', ...keys);
      expect(await cli(broker, ['restore', file])).toMatchObject({ code: 0 });
    });
    expect((await broker.get(open)).answer.value).toBe(false);
    expect((await keyed(broker)).body.id).toBe(old);
    expect((await broker.agent.get('/api/jobs/j')).body.mode).toBe('autonomous');
  });

  test('two servers that move questions bring none back which is erased beside a late reply', async () => {
    const url = await databases.url(kind);
    const env = { ASKWIRE_ARCHIVE_AFTER: '0' };
    const one = await serve(url, { env });
    // Two connections to SQLite in one process would block each other.
    const other =
      kind === 'sqlite'
        ? one
        : await serve(url, { env: { ...env, ASKWIRE_NAMESPACE: one.env.ASKWIRE_NAMESPACE } });
    const late = (id) => other.admin.post(`/api/questions/${id}/answer`, { value: false });
    const kept = await Promise.all(
      Array.from({ length: 40 }, async (_, index) => {
        const id = await answered(one);
        await new Promise((resolve) => setTimeout(resolve, index * 10));
        const isErased = index % 2 === 0;
        await Promise.all([late(id), isErased && one.admin.delete(`/api/questions/${id}`), late(id)]);
        return isErased ? [] : id;
      }),
    );
    await expect.poll(() => keysOf(one, '[qh]:*')).toEqual([]);
    const left = await walk(one.admin, '/api/questions?order=oldest&search=go');
    expect(left).toMatchObject(
      kept
        .flat()
        .sort()
        .map((id) => ({ id, answer: { value: true } })),
    );
    expect((await one.admin.get('/api/stats')).body.counts.answered).toBe(20);
  });

  test('format 1 data upgrades by starting, and a format 1 backup restores', async () => {
    const { held, namespace } = await loadFixture('format-1');
    const env = { ASKWIRE_NAMESPACE: namespace, ASKWIRE_SECRET: held.secret };
    const broker = await serve('', { env, startsAt: Date.parse(held.at) });
    const agent = httpClient(() => broker.url, held.key);
    const resumes = broker.resumes('agents');
    const ids = (await walk(broker.admin, '/api/questions')).map(({ id }) => id);
    for (const id of ids) await agent.post(`/api/questions/${id}/cancel`);
    await expect.poll(() => resumes.map(({ id }) => id)).toContain(held.ids.settled);
    const paths = Object.keys(held.reads);
    const read = async () => ({
      questions: await Promise.all(ids.map(async (id) => (await agent.get(`/api/questions/${id}`)).body)),
      rest: await Promise.all(paths.map(async (path) => (await broker.admin.get(path)).body)),
    });
    const before = await read();
    broker.skip(DAY);
    await restartWith(broker, { ASKWIRE_DATABASE_URL: await databases.url(kind) });
    await archived(broker, ...ids);
    await expect.poll(() => keysOf(broker, 'activity:*')).toEqual([]);
    expect(await read()).toEqual(before);
    expect(before.questions.find(({ id }) => id === held.ids.settled).answer.value).toBe('typed-secret');
    expect(await agent.post('/api/questions', held.retry, { 'idempotency-key': 'first' })).toMatchObject({
      status: 200,
      body: { id: held.ids.timed },
    });

    const target = {
      ...env,
      ASKWIRE_NAMESPACE: `${namespace}-restored`,
      ASKWIRE_DATABASE_URL: await databases.url(kind),
    };
    const { stdout } = await cli(
      broker,
      ['restore', join(ROOT, 'test/fixtures/format-1-backup.jsonl'), '--json'],
      target,
    );
    expect(JSON.parse(stdout)).toMatchObject({ questions: 6, pending: 5 });
    const restored = await serve('', { env: target, startsAt: Date.parse(held.at) + DAY });
    restored.resumes('agents');
    await archived(restored, held.ids.settled);
    expect(await walk(restored.admin, '/api/questions')).toHaveLength(6);
    expect(
      (await httpClient(() => restored.url, held.key).get(`/api/questions/${held.ids.settled}`)).body.answer
        .value,
    ).toBe('typed-secret');
  });
});
