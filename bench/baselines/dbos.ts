// A DBOS workflow that waits for a message. It resumes in this process, and says so on standard output.

import { createRequire } from 'node:module';
import { join } from 'node:path';
import { serve } from './front.js';

type Workflow = (id: string, question: unknown) => Promise<unknown>;

/** The little that is used of a package that is not installed when this is compiled. */
interface Dbos {
  setConfig(config: object): void;
  launch(): Promise<void>;
  registerWorkflow(workflow: Workflow, config: { name: string }): Workflow;
  startWorkflow(workflow: Workflow, params: { workflowID: string }): Workflow;
  send(workflowId: string, message: unknown, topic: string): Promise<void>;
  recv(topic: string, timeoutSeconds: number): Promise<unknown>;
}

const [folder = '', systemDatabaseUrl, poolSize] = process.argv.slice(2);
const { DBOS }: { DBOS: Dbos } = createRequire(join(folder, 'package.json'))('@dbos-inc/dbos-sdk');

const waitForAnswer = DBOS.registerWorkflow(
  async (id) => {
    const answer = await DBOS.recv('answer', 86_400);
    console.log(id);
    return answer;
  },
  { name: 'waitForAnswer' },
);
DBOS.setConfig({
  name: 'bench',
  systemDatabaseUrl,
  systemDatabasePoolSize: Number(poolSize),
  logLevel: 'error',
});
await DBOS.launch();

serve({
  ask: (id, question) => DBOS.startWorkflow(waitForAnswer, { workflowID: id })(id, question),
  answer: (id, answer) => DBOS.send(id, answer, 'answer').then(() => true),
});
