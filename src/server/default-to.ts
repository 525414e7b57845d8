import type { Core } from '../broker/core.js';
import { checkTargetCount, isAddress, parseAddress } from '../broker/directory/routing.js';
import { Refusal } from '../broker/errors.js';

const SETTING = 'ASKWIRE_DEFAULT_TO';

/** Names and webhooks are registered through a running server, so only other addresses can be checked before. */
export async function defaultToProblems(core: Core): Promise<string[]> {
  const addresses = core.defaultTo.filter((each) => isAddress(each) && !each.startsWith('webhook:'));
  const problems = await Promise.all([
    ...addresses.map((address) => refusalOf(() => parseAddress(core, address, SETTING))),
    refusalOf(() => checkTargetCount(addresses.length, SETTING)),
  ]);
  return problems.filter((problem) => problem !== null);
}

async function refusalOf(check: () => unknown): Promise<string | null> {
  try {
    await check();
    return null;
  } catch (error) {
    if (error instanceof Refusal) return error.message;
    throw error;
  }
}
