import { type StandingApproval, standingSchema } from '../../model/standing.js';
import type { Page } from '../../protocol/common.js';
import { path, type Transport } from '../transport.js';
import { getPage, type PageOptions } from './pages.js';

export class Standing {
  readonly #transport: Transport;

  constructor(transport: Transport) {
    this.#transport = transport;
  }

  /** Those in force, oldest first. Needs an admin or auditor key. */
  async list(page?: PageOptions): Promise<Page<StandingApproval>> {
    return getPage(this.#transport, standingSchema, '/api/standing', page);
  }

  /** The next question of that scope is asked again. */
  async revoke(id: string): Promise<void> {
    await this.#transport.text({ method: 'DELETE', path: path`/api/standing/${id}` });
  }
}
