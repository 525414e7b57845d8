import type { AskedQuestion } from '../../protocol/questions.js';
import { type Workflow, type WorkflowBody, workflowSchema } from '../../protocol/workflows.js';
import type { Asker, PostOptions } from '../asker.js';
import { Directory } from './directory.js';

export class Workflows extends Directory<WorkflowBody, Workflow> {
  readonly #asker: Asker;

  constructor(asker: Asker) {
    super(asker.transport, '/api/workflows', workflowSchema, workflowSchema);
    this.#asker = asker;
  }

  /** Asks for the inputs that `values` lacks, without waiting. An agent key will do. */
  async start(
    name: string,
    values?: Record<string, unknown>,
    options: PostOptions = {},
  ): Promise<AskedQuestion> {
    return this.#asker.start(name, values, options);
  }
}
