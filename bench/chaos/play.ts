import { setTimeout as sleep } from 'node:timers/promises';
import { AGENT_KEY, insist, until } from './api.js';
import { isSentToSlack } from './check.js';
import {
  type Acknowledgement,
  type Act,
  acknowledge,
  jobIdOf,
  type Story,
  storedSchema,
} from './evidence.js';
import { RESUME_QUEUE } from './fleet.js';
import { post, readerOf, TRIES } from './people.js';
import { WAYS } from './plan.js';
import { isOpen } from './providers.js';
import { requestOf } from './requests.js';
import { look, questionUrl, type World } from './world.js';

/** For conditions that cost nothing to test. */
const GLANCE_MS = 100;

/** Takes one question from its asking to its resume. What goes wrong is noted in the story. */
export async function play(world: World, story: Story): Promise<void> {
  await noting(story, async () => {
    story.id = await ask(world, story);
    const hasArrived = (): boolean =>
      story.plan.replies.every(({ way }) => WAYS[way] === null || story.copies[WAYS[way]] > 0);
    await until('its copies', () => hasArrived() || isResumed(story), GLANCE_MS);
    if (hasArrived()) await Promise.all(actsOf(world, story));
    await until('its resume', () => isResumed(story), GLANCE_MS);
    await until('its copies to close', () => isTidy(world, story));
  });
}

/** A post whose response was lost leaves a message that askwire cannot know of, until someone presses it. */
export async function pressStrays(world: World, story: Story): Promise<void> {
  const messages = world.slackMessages.get(story.plan.number) ?? [];
  const strays = messages.filter(isOpen);
  story.slack = { closed: messages.length - strays.length, strays: strays.length, leftOpen: 0 };
  if (!isResumed(story)) return;
  for (const stray of strays) {
    await until('a stray to close', async () => {
      if (isOpen(stray)) await readerOf(world, stray).press(stray, 'open');
      return !isOpen(stray);
    }).catch(() => story.slack.leftOpen++);
  }
}

async function ask({ url, resumeUrl }: World, { plan }: Story): Promise<string> {
  const jobId = jobIdOf(plan);
  const body = {
    jobId,
    request: requestOf(plan.type, plan.number),
    to: plan.replies.flatMap(({ way, by }) => (WAYS[way] ? [by] : [])),
    resume: plan.resume === 'queue' ? { queue: RESUME_QUEUE } : { url: resumeUrl },
    checkpoint: { number: plan.number },
    timeout: plan.timeout,
  };
  const asking = { key: AGENT_KEY, body, headers: { 'idempotency-key': jobId } };
  return (await insist(storedSchema, `${url}/api/questions`, asking)).id;
}

function actsOf(world: World, story: Story): Promise<void>[] {
  const { replies, withdrawAfterMs = null } = story.plan;
  const withdraw = (): Promise<Acknowledgement | null> =>
    post(`${questionUrl(world, story)}/cancel`, { key: AGENT_KEY, body: {} });
  return [
    perform(story, story.withdrawal, withdrawAfterMs, withdraw),
    ...replies.map((reply) =>
      perform(story, story.answers[reply.by], reply.afterMs, () => TRIES[reply.way](world, story, reply)),
    ),
  ];
}

/** Nobody repeats an act that was acknowledged, since that would hide its loss. */
async function perform(
  story: Story,
  act: Act | undefined,
  afterMs: number | null,
  attempt: () => Promise<Acknowledgement | null>,
): Promise<void> {
  if (!act || afterMs === null) return;
  await sleep(afterMs);
  await noting(story, () =>
    until('an acknowledgement', async () => {
      if (act.acknowledged) return true;
      act.tries += 1;
      const acknowledgement = await attempt();
      if (acknowledgement) acknowledge(act, acknowledgement);
      return acknowledgement !== null || isResumed(story);
    }),
  );
}

function isResumed({ resumes }: Story): boolean {
  return resumes.length > 0;
}

async function isTidy(world: World, story: Story): Promise<boolean> {
  const stored = await look(world, story);
  if (stored.deliveries.some(({ status }) => status === 'queued')) return false;
  const messages = world.slackMessages.get(story.plan.number) ?? [];
  return !isSentToSlack(stored) || !messages.every(isOpen);
}

async function noting({ errors }: Story, work: () => Promise<unknown>): Promise<void> {
  await work().catch((error: unknown) => errors.push(String(error)));
}
