import { afterAll, test } from 'vitest';
import { checksFor, type Driver } from '../../src/conformance/index.js';
import { startBroker } from '../support/broker.js';

type Provider = {
  env?: Record<string, string>;
  connect?(url: string, publicUrl: string): void;
  close?(): Promise<void>;
};

/** Starts a broker in front of a provider, and makes a test of each check. */
export async function conform(
  provider: Provider,
  { can = {}, ...driver }: Pick<Driver, 'forms' | 'newPlayer'> & { can?: Parameters<typeof checksFor>[0] },
  options: Parameters<typeof startBroker>[0] = {},
) {
  const broker = await startBroker({ env: provider.env, ...options });
  provider.connect?.(broker.url, broker.publicUrl);
  afterAll(async () => {
    await broker.stop();
    await provider.close?.();
  });
  for (const { name, run } of checksFor(can))
    test.concurrent(name, () => run({ url: broker.url, adminKey: broker.adminKey, ...driver }));
}

/** The addresses that a provider cannot reach just now. */
export function outages<Address>() {
  const down = new Set<Address>();
  const switchFor = (address: Address) => (isDown: boolean) => void down[isDown ? 'add' : 'delete'](address);
  return { down, switchFor };
}
