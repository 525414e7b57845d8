import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, onTestFinished, test } from 'vitest';
import { isTwilios } from '../../channels/sms/media.js';
import { download } from '../../src/channel/download.js';
import { startMailStandIn } from '../../src/sandbox/stand-ins/mail/index.js';
import { replyTo, startEmail } from '../email/support.js';
import { inputsOf, startWorld, wordsOf } from '../slack/support.js';
import { startSms } from '../sms/support.js';
import { startBroker } from '../support/broker.js';
import { useDatabases } from '../support/database.js';
import { startTelegram } from '../telegram/support.js';
import { CLAIM, CONFIRM, FILE, filesOf, PAGE, PDF, PNG, sha256 } from './support.js';

const databases = useDatabases();
const withDatabase = async () => ({ ASKWIRE_DATABASE_URL: await databases.url('sqlite') });
const photo = { name: 'photo.png', type: 'image/png', content: PNG };
const bill = { name: 'Reçu 1.pdf', type: 'application/pdf', content: PDF };
const isPhoto = { type: 'image/png', sha256: sha256(PNG) };
const isBill = { name: bill.name, type: bill.type, sha256: sha256(PDF) };

async function attach(broker, ...files) {
  const stored = await Promise.all(files.map(({ name, content }) => filesOf(broker).put(name, content)));
  return { attachments: stored.map(({ id }) => id) };
}

/** A server that notes each request. */
async function serve(handle = (_req, res) => res.end(PNG)) {
  const seen = [];
  const server = createServer((req, res) => {
    seen.push(req.headers);
    handle(req, res);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}`, seen };
}

describe('a download', () => {
  test('follows only redirects that are allowed, and takes no credentials along', async () => {
    const cdn = await serve();
    const api = await serve((_req, res) => res.writeHead(307, { location: cdn.url }).end());
    const from = (...origins) =>
      download(
        { url: api.url, headers: { authorization: 'x' }, allows: ({ origin }) => origins.includes(origin) },
        1000,
      );
    await expect(from(api.url)).rejects.toThrow("not the provider's own");
    expect(cdn.seen).toEqual([]);
    expect(await from(api.url, cdn.url)).toEqual(PNG);
    expect([api.seen[0].authorization, cdn.seen[0].authorization]).toEqual(['x', undefined]);
  });

  test('stops at the limit, though the body has no end', async () => {
    const { url } = await serve((_req, res) => res.write(Buffer.alloc(1001)));
    expect(await download({ url, allows: () => true }, 1000)).toBeNull();
  });

  test.each([
    ['https://api.twilio.com/a', true],
    ['https://mms.twiliocdn.com/a', true],
    ['https://s3-external-1.amazonaws.com/media.twiliocdn.com/a', true],
    ['https://s3-external-1.amazonaws.com/media.twiliocdn.com/../other/a', false],
    ['http://api.twilio.com/a', false],
    ['https://api.twilio.com.example/a', false],
  ])("knows whether %s is Twilio's", (url, is) => expect(isTwilios(new URL(url))).toBe(is));
});

describe('by text', async () => {
  const { broker, phone, outcome, stop } = await startSms(await withDatabase());
  afterAll(stop);

  test('an attachment is a link', async () => {
    const { body } = await phone().ask(CONFIRM, await attach(broker, bill));
    expect(Buffer.from(await (await fetch(/http\S+\/f\/\S+/.exec(body)[0])).arrayBuffer())).toEqual(PDF);
  });

  test('a picture answers, words do not, and a late one is told so', async () => {
    const ann = phone();
    const asked = await ann.ask(FILE);
    expect(asked.body).toMatch(/uploaded here: http\S+\/a\//);
    expect(await ann.say('on its way')).toContain('No file has arrived.');
    expect(await ann.say('', { media: [photo, photo] })).toContain('Send just one.');
    expect(await ann.say('From lunch', { media: [photo] })).toContain('file.png');
    expect((await broker.get(asked.id)).answer).toMatchObject({ value: isPhoto, comment: 'From lunch' });
    expect(await ann.say('', { media: [photo] })).toContain('nswered');
  });

  test('with two questions open, a picture needs a code, and never answers a confirm', async () => {
    const ann = phone();
    const [confirm, file] = [await ann.ask(CONFIRM), await ann.ask(FILE)];
    expect(await ann.say('', { media: [photo] })).toContain("with its question's code");
    expect(await ann.say(`${confirm.code} yes`, { media: [photo] })).toContain('is not read');
    await ann.say(file.code, { media: [photo] });
    expect([await outcome(confirm), await outcome(file)]).toMatchObject(['pending', isPhoto]);
  });

  test('in a form, a picture counts only at its own step, and once if it is delivered twice', async () => {
    const ann = phone();
    const asked = await ann.ask(CLAIM);
    expect(await ann.say('12', { media: [photo] })).toContain('No file is asked for here.');
    await ann.say('12');
    expect(await ann.say('', { media: [{ ...photo, content: PAGE }] })).toContain('Send a picture or PDF.');
    expect(await ann.say('back', { media: [photo], sid: 'MM1' })).toContain('file.png');
    expect(await ann.say('back', { media: [photo], sid: 'MM1' })).toBeNull();
    await ann.say('yes');
    expect(await outcome(asked)).toMatchObject({ amount: 12, receipt: isPhoto });
  });

  test.each([
    ['Auto-reply: we are closed', 'image/png'],
    ['Liked an image', 'image/png'],
    ['', 'image/gif'],
    ['', 'text/plain'],
  ])('what comes with %j as %s is no answer', async (words, type) => {
    const ann = phone();
    const asked = await ann.ask(FILE);
    expect(await ann.say(words, { media: [{ ...photo, type }] })).toContain(asked.code);
    expect(await outcome(asked)).toBe('pending');
  });

  test("nothing is fetched from a host that is not Twilio's", async () => {
    const other = await serve();
    const ann = phone();
    const asked = await ann.ask(FILE);
    expect(await ann.say('', { media: [photo], fields: { MediaUrl0: other.url } })).toContain(
      'could not be stored',
    );
    expect([other.seen, await outcome(asked)]).toEqual([[], 'pending']);
  });
});

describe('on Telegram', async () => {
  const { telegram, broker, chats, ask, told, outcome, newUser, newGroup, shownIn } = await startTelegram(
    await withDatabase(),
  );

  test('attachments come before the question, which links to them', async () => {
    const ann = newUser();
    const { message } = await ask(ann, CONFIRM, await attach(broker, photo, bill));
    const [picture, document] = shownIn(ann);
    expect([picture.file, document.file]).toMatchObject([
      { as: 'photo' },
      { as: 'document', name: expect.stringMatching(/^Reçu ?1.pdf$/) },
    ]);
    expect(chats.files.get(document.file.id)).toEqual(PDF);
    expect(message.text).toContain('Attached: Reçu 1.pdf');
  });

  test('a photo that is refused goes as a document, and the question goes out even if that is', async () => {
    onTestFinished(() => telegram.setFaults(null));
    const kinds = async (refused) => {
      const ann = newUser();
      telegram.setFaults((method) => (refused.test(method) ? { status: 400 } : undefined));
      await ask(ann, CONFIRM, await attach(broker, photo));
      return shownIn(ann).map(({ file }) => file?.as ?? 'text');
    };
    expect(await kinds(/Photo/)).toEqual(['document', 'text']);
    expect(await kinds(/Photo|Document/)).toEqual(['text']);
  });

  test('a document answers, and an album, an animation or a file over the limit does not', async () => {
    const ann = newUser();
    const asked = await ask(ann, { ...FILE, validation: { maxBytes: 100 } });
    const send = async (writing) => (await told(ann, () => telegram.write(ann, '', writing))).text;
    expect(await send({ file: photo, fields: { media_group_id: '1' } })).toContain('Send just one.');
    expect(await send({ file: bill, fields: { animation: {} } })).toContain('nothing was recorded');
    expect(await send({ file: { ...bill, content: Buffer.alloc(101) } })).toContain('over 100 bytes');
    expect(await send({ file: bill })).toContain(bill.name);
    expect(await send({ file: photo, fields: { edit_date: 1 } })).toContain('An edit changes no answer');
    expect(await outcome(asked)).toMatchObject(isBill);
  });

  test('in a group, a photo answers only as a reply to the question', async () => {
    const [group, ann] = [newGroup(), newUser()];
    const asked = await ask(group, FILE);
    await telegram.write(ann, '', { chat: group, file: photo });
    expect(await outcome(asked)).toBe('pending');
    await telegram.write(ann, '', { under: asked.message, file: photo });
    expect(await outcome(asked)).toMatchObject(isPhoto);
  });
});

describe('on Slack', async () => {
  const { slack, broker, ask, ann, answerOf, told, stop } = await startWorld({}, await withDatabase());
  afterAll(stop);

  test("attachments are shared in the question's thread, and have a button each", async () => {
    const { message } = await ask(CONFIRM, await attach(broker, bill));
    const shared = () => slack.messages.find(({ files }) => files);
    await expect.poll(shared).toMatchObject({ threadTs: message.ts, files: [{ name: bill.name }] });
    expect(slack.files.byId.get(shared().files[0].id).content).toEqual(PDF);
    const [button] = message.blocks.find(({ block_id }) => block_id === 'files').elements;
    expect((await fetch(button.url)).status).toBe(200);
    expect(await ann.press(message, button.action_id)).toMatchObject({ ok: true });
  });

  test('a file in the thread answers', async () => {
    const { id, message } = await ask(FILE);
    await ann.type('Here', message, [bill]);
    expect(await answerOf(id)).toMatchObject({ value: isBill, comment: 'Here' });
  });

  test('a modal takes a file, and says why it refuses one', async () => {
    const { id, message } = await ask(CLAIM);
    await ann.press(message, 'open');
    await expect.poll(() => inputsOf(slack.modals.get(ann.id)?.view ?? { blocks: [] }).length).toBe(3);
    await ann.enter('modal', 'Amount', '12');
    await ann.enter('modal', 'Receipt', slack.files.add({ ...photo, content: PAGE }));
    await ann.submit();
    expect(slack.modals.get(ann.id).errors).toEqual({
      'field:receipt': expect.stringContaining('Send a picture or PDF.'),
    });
    await ann.enter('modal', 'Receipt', slack.files.add(bill));
    await ann.submit();
    expect((await answerOf(id)).value).toMatchObject({ amount: 12, receipt: isBill });
  });

  test("a file that is kept elsewhere is not fetched with the app's token", async () => {
    const other = await serve();
    const { message } = await ask(FILE);
    const event = {
      type: 'message',
      subtype: 'file_share',
      channel_type: 'im',
      channel: message.channel,
      user: ann.id,
    };
    const notice = await told(ann, () =>
      ann.sendEvent({
        ...event,
        ts: `${Date.now() / 1000 + 1}`,
        thread_ts: message.ts,
        files: [{ url_private: other.url }],
      }),
    );
    expect([wordsOf(notice), other.seen]).toEqual([expect.stringContaining('could not be stored'), []]);
  });

  test("without the scopes, the question goes out, and Slack's sign-in page is not taken for the file", async () => {
    const world = await startWorld({ scopes: ['chat:write', 'im:history'] }, await withDatabase());
    onTestFinished(world.stop);
    const { id, message } = await world.ask(FILE, await attach(world.broker, bill));
    expect(wordsOf(await world.told(world.ann, () => world.ann.type('', message, [bill])))).toContain(
      'could not be stored',
    );
    expect(await world.statusOf(id)).toBe('pending');
  });
});

describe('by mail', async () => {
  const { mail, broker, ask, post, received } = await startEmail(await withDatabase());

  test('attachments are attached and linked, and a page is not attached as one', async () => {
    const { message } = await ask(CONFIRM, await attach(broker, bill, { name: '<b>.html', content: PAGE }));
    expect(message.attachments).toMatchObject([{ name: bill.name, size: PDF.length }, { name: '<b>.html' }]);
    expect(message.text).toMatch(/Attached: Reçu 1.pdf \(\d+ bytes\)\nhttp\S+\/f\//);
    expect(message.html).toContain('Attached: &lt;b&gt;.html');
  });

  test('a server that refuses the size gets the mail with links alone', async () => {
    const small = await startMailStandIn({ largestMail: 50_000 });
    const other = await startBroker({ env: { ...small.env, ...(await withDatabase()) } });
    onTestFinished(() => other.stop().then(small.close));
    await other.ask(CONFIRM, {
      to: 'email:ann@example.com',
      ...(await attach(other, { name: 'a.bin', content: Buffer.alloc(60_000) })),
    });
    await expect
      .poll(() => small.messages)
      .toMatchObject([{ attachments: [], text: expect.stringContaining('a.bin') }]);
  });

  test.each(['', 'Here it is.'])('an attachment answers, with the words %j', async (words) => {
    const { id, message } = await ask(FILE);
    await mail.reply(message.id, words, [{ ...photo, name: 'logo.png' }, bill]);
    const { answer } = await broker.get(id);
    expect([answer.value, answer.comment ?? '']).toMatchObject([isBill, words]);
  });

  test("a signature's picture and the question's own file are no answer", async () => {
    const { id, to, message } = await ask(FILE, await attach(broker, bill));
    const attachments = [
      { filename: 'image.png', cid: 'a', content: PNG },
      { filename: bill.name, content: PDF },
    ];
    await post(await replyTo(message, { html: '<p>I do not have it</p><img src="cid:a">', attachments }));
    expect((await received(to, 2)).text).toContain('No file has arrived.');
    expect((await broker.get(id)).status).toBe('pending');
  });

  const picture = (filename, kB, cid = 'a') => ({
    filename,
    cid,
    content: Buffer.concat([PNG, Buffer.alloc(kB * 1024)]),
  });
  const showing = (words, part) => ({ html: `<p>${words}</p><img src="cid:a">`, attachments: [part] });

  test.each([
    picture('image.png', 300),
    picture('PastedGraphic-1.tiff', 300),
    picture('image0.jpeg', 80),
    picture('email-banner.png', 80, null),
  ])('$filename may be a signature, so it is no answer, and they are told', async (part) => {
    const { id, to, message } = await ask(FILE);
    await post(await replyTo(message, showing('I do not have it', part)));
    await post(await replyTo(message, showing('', part)));
    expect((await received(to, 3)).text).toContain('may be part of a signature');
    expect((await broker.get(id)).status).toBe('pending');
  });

  test.each([
    [picture('image0.jpeg', 300), FILE],
    [picture('1000012345.jpg', 300), FILE],
    [picture('logout.png', 1, null), FILE],
    [picture('logo.png', 1, null), { ...FILE, prompt: 'Send your logo' }],
    [{ filename: 'catalogo.pdf', content: PDF }, FILE],
  ])('$filename answers', async (part, request) => {
    const { id, message } = await ask(request);
    await post(await replyTo(message, showing('Here', part)));
    expect((await broker.get(id)).answer.value.name).toBe(part.filename);
  });

  test('a form does not go without a pasted picture, unless its field is skipped', async () => {
    const [amount, receipt] = CLAIM.fields;
    const fields = [amount, { ...receipt, validation: { required: false } }];
    const { id, to, message } = await ask({ ...CLAIM, fields });
    await post(await replyTo(message, showing('Amount: 12', picture('image001.png', 80))));
    expect((await received(to, 2)).text).toMatch(/may be part of a signature.*http\S+\/a\//s);
    await post(await replyTo(message, showing('Amount: 12<br>Receipt: skip', picture('image001.png', 80))));
    expect((await broker.get(id)).answer.value).toEqual({ amount: 12, receipt: null });
  });

  test("a form's file and its lines may come in one mail or two", async () => {
    const [one, two] = [await ask(CLAIM), await ask(CLAIM)];
    await mail.reply(one.message.id, 'Amount: 12\nReceipt: attached', [bill]);
    await mail.reply(two.message.id, '', [bill]);
    await mail.reply(two.message.id, 'Amount: 12');
    for (const { id } of [one, two])
      expect((await broker.get(id)).answer.value).toMatchObject({ amount: 12, receipt: isBill });
  });
});

test('with the database down, other questions go on, and whoever sends a file is told', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'askwire-down-'));
  // A folder cannot be opened as a database.
  const { broker, phone, outcome, stop } = await startSms({ ASKWIRE_DATABASE_URL: `sqlite:${folder}` });
  onTestFinished(() => stop().then(() => rmSync(folder, { recursive: true })));
  expect((await filesOf(broker).post('a.pdf', PDF)).status).toBe(503);
  const [ann, bob] = [phone(), phone()];
  const [file, confirm] = [await ann.ask(FILE), await bob.ask(CONFIRM)];
  expect(await ann.say('', { media: [photo] })).toContain('could not be stored');
  await bob.say('yes');
  expect([await outcome(file), await outcome(confirm)]).toEqual(['pending', true]);
});
