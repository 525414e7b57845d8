import { randomUUID } from 'node:crypto';
import { afterAll, beforeAll } from 'vitest';
import { Askwire } from '../../src/sdk/index.js';
import { startBroker, type TestBroker } from '../support/broker.js';

/** One broker for the file. Each call of the result is a job whose person gives these replies in turn. */
export function usePerson() {
  let broker: TestBroker;
  beforeAll(async () => {
    broker = await startBroker();
  });
  afterAll(() => broker.stop());

  return (...replies) => {
    const asked = [];
    const admin = new Askwire({ url: broker.url, key: broker.adminKey });
    const onAsked = async (question) => {
      if (question.status !== 'pending') return;
      asked.push(question);
      const next = typeof replies[0] === 'function' ? replies[0](question) : replies.shift();
      if (next) await admin.questions.answer(question.id, next);
    };
    const askwire = new Askwire({ url: broker.url, key: broker.agentKey });
    return { broker, admin, askwire, asked, options: { jobId: randomUUID(), onAsked } };
  };
}

export function shownArguments({ context }) {
  return JSON.parse(/^```json\n(.*)\n```$/s.exec(context)[1]);
}
