import { cpSync, rmSync } from 'node:fs';
import { describe, expect, onTestFinished, test } from 'vitest';
import { DATABASES, hasPostgres, useDatabases } from '../support/database.js';
import { ownRedis, scratchFolder } from '../support/redis-topologies.js';
import { archived, confirm, DAY, keysOf, serve } from './support.js';

const databases = useDatabases();

/** Two questions are answered and archived after Redis's snapshot, which has the first as pending and lacks the second. */
async function startWorld(url: string) {
  const redis = await ownRedis();
  const broker = await serve(url, { env: { REDIS_URL: redis.url } });
  const { id } = await broker.ask(confirm, { jobId: 'j', timeout: { after: '1h' } });
  const { id: open } = await broker.ask(confirm);
  const snapshot = scratchFolder();
  cpSync(redis.dir, snapshot, { recursive: true });
  const keyed = async () =>
    (
      await broker.agent.post(
        '/api/questions',
        { jobId: 'k', request: confirm },
        { 'idempotency-key': 'once' },
      )
    ).body.id;
  const answer = (each, value, by) => broker.admin.post(`/api/questions/${each}/answer`, { value, by });
  const later = await keyed();
  for (const each of [id, later]) await answer(each, false, 'ann');
  await archived(broker, id, later);
  const rollBack = async () => {
    await redis.kill();
    rmSync(redis.dir, { recursive: true });
    cpSync(snapshot, redis.dir, { recursive: true });
    await redis.restart();
  };
  return { broker, id, open, later, keyed, answer, rollBack };
}

describe.each(DATABASES)('when Redis is rolled back beside %s', (kind) => {
  test.each([
    ['runs on', ({ rollBack }) => rollBack()],
    ['restarts too', ({ broker, rollBack }) => broker.restart(rollBack)],
  ])('an archived answer stands past its timeout, and keeps its key, if the server %s', async (_, lose) => {
    const world = await startWorld(await databases.url(kind));
    const { broker, id, open } = world;
    const history = await broker.history(id);
    broker.skip(DAY);
    await lose(world);
    await archived(broker, id);
    await expect.poll(() => keysOf(broker, 'archived')).toHaveLength(1);
    expect(await broker.get(id)).toMatchObject({ settledBy: 'ann', answer: { value: false } });
    expect((await world.answer(id, true, 'bob')).status).toBe(409);
    expect((await broker.history(id)).filter(({ type }) => type !== 'reply.late')).toEqual(history);
    expect(await world.keyed()).toBe(world.later);
    expect((await broker.admin.get('/api/questions?status=pending')).body.data).toMatchObject([{ id: open }]);
    expect([await keysOf(broker, 'timers'), (await keysOf(broker, 'open:*')).length]).toEqual([[], 1]);
  });
});

describe.skipIf(!hasPostgres)('when Redis is rolled back while the database is down', () => {
  async function loseBoth() {
    const postgres = await databases.postgres();
    onTestFinished(() => postgres.restart());
    const world = await startWorld(postgres.url);
    await postgres.kill();
    await world.broker.restart(world.rollBack);
    expect((await world.broker.get(world.id)).status).toBe('pending');
    return { ...world, postgres };
  }

  test('the archived answer returns with the database', async () => {
    const { broker, id, postgres } = await loseBoth();
    await postgres.restart();
    await archived(broker, id);
    expect((await broker.get(id)).answer.value).toBe(false);
  });

  test('a second answer counts, and the first stays in the history', async () => {
    const { broker, id, postgres, answer } = await loseBoth();
    await answer(id, true, 'bob');
    await postgres.restart();
    await archived(broker, id);
    await answer(id, false, 'cy');
    await archived(broker, id);
    expect((await broker.get(id)).settledBy).toBe('bob');
    expect((await broker.history(id)).filter(({ type }) => /outcome|forgotten/.test(type))).toMatchObject([
      { type: 'outcome', by: 'bob', value: true },
      { type: 'forgotten', entries: [{ type: 'outcome', by: 'ann', value: false }] },
    ]);
  });
});
