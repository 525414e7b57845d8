// The least that Express, Lua and BullMQ can do for a cycle. It has no outbox, so a crash between the
// answer's two writes loses the resume. It batches its commands as askwire does, since any program could.

import { Queue } from 'bullmq';
import { Redis } from 'ioredis';
import { batchWrites } from '../../src/store/redis/database.js';
import { serve } from './front.js';

const ASK = `redis.call('HSET', KEYS[1], 'status', 'pending', 'question', ARGV[1])`;
const ANSWER = `
  if redis.call('HGET', KEYS[1], 'status') ~= 'pending' then return 0 end
  redis.call('HSET', KEYS[1], 'status', 'answered', 'answer', ARGV[1])
  return 1`;

const [url = '', prefix, queueName = ''] = process.argv.slice(2);
const redis = new Redis(url, { maxRetriesPerRequest: null });
const queue = new Queue(queueName, { connection: redis, prefix });
const askSha = String(await redis.script('LOAD', ASK));
const answerSha = String(await redis.script('LOAD', ANSWER));

serve({
  ask(id, question) {
    batchWrites(redis);
    return redis.evalsha(askSha, 1, `q:${id}`, JSON.stringify(question));
  },
  async answer(id, answer) {
    batchWrites(redis);
    if ((await redis.evalsha(answerSha, 1, `q:${id}`, JSON.stringify(answer))) === 0) return false;
    batchWrites(redis);
    await queue.add('resume', { questionId: id, answer }, { jobId: id, removeOnComplete: 10_000 });
    return true;
  },
});
