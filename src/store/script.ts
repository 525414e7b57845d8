import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';

export interface Script {
  source: string;
  sha: string;
}

/** Joins files from the `lua` folder into one script. */
export function loadScript(...names: string[]): Script {
  const source = names
    .map((name) => readFileSync(new URL(`./lua/${name}.lua`, import.meta.url), 'utf8'))
    .join('\n');
  return { source, sha: createHash('sha1').update(source).digest('hex') };
}
