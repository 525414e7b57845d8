#!/usr/bin/env node
import { Command } from 'commander';
import { addServe } from './serve.js';

const program = new Command('askwire').description('A question broker: agents ask, people answer.');
addServe(program);

try {
  await program.parseAsync();
} catch (error) {
  console.error(error instanceof Error ? error.message : String(error));
  process.exit(1);
}
