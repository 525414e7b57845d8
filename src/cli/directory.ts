import { type Command, InvalidArgumentError, Option } from 'commander';
import { MODES } from '../model/modes.js';
import type { Group, Person, PersonBody, QuietHours } from '../protocol/directory.js';
import type { Workflow } from '../protocol/workflows.js';
import { connect, nullIfMissing } from './client.js';
import { clientCommand } from './options.js';
import { type JsonOption, notify, report } from './output.js';
import { addRemovePerson } from './remove-person.js';
import { addResourceCommands } from './resource-commands.js';

export function addDirectory(program: Command): void {
  addPeople(program);
  addGroups(program);
  addResourceCommands<Workflow>(program, {
    one: 'workflow',
    many: 'workflows',
    summary: 'list, show and remove the workflows that apply has stored',
    example: 'weekly-review',
    of: ({ workflows }) => workflows,
    columns: { NAME: ({ name }) => name, PURPOSE: ({ purpose, description }) => purpose ?? description },
  });
}

function addPeople(program: Command): void {
  const people = addResourceCommands<Person>(program, {
    one: 'person',
    many: 'people',
    summary: 'manage people and their addresses',
    example: 'ann',
    of: (askwire) => askwire.people,
    addRemove: addRemovePerson,
    columns: {
      NAME: ({ name }) => name,
      ADDRESSES: ({ addresses }) => addresses.join(', '),
      'TIME ZONE': ({ timezone }) => timezone,
      QUIET: ({ quietHours }) => quietHours && `${quietHours.start}-${quietHours.end}`,
    },
  });
  clientCommand(
    people,
    'set <name> [addresses...]',
    'add or change a person; addresses go in order of preference',
    [
      'people set ann slack:U0123ABCD sms:+12025550123 --timezone Europe/Berlin',
      'people set ann --quiet-hours 22:00-07:00',
    ],
  )
    .alias('add')
    .option('--timezone <zone>', 'an IANA name, such as Europe/Berlin')
    .option('--locale <tag>', 'for reading their dates and numbers, such as en-GB')
    .option('--quiet-hours <from-to>', 'hold SMS during these hours, such as 22:00-07:00', quietHoursOf)
    .option('--digest <duration>', 'gather their questions for this long into one message, such as 15m')
    .option('--no-digest', 'send each question at once')
    .addOption(new Option('--mode <mode>', 'how much they want to be asked').choices(MODES))
    .option('--subject <id>', 'the account that they sign in with, as the identity provider names it')
    .option('--no-subject', 'forget that account')
    .option('--replace', 'drop whatever is not given, but for the subject')
    .action(setPerson);
  clientCommand(people, 'link <name> <channel>', 'print a one-time link that adds a chat to a person', [
    'people link ann telegram',
  ]).action(async (name: string, channel: string, options: JsonOption) => {
    const link = await connect().people.createAddressLink(name, channel);
    if (!options.json) notify(`Whoever opens this link within a day answers as ${link.name}. It works once.`);
    report(options, link, link.url);
  });
}

function quietHoursOf(text: string): QuietHours {
  const [, start, end] = /^\s*(\d+:\d+)\s*[-–]\s*(\d+:\d+)\s*$/.exec(text) ?? [];
  if (start && end) return { start, end };
  throw new InvalidArgumentError('Write it as 22:00-07:00.');
}

type PersonOptions = JsonOption &
  Omit<PersonBody, 'addresses' | 'subject' | 'digest'> & {
    replace?: boolean;
    digest?: string | false;
    subject?: string | false;
  };

async function setPerson(
  name: string,
  addresses: string[],
  { json, replace, subject, digest, ...given }: PersonOptions,
): Promise<void> {
  const { people } = connect();
  const stored = replace ? null : await people.get(name).catch(nullIfMissing);
  const { name: _, ...kept } = stored ?? { name, addresses };
  const person = await people.put(name, {
    ...kept,
    ...given,
    ...(addresses.length > 0 && { addresses }),
    ...(digest !== undefined && { digest: digest || undefined }),
    subject: subject === false ? null : subject,
    issuer: undefined,
  });
  report(
    { json },
    person,
    `Stored the person ${person.name}: ${person.addresses.join(', ') || 'no addresses'}.`,
  );
}

function addGroups(program: Command): void {
  const groups = addResourceCommands<Group>(program, {
    one: 'group',
    many: 'groups',
    summary: 'manage groups of people',
    example: 'on-call',
    of: (askwire) => askwire.groups,
    columns: { NAME: ({ name }) => name, MEMBERS: ({ members }) => members.join(', ') },
  });
  clientCommand(
    groups,
    'set <name> <members...>',
    'make a group of exactly these people, groups or addresses',
    ["groups set on-call ann bo 'slack:#ops'"],
  ).action(async (name: string, members: string[], options: JsonOption) => {
    const group = await connect().groups.put(name, { members });
    report(options, group, `Stored the group ${group.name}: ${group.members.join(', ')}.`);
  });
}
