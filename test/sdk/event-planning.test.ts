import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { describe, expect, it, onTestFinished } from 'vitest';
import { useBroker } from './with-broker.js';

const MAIN = fileURLToPath(new URL('../../dist/examples/event-planning/main.js', import.meta.url));
const SPECIALISTS = ['venue', 'budget', 'catering', 'logistics'];
const world = useBroker();

/** Runs the example as a user does: it finds the broker and its Redis through the data folder alone. */
function run(...args) {
  const { broker, admin } = world();
  const child = spawn(process.execPath, [MAIN, ...args], { env: { ASKWIRE_DATA_DIR: broker.dataDir } });
  onTestFinished(() => void child.kill('SIGKILL'));
  let output = '';
  for (const stream of [child.stdout, child.stderr]) {
    stream.on('data', (chunk) => {
      output += chunk;
    });
  }
  const jobId = () => /event-\w{8}/.exec(`${args} ${output}`)[0];
  const questions = async (status) =>
    (await admin.questions.list({ jobId: jobId(), status, order: 'oldest' })).data;
  return {
    admin,
    child,
    jobId,
    questions,
    ended: once(child, 'close').then(([code]) => ({ code, output })),
    async asked(agent) {
      await expect.poll(() => output).toContain(`${agent} asks:`);
      const pending = await questions('pending');
      expect(pending).toMatchObject([{ agent }]);
      return pending[0];
    },
  };
}

describe('the event-planning example', () => {
  it('asks nothing of a fully specified request, and explains each decision', async () => {
    const { ended, questions, admin, jobId } = run('Plan a party for 30 people on $5,000');
    const { code, output } = await ended;
    expect(code).toBe(0);
    expect(output).toContain('venue: I chose: Walled garden. It is within $2,000');
    expect(output).toContain(
      'The plan: Walled garden ($1,500), 10% reserve ($500), Buffet ($1,350), Coach ($600).',
    );
    expect(await questions()).toMatchObject(SPECIALISTS.map((agent) => ({ agent, reason: 'mode' })));
    const { data } = await admin.jobs.activity(jobId());
    expect(data.filter(({ type }) => type === 'tool-call').map(({ agent }) => agent)).toEqual(SPECIALISTS);
  });

  it.each([
    ['Help me plan a party', [3, 3, 3, 3]],
    ['Plan a party, and let me choose', [4, 4, 3, 4]],
  ])('"%s" offers %j options, and each answer reaches its specialist', async (message, counts) => {
    const { asked, admin, ended } = run(message);
    const lines = [];
    for (const [index, agent] of SPECIALISTS.entries()) {
      const { id, request } = await asked(agent);
      expect(request.options).toHaveLength(counts[index]);
      await admin.questions.answer(id, { value: request.options[2].value });
      lines.push(`${agent}: You chose: ${request.options[2].label}.`);
    }
    const { code, output } = await ended;
    expect(code).toBe(0);
    expect(output.split('\n').filter((line) => line.includes('You chose'))).toEqual(lines);
  });

  it('is killed while waiting, and goes on from an answer given meanwhile', async () => {
    const first = run('Help me plan a party');
    const { admin } = first;
    await admin.questions.answer((await first.asked('venue')).id, { value: 'loft' });
    const budget = await first.asked('budget');
    first.child.kill('SIGKILL');
    await first.ended;
    await admin.questions.answer(budget.id, { value: 'reserve-5' });

    const second = run('--job', first.jobId());
    await admin.questions.answer((await second.asked('catering')).id, { value: 'trucks' });
    await admin.questions.answer((await second.asked('logistics')).id, { value: 'coach' });
    const plan = 'The plan: Warehouse loft ($1,200), 5% reserve ($225), Food trucks ($900), Coach ($600).';
    const finished = { code: 0, output: expect.stringContaining(plan) };
    expect(await second.ended).toEqual(finished);
    expect(await second.questions()).toHaveLength(4);
    expect(await run('--job', first.jobId()).ended).toEqual(finished);
  });

  it('says what will not happen after a dismissal', async () => {
    const { asked, admin, ended } = run('Help me plan a party');
    await admin.questions.answer((await asked('venue')).id, { dismiss: true });
    expect(await ended).toEqual({ code: 0, output: expect.stringContaining('nothing will be booked') });
  });
});
