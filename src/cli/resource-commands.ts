import type { Command } from 'commander';
import type { Page } from '../protocol/common.js';
import type { Askwire } from '../sdk/client.js';
import { connect, gather } from './client.js';
import { clientCommand } from './options.js';
import { type Columns, inert, type JsonOption, jsonLine, print, report, reportList } from './output.js';

/** A kind of thing that is stored by name. */
export interface ResourceCommands<T> {
  one: string;
  many: string;
  summary: string;
  example: string;
  columns: Columns<T>;
  /** Each is shown only if something is in it. */
  rareColumns?: Columns<T>;
  /** In place of the plain `remove`. */
  addRemove?(parent: Command): void;
  of(askwire: Askwire): {
    list(page: { cursor?: string }): Promise<Page<T>>;
    get(name: string): Promise<T>;
    delete(name: string): Promise<void>;
  };
}

/** Adds the command for a kind, with `list`, `show` and `remove`. The caller adds the way to store one. */
export function addResourceCommands<T>(
  program: Command,
  { one, many, summary, example, columns, rareColumns = {}, of, addRemove }: ResourceCommands<T>,
): Command {
  const parent = program.command(many).description(summary);

  clientCommand(parent, 'list', `list the ${many}`, [`${many} list`]).action(async (options: JsonOption) => {
    const resource = of(connect());
    const items = await gather((cursor) => resource.list({ cursor }));
    const used = Object.entries(rareColumns).filter(([, cell]) => items.some(cell));
    reportList(options, items, { ...columns, ...Object.fromEntries(used) }, `No ${many} yet.`);
  });

  clientCommand(parent, 'show <name>', `show a ${one}`, [`${many} show ${example}`]).action(
    async (name: string, { json }: JsonOption) => {
      const item = await of(connect()).get(name);
      const { stringify } = await import('yaml');
      print(json ? jsonLine(item) : inert(stringify(item)).trimEnd());
    },
  );

  if (addRemove) addRemove(parent);
  else
    clientCommand(parent, 'remove <name>', `remove a ${one}`, [`${many} remove ${example}`])
      .aliases(['rm', 'delete'])
      .action(async (name: string, options: JsonOption) => {
        await of(connect()).delete(name);
        report(options, { name, removed: true }, `Removed the ${one} ${name}.`);
      });

  return parent;
}
