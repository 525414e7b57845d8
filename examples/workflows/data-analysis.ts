import { readFileSync, statSync } from 'node:fs';
import type { FormValue } from 'askwire';
import { onAsked, runExample } from './example.js';

await runExample('data-analysis', async (askwire) => {
  // The column is known, so only the file and the format are asked for.
  const workflow = { workflow: 'data-analysis', values: { column: 'amount' } };
  const result = await askwire.collect(workflow, { onAsked, check });
  if (result.status !== 'answered') throw new Error(`Nothing was analysed: the form was ${result.status}.`);

  const { input_file, output_format, column } = result.value;
  console.log(render(summarise(String(input_file), String(column)), String(output_format)));
});

/** Only this program can tell whether the file exists. A message asks for that field again. */
function check({ input_file }: FormValue): { input_file: string | false } {
  const isFile = statSync(String(input_file), { throwIfNoEntry: false })?.isFile();
  return { input_file: !isFile && `There is no file ${input_file}.` };
}

/** Enough for a CSV file with no quoted cells. */
function summarise(file: string, column: string): Record<string, number> {
  const [names = [], ...rows] = readFileSync(file, 'utf8')
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split(','));
  const amounts = rows.map((row) => Number(row[names.indexOf(column)]));
  if (amounts.length === 0 || amounts.some(Number.isNaN))
    throw new Error(`${file} needs a column of numbers named "${column}".`);
  const total = amounts.reduce((sum, amount) => sum + amount, 0);
  return { rows: amounts.length, total, mean: total / amounts.length };
}

function render(summary: Record<string, number>, format: string): string {
  if (format === 'json') return JSON.stringify(summary);
  if (format === 'csv') return `${Object.keys(summary).join()}\n${Object.values(summary).join()}`;
  return Object.entries(summary)
    .map(([name, value]) => `- **${name}**: ${value}`)
    .join('\n');
}
