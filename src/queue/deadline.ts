import { StoreUnavailableError } from '../store/database.js';

const DEADLINE_MS = 1800;

/**
 * Gives up on a call that outlasts its deadline: BullMQ waits for Redis to come back, and an API call must not.
 * Any failure is thrown as a `StoreUnavailableError`.
 */
export async function promptly<T>(call: Promise<T>, deadlineMs = DEADLINE_MS): Promise<T> {
  let timer: NodeJS.Timeout | undefined;
  const deadline = new Promise<never>((_, reject) => {
    timer = setTimeout(() => reject(new Error('Redis did not answer in time.')), deadlineMs);
  });
  try {
    return await Promise.race([call, deadline]);
  } catch (error) {
    throw new StoreUnavailableError(error);
  } finally {
    clearTimeout(timer);
  }
}
