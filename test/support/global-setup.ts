import { dockerAnswers, REDIS_IMAGE } from '../../src/server/embedded-redis/docker.js';
import { startRedis } from './redis.js';

interface Shared {
  url: string;
  stop(): Promise<unknown>;
}

/** Starts the Redis that the run shares, unless ASKWIRE_TEST_REDIS_URL names one. */
export default async function setup() {
  if (process.env.ASKWIRE_TEST_REDIS_URL) return;
  try {
    const shared = (await inContainer()) ?? (await startRedis({ args: ['--appendonly', 'no'] }));
    process.env.ASKWIRE_TEST_REDIS_URL = shared.url;
    return async () => void (await shared.stop());
  } catch (error) {
    // Only the tests that need Redis fail.
    process.env.ASKWIRE_TEST_REDIS_FAULT = String(error);
  }
}

async function inContainer(): Promise<Shared | null> {
  if (!(await dockerAnswers(process.env))) return null;
  try {
    const { GenericContainer, Wait } = await import('testcontainers');
    const container = await new GenericContainer(REDIS_IMAGE)
      .withExposedPorts(6379)
      .withWaitStrategy(Wait.forLogMessage('Ready to accept connections'))
      .start();
    return {
      url: `redis://${container.getHost()}:${container.getMappedPort(6379)}`,
      stop: () => container.stop(),
    };
  } catch (error) {
    console.error(`Docker could not start ${REDIS_IMAGE}, so a local Redis is used: ${error}`);
    return null;
  }
}
