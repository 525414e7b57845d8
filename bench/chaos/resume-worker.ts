// An agent's resume worker, as a process that can be killed. It tells the run of each outcome that it handles.
import { setTimeout as sleep } from 'node:timers/promises';
import { startWorker } from '../../src/sdk/worker/index.js';

const WORK_MS = 40;
const [queue = '', reportUrl = ''] = process.argv.slice(2);

startWorker({
  queue,
  leaseMs: 6000,
  async handler(result) {
    // The pauses let a kill fall before the handler's effect, and between that and the job's completion.
    await sleep(WORK_MS);
    const response = await fetch(reportUrl, { method: 'POST', body: JSON.stringify(result) });
    if (!response.ok) throw new Error(`The report was answered with ${response.status}.`);
    await sleep(WORK_MS);
  },
});
console.log('working');
