const EVERY_MS = { terminal: 100, log: 5000 };

/** Reports how far a long task has come: on one line in a terminal, and now and then in a log. */
export function progress(verb: string): (done: number, total: number) => void {
  const { isTTY } = process.stderr;
  let shownAt = Number.NEGATIVE_INFINITY;
  return (done, total) => {
    const isDone = done >= total;
    if (!isDone && performance.now() - shownAt < (isTTY ? EVERY_MS.terminal : EVERY_MS.log)) return;
    shownAt = performance.now();
    process.stderr.write(`${verb} ${done} of ${total} questions${isTTY && !isDone ? '\r' : '\n'}`);
  };
}
