import { statSync } from 'node:fs';
import { parse } from 'dotenv';
import { readTextFile } from './text-file.js';

export type Environment = Readonly<Record<string, string | undefined>>;

/** The environment, over `.env` in the working folder. `process.env` is left alone, so children inherit none of it. */
export function loadEnvironment(): Environment {
  // Python projects often have a folder of this name.
  const file = statSync('.env', { throwIfNoEntry: false })?.isFile() ? parse(readTextFile('.env')) : {};
  return { ...file, ...process.env };
}
