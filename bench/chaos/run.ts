import { setTimeout as sleep } from 'node:timers/promises';
import { historyEntrySchema } from '../../src/protocol/questions.js';
import { withCleanUp } from '../support/cleanup.js';
import { repeat } from '../support/figures.js';
import { ADMIN_KEY } from '../support/server.js';
import { listAll, until } from './api.js';
import { type Evidence, jobIdOf, type Story, storedSchema, storyOf } from './evidence.js';
import { type Fault, Faults, scheduleOf } from './faults.js';
import { planOf } from './plan.js';
import { play, pressStrays } from './play.js';
import { rollBack } from './rollback.js';
import { strain } from './strains.js';
import { questionUrl, startWorld, type World } from './world.js';

export interface Options {
  seed: number;
  questions: number;
  /** Questions asked in a second, at most. */
  rate: number;
}

/** On a slow machine this, and not the rate, sets the pace. */
const MAX_IN_FLIGHT = 400;
/** With this many questions gone wrong, asking more only delays the report. */
const MAX_TROUBLED = 50;
const PROGRESS_EVERY = 500;

export function run(options: Options, say: (line: string) => void): Promise<Evidence> {
  const { seed } = options;
  return withCleanUp(async (defer) => {
    const start = performance.now();
    const stories: Story[] = [];
    const faults = new Faults(seed);
    const world = await startWorld(defer, stories, faults);
    // One at a time, beside the questions, so that the end of one cap does not lift the next.
    let strains = Promise.resolve();
    const inflict = async (fault: Fault): Promise<void> => {
      if ('provider' in fault) return faults.arm(fault.provider, fault.trouble);
      if ('strain' in fault) {
        strains = strains.then(() => strain(world, faults, fault.strain));
        return void strains.catch(() => {});
      }
      await world.fleet.kill(fault.victim);
      faults.count(fault);
    };

    await playAll(world, stories, options, inflict, say);
    await strains;
    await Promise.all(stories.map((story) => pressStrays(world, story)));
    say('Reading everything back.');
    // What is read now has been through the disk.
    await inflict({ victim: 'Redis' });
    await inflict({ victim: 'Postgres' });
    await world.fleet.whole();
    const archived = await countArchived(world);
    await readBack(world, stories);
    say('Rolling Redis back.');
    const rollback = await rollBack(world);
    const seconds = Math.round((performance.now() - start) / 1000);
    return {
      seed,
      seconds,
      stories,
      archived,
      faults: faults.counts,
      crashes: world.fleet.crashes,
      rollback,
    };
  });
}

async function playAll(
  world: World,
  stories: Story[],
  { seed, questions, rate }: Options,
  inflict: (fault: Fault) => Promise<void>,
  say: (line: string) => void,
): Promise<void> {
  const inFlight = new Set<Promise<void>>();
  let troubled = 0;
  for (const [number, faults] of scheduleOf(seed, questions).entries()) {
    while (inFlight.size >= MAX_IN_FLIGHT) await sleep(10);
    if (troubled >= MAX_TROUBLED) break;
    const story = storyOf(planOf(seed, number));
    stories.push(story);
    const playing: Promise<void> = play(world, story).then(() => {
      inFlight.delete(playing);
      if (story.errors.length === 0) return;
      troubled += 1;
      say(`Question ${number}: ${story.errors[0]}`);
    });
    inFlight.add(playing);
    await sleep(1000 / rate);
    for (const fault of faults) await inflict(fault);
    if (stories.length % PROGRESS_EVERY === 0) say(`${stories.length} asked, ${inFlight.size} in flight.`);
  }
  await Promise.all(inFlight);
}

function countArchived({ url }: World): Promise<number> {
  return until('questions to be archived', async () => {
    const metrics = await fetch(`${url}/metrics`, { headers: { authorization: `Bearer ${ADMIN_KEY}` } })
      .then((response) => response.text())
      .catch(() => '');
    const gauge = (name: string): number =>
      Number(new RegExp(`^askwire_${name} (\\d+)`, 'm').exec(metrics)?.[1]);
    return gauge('kept_questions') - gauge('stored_questions');
  });
}

async function readBack(world: World, stories: Story[]): Promise<void> {
  const byJob = new Map(stories.map((story) => [jobIdOf(story.plan), story]));
  for (const stored of await listAll(storedSchema, `${world.url}/api/questions`))
    byJob.get(stored.jobId)?.stored.push(stored);
  await repeat(stories.length, 16, async (index) => {
    const story = stories[index];
    if (story?.stored.some(({ id }) => id === story.id))
      story.history = await listAll(historyEntrySchema, `${questionUrl(world, story)}/history`);
  });
}
