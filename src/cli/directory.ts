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
    rareColumns: {
      AWAY: ({ away }) => (away && Date.parse(away.until) > Date.now() ? describeAway(away) : null),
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
  clientCommand(people, 'away <name> <until>', "send a person's questions to a stand-in until a time", [
    'people away ann 2030-03-18T09:00:00+01:00 --to bob',
  ])
    .option('--to <person>', 'the stand-in; without one they count as unreachable')
    .action((name: string, until: string, { json, to }: JsonOption & { to?: string }) =>
      setAway(name, { until, to }, { json }),
    );
  clientCommand(people, 'back <name>', "end a person's absence", ['people back ann']).action(
    (name: string, options: JsonOption) => setAway(name, undefined, options),
  );
  clientCommand(people, 'link <name> <channel>', 'print a one-time link that adds a chat to a person', [
    'people link ann telegram',
  ]).action(async (name: string, channel: string, options: JsonOption) => {
    const link = await connect().people.createAddressLink(name, channel);
    if (!options.json) notify(`Whoever opens this link within a day answers as ${link.name}. It works once.`);
    report(options, link, link.url);
  });
}

function describeAway({ until, to }: NonNullable<Person['away']>): string {
  return `until ${until}${to ? `, covered by ${to}` : ''}`;
}

async function setAway(name: string, away: Person['away'], options: JsonOption): Promise<void> {
  const { people } = connect();
  const { name: _, ...kept } = await people.get(name);
  const person = await people.put(name, { ...kept, away, subject: undefined, issuer: undefined });
  report(options, person, `${person.name} is ${person.away ? `away ${describeAway(person.away)}` : 'back'}.`);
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
    rareColumns: { 'ON DUTY': ({ onDuty }) => onDuty },
  });
  clientCommand(
    groups,
    'set <name> <members...>',
    'make a group of exactly these people, groups or addresses',
    [
      "groups set on-call ann bo 'slack:#ops'",
      'groups set on-call ann bo --every 1w --start 2030-01-07T09:00 --timezone Europe/Berlin',
    ],
  )
    .option('--every <duration>', 'make it a rotation, with shifts of this length')
    .option(
      '--start <time>',
      "the local time at which the first member's shift starts, such as 2030-01-07T09:00",
    )
    .option('--timezone <zone>', 'of that time, such as Europe/Berlin')
    .addOption(new Option('--no-rotation', 'ask all members again').conflicts(['every', 'start', 'timezone']))
    .action(setGroup);
}

type GroupOptions = JsonOption & Partial<NonNullable<Group['rotation']>> & { rotation: boolean };

/** A rotation keeps whatever is not given. */
async function setGroup(
  name: string,
  members: string[],
  { json, rotation: keeps, ...given }: GroupOptions,
): Promise<void> {
  const { groups } = connect();
  const stored = keeps ? await groups.get(name).catch(nullIfMissing) : null;
  const { every, start, timezone } = { ...stored?.rotation, ...given };
  const rotation = every && start && timezone ? { every, start, timezone } : undefined;
  if (!rotation && (every ?? start ?? timezone) !== undefined)
    throw new Error('A rotation needs --every, --start and --timezone.');
  const group = await groups.put(name, { members, rotation });
  const duty = group.onDuty ? ` On duty: ${group.onDuty}.` : '';
  report({ json }, group, `Stored the group ${group.name}: ${group.members.join(', ')}.${duty}`);
}
