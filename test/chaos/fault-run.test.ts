import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { check } from '../../bench/chaos/check.js';
import type { Evidence, Story } from '../../bench/chaos/evidence.js';
import { WAYS } from '../../bench/chaos/plan.js';

const MAIN = fileURLToPath(new URL('../../dist/bench/chaos/main.js', import.meta.url));
const QUESTIONS = 300;
/** Longer than the run's own patience, so that a hang ends in its report. */
const HANG_MS = 900_000;

const folder = mkdtempSync(join(tmpdir(), 'askwire-chaos-'));
const stopping = new AbortController();
let run: { code: number; output: string };
let evidence: Evidence;

async function chaos(...args: string[]) {
  const child = spawn(process.execPath, [MAIN, ...args], { signal: stopping.signal });
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (output += chunk));
  const [code] = await once(child, 'close');
  return { code, output };
}

beforeAll(async () => {
  const file = join(folder, 'evidence.json');
  run = await chaos('--questions', `${QUESTIONS}`, '--rate', '15', '--evidence', file);
  expect(run.output).toMatch(/PASSED|FAILED/);
  evidence = JSON.parse(readFileSync(file, 'utf8'));
}, HANG_MS);

afterAll(() => {
  stopping.abort();
  rmSync(folder, { recursive: true, force: true });
});

describe('a short fault run', () => {
  test('finds no violation', () => {
    expect(check(evidence)).toEqual([]);
    expect(run.code, run.output).toBe(0);
    expect(evidence.stories.filter(({ resumes }) => resumes.length > 0)).toHaveLength(QUESTIONS);
  });

  test('suffers every kind of fault', () => {
    expect(Object.keys(evidence.faults)).toHaveLength(23);
    expect(evidence.archived).toBeGreaterThan(QUESTIONS / 2);
    expect(Object.entries(evidence.faults).filter(([, count]) => count === 0)).toEqual([]);
  });

  test('is answered in every way, and ends in every way', () => {
    const ways = evidence.stories.flatMap(({ plan, stored }) =>
      plan.replies.filter(({ by }) => by === stored[0].settledBy).map(({ way }) => way),
    );
    expect(new Set(ways)).toEqual(new Set(Object.keys(WAYS)));
    const endings = new Set(
      evidence.stories.map(({ stored: [{ status, reason }] }) => `${status} ${reason}`),
    );
    // Only chance decides whether a fault holds a copy back past its timeout.
    endings.delete('expired undeliverable');
    expect(endings).toEqual(
      new Set(['answered person', 'answered timeout', 'expired timeout', 'cancelled withdrawn']),
    );
  });

  test('refuses a size that is not a number', async () => {
    expect(await chaos('--questions', 'many')).toEqual({
      code: 1,
      output: expect.stringContaining('Give a whole number from 1'),
    });
  });
});

describe('the check catches', () => {
  const winnerOf = ({ answers, stored }: Story) => answers[stored[0].settledBy];
  const isRecorded = (story: Story) => winnerOf(story)?.acknowledged?.as === 'recorded';
  const isRace = (story: Story) => isRecorded(story) && story.plan.replies.length === 2;
  const isClosedInSlack = ({ slack }: Story) => slack.closed > 0;
  const isWithdrawn = ({ withdrawal }: Story) => withdrawal.acknowledged?.as === 'recorded';
  const isExpired = ({ stored }: Story) => stored[0].status === 'expired';
  const isTakenByEmail = ({ answers, stored }: Story) =>
    stored[0].answer?.channel === 'email' && answers[stored[0].settledBy].acknowledged;
  const rivalOf = ({ plan, stored }: Story) => plan.replies.find(({ by }) => by !== stored[0].settledBy);
  const rewrite = (story: Story, fields: object) => Object.assign(story.stored[0], fields);
  const reopen = (story: Story) =>
    rewrite(story, { status: 'pending', reason: null, answer: null, settledAt: null, settledBy: null });

  // Each plants one violation in a copy of a story from the real run.
  test.each([
    ['a question that has gone', 'question lost', isRecorded, (story) => story.stored.pop()],
    [
      'a repeated ask that made two questions',
      'question stored twice',
      isRecorded,
      ({ stored }) => stored.push({ ...stored[0], id: 'another' }),
    ],
    ['an answered question that is open again', 'answer lost', isRecorded, reopen],
    ['a withdrawn question that is open again', 'answer lost', isWithdrawn, reopen],
    [
      'an answer replaced by its rival',
      'answer lost',
      isRace,
      (story) => rewrite(story, { settledBy: rivalOf(story).by }),
    ],
    [
      'a mail that was taken while the question stayed open',
      'answer lost',
      isTakenByEmail,
      (story) => rewrite(story, { settledAt: new Date().toISOString() }),
    ],
    [
      "one person's answer in another's name",
      'answer invented',
      isRace,
      ({ stored }, rival) => (stored[0].answer.value = rival.answer.value),
    ],
    ['an answer that was never sent', 'answer invented', isRecorded, (story) => (winnerOf(story).tries = 0)],
    [
      'a tag that differs from the answer',
      'answer invented',
      isRecorded,
      (story) => rewrite(story, { response: '<input-response id="order">0.5</input-response>' }),
    ],
    [
      'a withdrawal that nobody asked for',
      'answer invented',
      isWithdrawn,
      ({ withdrawal }) => (withdrawal.tries = 0),
    ],
    [
      'an early timeout',
      'answer invented',
      isExpired,
      (story) => rewrite(story, { expiresAt: new Date().toISOString() }),
    ],
    [
      'a second resume with another outcome',
      'two outcomes',
      isRecorded,
      ({ resumes }) => resumes.push({ ...resumes[0], status: 'expired' }),
    ],
    [
      'a response that told another outcome',
      'two outcomes',
      isRecorded,
      ({ sightings }) => (sightings[0].settledBy = 'someone'),
    ],
    [
      'two outcomes in the history',
      'two outcomes',
      isRecorded,
      ({ history }) => history.push({ type: 'outcome' }),
    ],
    ['an outcome that reached no agent', 'not resumed', isRecorded, ({ resumes }) => resumes.splice(0)],
    [
      "another question's outcome",
      'not resumed',
      isRecorded,
      ({ resumes }) => (resumes[0].questionId = 'another'),
    ],
    ['a send that no provider got', 'copy not sent', isClosedInSlack, ({ copies }) => (copies.slack = 0)],
    [
      'a Slack message that kept its buttons',
      'Slack copy left open',
      isClosedInSlack,
      ({ slack }) => (slack.closed = 0),
    ],
    [
      'a stray that a press did not close',
      'Slack copy left open',
      isClosedInSlack,
      ({ slack }) => (slack.leftOpen = 1),
    ],
    ['a response that no fault excuses', 'unexpected error', isRecorded, ({ errors }) => errors.push('500')],
  ])('%s', (_name, rule, suits, plant) => {
    const story = structuredClone(evidence.stories.find(suits));
    const rulesBroken = () =>
      check({ ...evidence, crashes: [], stories: [story] }).map((found) => found.rule);
    expect(rulesBroken()).toEqual([]);
    plant(story, rivalOf(story));
    expect(rulesBroken()).toContain(rule);
  });

  test.each([
    ['a rollback that nobody logged', 'loss misreported', (rollback) => (rollback.reports = 0)],
    ['a loss logged where there was none', 'loss misreported', (rollback) => (rollback.earlyReports = 1)],
    [
      'a forgotten code that came again',
      'code sent twice',
      ({ phones: [{ texts }] }) => texts.push({ ...texts[0], prompt: 'Other?' }),
    ],
    [
      'a yes that landed on another question',
      'answer invented',
      ({ phones: [{ stored }] }) => (stored[1].status = 'answered'),
    ],
  ])('%s', (_name, rule, plant) => {
    const rollback = structuredClone(evidence.rollback);
    plant(rollback);
    expect(check({ ...evidence, stories: [], crashes: [], rollback })).toMatchObject([{ rule }]);
  });

  test('a process that ended by itself', () => {
    expect(check({ ...evidence, stories: [], crashes: ['API server ended with 1'] })).toMatchObject([
      { rule: 'process crashed' },
    ]);
  });
});
