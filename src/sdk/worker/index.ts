export type { ResumeContext, ResumeHandler, WorkerOptions } from './options.js';
export { type ResumeWorker, startWorker } from './worker.js';
