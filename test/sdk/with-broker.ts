import { randomUUID } from 'node:crypto';
import { afterAll, beforeAll } from 'vitest';
import { Askwire, type AskwireOptions } from '../../src/sdk/index.js';
import { startBroker, type TestBroker } from '../support/broker.js';

/** One broker for the file. Each call of the result gives clients for a job of its own. */
export function useBroker() {
  let broker: TestBroker;
  beforeAll(async () => {
    broker = await startBroker();
  });
  afterAll(() => broker.stop());

  return (options: AskwireOptions = {}) => {
    const jobId = `job/${randomUUID()} ü?`;
    const admin = new Askwire({ url: broker.url, key: broker.adminKey });
    return {
      broker,
      jobId,
      admin,
      askwire: new Askwire({ url: broker.url, key: broker.agentKey, jobId, ...options }),
      questions: async () => (await admin.questions.list({ jobId, order: 'oldest' })).data,
      /** An `onAsked` that gives these replies in turn. */
      answering:
        (...replies) =>
        ({ id, status }) =>
          status === 'pending' && admin.questions.answer(id, replies.shift()),
    };
  };
}
