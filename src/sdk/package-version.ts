import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { z } from 'zod';

export function packageVersion(): string {
  // By the package's own name, since the source and the build lie at different depths.
  const path = createRequire(import.meta.url).resolve('askwire/package.json');
  return z.object({ version: z.string() }).parse(JSON.parse(readFileSync(path, 'utf8'))).version;
}
