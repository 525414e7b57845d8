import pg from 'pg';
import { describe, expect, onTestFinished, test } from 'vitest';
import { startMailStandIn } from '../../src/sandbox/stand-ins/mail/index.js';
import { controlsOf, optionsOf } from '../../src/sandbox/stand-ins/slack/block-kit.js';
import { startSlackStandIn } from '../../src/sandbox/stand-ins/slack/index.js';
import { outcomes, refund, sendDigest } from '../digests/support.js';
import { startDovecot } from '../email/dovecot.js';
import { replyTo } from '../email/support.js';
import { FILE, filesOf, PDF, PNG } from '../files/support.js';
import { freshBroker } from '../inbox/support.js';
import { startDesk } from '../review/support.js';
import { startSms } from '../sms/support.js';
import { hasPostgres, useDatabases } from '../support/database.js';
import { findProgram } from '../support/programs.js';
import { answered, archived, confirm, DAY, keysOf, SOON, serve } from './support.js';

const databases = useDatabases();
const dovecotPath = findProgram('dovecot');

async function upPostgres() {
  const postgres = await databases.postgres();
  onTestFinished(() => postgres.restart());
  return postgres;
}

describe.skipIf(!hasPostgres)('with the database down', () => {
  test('a server starts, asks, takes answers and resumes, and what needs the database gets 503', async () => {
    const postgres = await upPostgres();
    const broker = await serve(postgres.url);
    const { admin, agent } = broker;
    const keyed = (key, more = {}) =>
      agent.post('/api/questions', { jobId: key, request: confirm, ...more }, { 'idempotency-key': key });
    const { id: old } = (await keyed('old')).body;
    await admin.post(`/api/questions/${old}/answer`, { value: true });
    await archived(broker, old);
    await broker.restart(() => postgres.kill());

    const resumes = broker.resumes('agents');
    expect((await agent.put('/api/jobs/new', { mode: 'autonomous' })).status).toBe(200);
    expect((await agent.post('/api/jobs/new/activity', { type: 'text', text: 'Hi' })).status).toBeLessThan(
      300,
    );
    expect((await admin.put('/api/people/ann', { addresses: [] })).status).toBe(200);
    const { id } = (await keyed('new', { resume: { queue: 'agents' } })).body;
    expect((await admin.get('/api/questions?status=pending')).body.data).toMatchObject([{ id }]);
    await admin.post(`/api/questions/${id}/answer`, { value: true });
    await expect.poll(() => resumes).toMatchObject([{ id }]);
    expect((await broker.history(id)).map(({ type }) => type)).toContain('asked');
    expect((await admin.get('/metrics')).body).toContain('askwire_database_up 0');
    expect((await admin.get('/readyz')).status).toBe(200);

    const refused = [await keyed('old'), await admin.delete(`/api/questions/${id}`)];
    for (const path of [`questions/${old}`, 'questions', 'stats', 'audit'])
      refused.push(await admin.get(`/api/${path}`));
    expect(refused.map(({ status }) => status)).toEqual(refused.map(() => 503));
    expect(await keysOf(broker, 'q:*')).toEqual([`q:${id}`]);

    await postgres.restart();
    await archived(broker, id);
    expect((await keyed('old')).body.id).toBe(old);
    expect((await admin.get('/metrics')).body).toContain('askwire_kept_questions 2');
  });

  test('a phone whose last question is archived still gets the next, and can answer it', async () => {
    const postgres = await upPostgres();
    const sms = await startSms({ ASKWIRE_DATABASE_URL: postgres.url, ...SOON });
    onTestFinished(() => sms.stop());
    const phone = sms.phone();
    const first = await phone.ask();
    await sms.answerElsewhere(first);
    await archived(sms.broker, first.id);
    await postgres.kill();
    const second = await phone.ask();
    expect(await phone.say('yes')).toContain(second.code);
    expect(await sms.outcome(second)).toBe('pending');
    expect(await phone.say(`${second.code} yes`)).toContain('Recorded');
  });

  test('ALL answers what is still open of a digest whose first question is archived', async () => {
    const postgres = await upPostgres();
    const { broker, phone, stop, answerElsewhere } = await startSms({
      ASKWIRE_DATABASE_URL: postgres.url,
      ...SOON,
    });
    onTestFinished(stop);
    const ann = phone();
    const [old, ...open] = await sendDigest(broker, ann.address, [1, 2, 3].map(refund));
    await answerElsewhere({ id: old });
    await archived(broker, old);
    await postgres.kill();
    expect(await ann.say('all yes')).toContain('2 questions (Z2, D5)');
    expect(await ann.say('yes')).toContain('Z2, D5 - Recorded: Yes');
    expect(await outcomes(broker, open)).toEqual([true, true]);
  });

  test("a digest's buttons and mail replies answer what is open, even beside a question that is archived", async () => {
    const [postgres, slack, mail] = await Promise.all([
      upPostgres(),
      startSlackStandIn(),
      startMailStandIn(),
    ]);
    onTestFinished(() => Promise.all([slack.close(), mail.close()]));
    const broker = await serve(postgres.url, { env: { ...slack.env, ...mail.env } });
    for (const each of [slack, mail]) each.connect(broker.url, broker.publicUrl);
    const [inSlack, byMail] = [
      await sendDigest(broker, 'slack:U0ANN', [1, 2, 3].map(refund)),
      await sendDigest(broker, 'email:bob@example.com', [1, 2, 3].map(refund)),
    ];
    for (const [id] of [inSlack, byMail])
      await broker.admin.post(`/api/questions/${id}/answer`, { value: false });
    await archived(broker, inSlack[0], byMail[0]);
    await postgres.kill();

    const [ann, [digest]] = [slack.as('U0ANN'), slack.messages];
    const boxes = digest.blocks.flatMap(controlsOf).flatMap(optionsOf);
    await ann.enter(
      digest,
      'ticks:0',
      boxes.slice(0, 2).map(({ text }) => text.text),
    );
    await ann.press(digest, 'Approve those ticked');
    expect(JSON.stringify(slack.ephemerals.at(-1))).toMatch(/Z2 - Recorded: Yes/);
    await mail.reply(mail.messages[0].id, 'K7 Z2 yes\nD5 no');
    await expect.poll(() => mail.messages[1]?.text).toMatch(/K7 - Not recorded.*Z2 - Recorded: Yes/s);

    await postgres.restart();
    expect(await outcomes(broker, [...inSlack, ...byMail])).toEqual([
      false,
      true,
      'pending',
      false,
      true,
      false,
    ]);
  });

  test('a review link shows and answers the questions that have not moved', async () => {
    const postgres = await upPostgres();
    const { broker, chat, ask, linkTo, valuesOf } = await startDesk({
      env: { ASKWIRE_DATABASE_URL: postgres.url, ...SOON },
    });
    onTestFinished(() => broker.stop());
    const [old, open] = [await ask(refund(1)), await ask(refund(2))];
    const [both, onlyOld] = [await linkTo([old, open]), await linkTo([old])];
    await chat.reply(old, 'no');
    await archived(broker, old.question.id);
    const shown = async () => [...new Set((await (await fetch(both)).text()).match(/order \d/g))];
    expect(await shown()).toEqual(['order 2', 'order 1']);
    await postgres.kill();
    expect(await shown()).toEqual(['order 2']);
    expect((await broker.anonymous.get(onlyOld)).status).toBe(503);
    await fetch(both, {
      method: 'POST',
      body: new URLSearchParams({ id: open.question.id, decision: 'approve' }),
    });
    expect(await valuesOf([open])).toEqual([true]);
  });

  test("a person is asked in place of a job's archived mode, or a room's archived standing approval", async () => {
    const postgres = await upPostgres();
    const broker = await freshBroker({ ASKWIRE_DATABASE_URL: postgres.url, ...SOON });
    const inRoom = () => broker.ask(confirm, { to: 'chat:#ops', remember: { scope: 'tests' } });
    const inJob = () =>
      broker.ask(
        { type: 'text', prompt: 'Title?', defaultValue: 'Notes', importance: 'decision' },
        { jobId: 'idle' },
      );
    const { id } = await inRoom();
    await broker.chat.reply(await broker.chat.received(id), 'always', { from: 'ann' });
    await broker.agent.put('/api/jobs/idle', { mode: 'autonomous' });
    await archived(broker, id);
    await expect.poll(() => keysOf(broker, 'job:*')).toEqual([]);
    expect([await inRoom(), await inJob()]).toMatchObject([{ reason: 'standing' }, { reason: 'mode' }]);
    await postgres.kill();
    expect([await inRoom(), await inJob()]).toMatchObject([{ status: 'pending' }, { status: 'pending' }]);
  });

  test("the sweep keeps an archived question's files when it cannot read the question", async () => {
    const postgres = await upPostgres();
    const broker = await serve(postgres.url);
    const files = filesOf(broker);
    const [bill, unused] = [await files.put('bill.pdf', PDF), await files.put('other.pdf', PDF)];
    const photo = (await filesOf(broker, broker.adminKey).post('photo.png', PNG)).body;
    await archived(broker, await answered(broker, FILE, { attachments: [bill.id] }, { value: photo }));
    const client = new pg.Client(postgres.url);
    await client.connect();
    onTestFinished(() => client.end());
    // The files can be listed and deleted, as if the database went down only between those steps.
    const rename = (from, to) =>
      client.query(`alter table "${broker.env.ASKWIRE_NAMESPACE}".${from} rename to ${to}`);
    await rename('question_records', 'away');
    broker.skip(2 * DAY);
    await broker.restart();
    await expect.poll(() => broker.logs.join()).toContain('deleting unused files');
    await broker.restart(() => rename('away', 'question_records'));
    await expect
      .poll(() => Promise.all([bill, photo, unused].map(filesOf(broker).status)))
      .toEqual([200, 200, 404]);
  });

  test.skipIf(!dovecotPath)('a late mail waits for it, and holds up no other', async () => {
    const [postgres, dovecot, mail] = await Promise.all([
      upPostgres(),
      startDovecot(dovecotPath),
      startMailStandIn(),
    ]);
    onTestFinished(() => Promise.all([dovecot.stop(), mail.close()]));
    const broker = await serve(postgres.url, {
      env: { ...mail.env, IMAP_URL: dovecot.urlFor('ask', 'INBOX') },
    });
    const ask = async (to) => {
      const { id } = await broker.ask(confirm, { to: `email:${to}` });
      await broker.delivered(id);
      return {
        id,
        reply: async (text) =>
          dovecot.deliver(
            'ask',
            await replyTo(
              mail.messages.find((each) => each.to === to),
              { text },
            ),
          ),
      };
    };
    const [old, open] = [await ask('ann@example.com'), await ask('bob@example.com')];
    await old.reply('yes');
    await archived(broker, old.id);
    await postgres.kill();
    await old.reply('no');
    await open.reply('yes');
    expect((await broker.settled(open.id)).answer.value).toBe(true);

    await broker.restart(() => postgres.restart());
    const ignored = async ({ id }) => (await broker.history(id)).filter(({ type }) => type === 'reply.late');
    await expect.poll(() => ignored(old)).toHaveLength(1);
    expect(await ignored(open)).toEqual([]);
  });
});

test('a SQLite file that cannot be opened stops no asking or answering', async () => {
  const broker = await serve(`sqlite:${import.meta.filename}/askwire.sqlite`);
  expect((await broker.get(await answered(broker))).status).toBe('answered');
  expect((await broker.admin.get('/api/stats')).status).toBe(503);
});
