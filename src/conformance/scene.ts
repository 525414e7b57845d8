import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { english } from '../messages/index.js';
import { Askwire, type Question, type RequestInput } from '../sdk/index.js';
import type { Driver, Player, Seen } from './driver.js';

const PATIENCE_MS = 20_000;
const LOOK_MS = 40;

export interface Check {
  name: string;
  /** Rejects, and says why, if the channel fails. Checks may run at the same time. */
  run(driver: Driver): Promise<void>;
}

export interface Asked {
  id: string;
  message: Seen;
}

interface Talking {
  agent?: string;
  context?: string;
  conversation?: boolean;
  replaces?: string;
  digest?: string;
}

/** One check's person, and the agent that asks them. */
export class Scene {
  readonly askwire: Askwire;

  constructor(
    readonly driver: Driver,
    readonly player: Player,
  ) {
    this.askwire = new Askwire({ url: driver.url, key: driver.adminKey });
  }

  /** Asks, and returns the question's id at once. */
  async post(request: RequestInput, more: Talking = {}): Promise<string> {
    return (await this.askwire.post(request, { jobId: randomUUID(), to: [this.player.address], ...more })).id;
  }

  /** Asks, and waits until the person has the message that holds `words`. */
  async ask(request: RequestInput, words = request.prompt, more: Talking = {}): Promise<Asked> {
    const id = await this.post(request, more);
    await this.state(id, 'the question to be sent', ({ deliveries }) =>
      deliveries.some(({ status }) => status === 'sent' || status === 'delivered'),
    );
    return { id, message: await this.sees(words) };
  }

  /** Waits for a message that holds these words, past the first `after` messages. */
  sees(words: string, after = 0): Promise<Seen> {
    return this.until(`a message with ${JSON.stringify(words)}`, () =>
      this.player
        .seen()
        .slice(after)
        .find(({ text }) => visible(text).includes(visible(words))),
    );
  }

  /** Replies, and waits to be told these words in a new message. */
  async told({ message }: Asked, reply: string, words: string): Promise<Seen> {
    const before = this.player.seen().length;
    await this.player.reply(message, reply);
    return this.sees(words, before);
  }

  /** Says yes with the button where there is one. */
  agree({ message }: Pick<Asked, 'message'>): Promise<unknown> {
    return this.player.press?.(message, english('value.yes')) ?? this.player.reply(message, 'yes');
  }

  async hasAnswer({ id }: Pick<Asked, 'id'>, value: unknown): Promise<void> {
    const { answer } = await this.state(id, 'an answer', ({ status }) => status !== 'pending');
    assert.deepEqual(answer?.value, value);
  }

  async isOpen({ id }: Pick<Asked, 'id'>): Promise<void> {
    assert.equal((await this.askwire.questions.get(id)).status, 'pending');
  }

  state(id: string, what: string, holds: (question: Question) => boolean): Promise<Question> {
    return this.until(what, async () => {
      const question = await this.askwire.questions.get(id);
      return holds(question) ? question : undefined;
    });
  }

  private async until<T>(what: string, look: () => Promise<T | undefined> | T | undefined): Promise<T> {
    const deadline = performance.now() + (this.driver.patienceMs ?? PATIENCE_MS);
    do {
      const found = await look();
      if (found !== undefined) return found;
      await sleep(LOOK_MS);
    } while (performance.now() < deadline);
    const seen = this.player.seen().map(({ text }) => text);
    return assert.fail(`Waited in vain for ${what}. The person has seen:\n${seen.join('\n---\n')}`);
  }
}

export function check(name: string, play: (scene: Scene) => Promise<void>): Check {
  return { name, run: async (driver) => play(new Scene(driver, await driver.newPlayer())) };
}

/** A channel may wrap lines, and may disarm markup with characters that take no room. */
function visible(text: string): string {
  return text.replace(/\p{Cf}/gu, '').replace(/\s+/g, ' ');
}
