import type { Command } from 'commander';
import type { StandingApproval } from '../model/standing.js';
import { connect, gather } from './client.js';
import { clientCommand } from './options.js';
import { type Columns, type JsonOption, report, reportList } from './output.js';

const COLUMNS: Columns<StandingApproval> = {
  ID: ({ id }) => id,
  BY: ({ by }) => by,
  KEY: ({ owner }) => owner,
  UNTIL: ({ expiresAt }) => expiresAt,
  SCOPE: ({ scope }) => scope,
};

export function addStanding(program: Command): void {
  const parent = program.command('standing').description('list and revoke what people always allow');
  clientCommand(parent, 'list', 'list the standing approvals that are in force', ['standing list']).action(
    async (options: JsonOption) => {
      const { standing } = connect();
      reportList(
        options,
        await gather((cursor) => standing.list({ cursor })),
        COLUMNS,
        'No standing approvals.',
      );
    },
  );
  clientCommand(parent, 'revoke <id>', 'end a standing approval', [
    'standing revoke q_01k2m3n4p5q6r7s8t9uv',
  ]).action(async (id: string, options: JsonOption) => {
    await connect().standing.revoke(id);
    report(options, { id, revoked: true }, `Revoked the standing approval ${id}.`);
  });
}
