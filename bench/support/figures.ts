export function percentile(values: number[], rank: number): number {
  return values.toSorted((left, right) => left - right)[Math.ceil(rank * values.length) - 1] ?? Number.NaN;
}

export function median(values: number[]): number {
  return percentile(values, 0.5);
}

/** Three significant digits, or a whole number. */
export function figure(value: number): string {
  if (!Number.isFinite(value)) return 'unknown';
  return value >= 100 ? Math.round(value).toLocaleString('en') : value.toPrecision(3);
}

export function megabytes(bytes: number): string {
  return `${figure(bytes / 1e6)} MB`;
}

/** Prints a Markdown table. The first row is its head. */
export function printTable(rows: string[][]): void {
  const widths = (rows[0] ?? []).map((_, column) => Math.max(...rows.map((row) => row[column]?.length ?? 0)));
  const lines = rows.toSpliced(
    1,
    0,
    widths.map((width) => '-'.repeat(width)),
  );
  for (const row of lines)
    console.log(`| ${widths.map((width, column) => (row[column] ?? '').padEnd(width)).join(' | ')} |`);
  console.log();
}

/** A miss does not fail the run, since a busy machine can cause one. */
export function printTarget(
  what: string,
  value: number,
  bound: 'at least' | 'at most',
  target: number,
): void {
  const isMet = bound === 'at least' ? value >= target : value <= target;
  const verdict = Number.isNaN(value) ? 'not measured' : isMet ? 'met' : 'MISSED';
  console.log(`- ${what}: ${figure(value)} (target ${bound} ${target.toLocaleString('en')}: ${verdict})`);
}

export async function millisecondsFor(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** Runs `work` for each index below `count`, `atOnce` at a time. */
export async function repeat(
  count: number,
  atOnce: number,
  work: (index: number) => Promise<unknown>,
): Promise<void> {
  let next = 0;
  const lane = async (): Promise<void> => {
    while (next < count) await work(next++);
  };
  await Promise.all(Array.from({ length: atOnce }, lane));
}

/** Runs `work` again and again until the time is up, `atOnce` at a time, and returns each result. */
export async function repeatFor<T>(
  milliseconds: number,
  atOnce: number,
  work: () => Promise<T>,
): Promise<T[]> {
  const end = performance.now() + milliseconds;
  const results: T[] = [];
  await repeat(atOnce, atOnce, async () => {
    while (performance.now() < end) results.push(await work());
  });
  return results;
}
