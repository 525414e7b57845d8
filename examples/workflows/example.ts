import { readFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { Askwire, AskwireError, type Question } from 'askwire';
import { parse } from 'yaml';

/** Stores the workflow, and hands the example a client that asks whoever `--to` names. */
export async function runExample(
  workflow: string,
  example: (askwire: Askwire) => Promise<void>,
): Promise<void> {
  try {
    const { values } = parseArgs({
      options: { to: { type: 'string', multiple: true }, job: { type: 'string' } },
    });
    await store(workflow);
    await example(new Askwire({ agent: workflow, to: values.to, jobId: values.job }));
  } catch (error) {
    console.error(error instanceof Error ? error.message : error);
    process.exitCode = 1;
  }
}

export function onAsked({ id }: Question): void {
  console.error(`Asked ${id}. Answer in the inbox, or with: npx askwire answer`);
}

/** What `askwire apply` does. A real agent has no admin key, and finds its workflow stored already. */
async function store(workflow: string): Promise<void> {
  const file = new URL(`../../../examples/workflows/${workflow}.yaml`, import.meta.url);
  try {
    await new Askwire({ localKey: 'admin' }).workflows.put(workflow, parse(readFileSync(file, 'utf8')));
  } catch (error) {
    if (!(error instanceof AskwireError && error.code === 'forbidden')) throw error;
  }
}
