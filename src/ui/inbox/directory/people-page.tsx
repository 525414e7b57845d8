import type { VNode } from 'preact';
import { type Group, groupSchema, type Person, personSchema } from '../../../protocol/directory.js';
import { ReplyError } from '../../form/reply.js';
import { send } from '../api.js';
import { Dialog, useTitle } from '../parts.js';
import { hrefOf, listPlace } from '../place.js';
import { Field, listIn, textIn } from './fields.js';
import { ImportDialog } from './import-dialog.js';
import { LinkDialog } from './link-dialog.js';
import { Opens, pathFor, Section } from './section.js';

/** A moment on this browser's clock, as a `datetime-local` field holds it. */
function localTime(moment: string): string {
  const time = new Date(moment);
  return new Date(time.getTime() - time.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}

function awayIn(fields: FormData, stored: Person['away']): Person['away'] {
  const [until, to] = [textIn(fields, 'until'), textIn(fields, 'standIn')];
  if (!until && to)
    throw new ReplyError('invalid_request', 'Give the end of the absence, or clear the stand-in too.');
  if (!until) return undefined;
  const isKept = stored && localTime(stored.until) === until;
  return { until: isKept ? stored.until : new Date(until).toISOString(), to };
}

function PersonDialog({ person, onClose }: { person?: Person; onClose(): void }): VNode {
  async function run(fields: FormData): Promise<void> {
    const [start, end] = [textIn(fields, 'start'), textIn(fields, 'end')];
    await send('PUT', await pathFor('people', fields, person), {
      // What the form has no field for stays as it is.
      ...person,
      name: undefined,
      addresses: listIn(fields, 'addresses'),
      timezone: textIn(fields, 'timezone'),
      locale: textIn(fields, 'locale'),
      digest: textIn(fields, 'digest'),
      quietHours: start || end ? { start, end } : undefined,
      away: awayIn(fields, person?.away),
    });
  }
  return (
    <Dialog
      title={person ? `Edit ${person.name}` : 'Add a person'}
      action={{ label: 'Save', run }}
      onClose={onClose}
    >
      {!person && <Field label="Name" name="name" required />}
      <Field
        label="Addresses"
        name="addresses"
        type="lines"
        value={person?.addresses.join('\n')}
        hint="One on each line, the preferred first: email:ann@example.com, sms:+12025550123 or slack:U0123ABCD."
      />
      <div class="pair">
        <Field label="Time zone" name="timezone" value={person?.timezone} hint="Such as Europe/Berlin" />
        <Field label="Language" name="locale" value={person?.locale} hint="Such as en-GB or de" />
        <Field
          label="Quiet from"
          name="start"
          type="time"
          value={person?.quietHours?.start.padStart(5, '0')}
        />
        <Field label="Quiet until" name="end" type="time" value={person?.quietHours?.end.padStart(5, '0')} />
        <Field
          label="Digest"
          name="digest"
          value={person?.digest}
          hint="How long questions may wait, such as 15m"
        />
      </div>
      <Field
        label="Away until"
        name="until"
        type="datetime-local"
        value={person?.away && localTime(person.away.until)}
        hint="By this device's clock"
      />
      <Field
        label="Stand-in"
        name="standIn"
        value={person?.away?.to}
        hint="The person who gets their questions until then"
      />
    </Dialog>
  );
}

function GroupDialog({ group, onClose }: { group?: Group; onClose(): void }): VNode {
  async function run(fields: FormData): Promise<void> {
    const [every, start, timezone] = ['every', 'start', 'timezone'].map((name) => textIn(fields, name));
    if ((every || start || timezone) && !(every && start && timezone))
      throw new ReplyError(
        'invalid_request',
        'A rotation needs all three of its fields. Fill them in, or clear them.',
      );
    await send('PUT', await pathFor('groups', fields, group), {
      members: listIn(fields, 'members'),
      rotation: every && { every, start, timezone },
    });
  }
  return (
    <Dialog
      title={group ? `Edit ${group.name}` : 'Add a group'}
      action={{ label: 'Save', run }}
      onClose={onClose}
    >
      {!group && <Field label="Name" name="name" required />}
      <Field
        label="Members"
        name="members"
        type="lines"
        required
        value={group?.members.join('\n')}
        hint="People, groups or addresses, one on each line."
      />
      <Field
        label="Shift length"
        name="every"
        value={group?.rotation?.every}
        hint="Such as 1w, to ask one member at a time, in order. Leave it empty to ask them all."
      />
      <Field
        label="First shift starts"
        name="start"
        value={group?.rotation?.start}
        hint="A local time, such as 2030-01-07T09:00"
      />
      <Field
        label="Time zone"
        name="timezone"
        value={group?.rotation?.timezone}
        hint="Of the shifts, such as Europe/Berlin"
      />
    </Dialog>
  );
}

function awayNote({ away }: Person): string {
  if (!away || Date.parse(away.until) <= Date.now()) return '';
  return ` · Away until ${new Date(away.until).toLocaleString()}${away.to ? `, covered by ${away.to}` : ''}`;
}

const questionsOf = (to: string): string => hrefOf(listPlace('pending', { to }));

export function PeoplePage(): VNode {
  useTitle('People');
  return (
    <div class="column page">
      <div class="page-head">
        <div>
          <h1>People and groups</h1>
          <p class="hint">
            An agent asks them by name. A person's link opens an inbox of only their questions.
          </p>
        </div>
      </div>
      <Section
        title="People"
        list="people"
        schema={personSchema}
        empty="Nobody is registered yet."
        actions={
          <>
            <Opens label="Add a person" dialog={(onClose) => <PersonDialog onClose={onClose} />} />
            <Opens label="Import a CSV" dialog={(onClose) => <ImportDialog onClose={onClose} />} />
          </>
        }
        row={(person) => ({
          href: questionsOf(person.name),
          detail: (person.addresses.join(' · ') || 'No address') + awayNote(person),
          actions: (
            <>
              <Opens
                label="Edit"
                about={person.name}
                dialog={(onClose) => <PersonDialog {...{ person, onClose }} />}
              />
              <Opens
                label="Inbox link"
                about={`for ${person.name}`}
                dialog={(onClose) => <LinkDialog name={person.name} onClose={onClose} />}
              />
            </>
          ),
        })}
      />
      <Section
        title="Groups"
        list="groups"
        schema={groupSchema}
        empty="There is no group yet."
        actions={<Opens label="Add a group" dialog={(onClose) => <GroupDialog onClose={onClose} />} />}
        row={(group) => ({
          href: questionsOf(group.name),
          detail:
            group.members.map((each) => (each === group.onDuty ? `${each} (on duty)` : each)).join(' · ') ||
            'No member',
          actions: (
            <Opens
              label="Edit"
              about={group.name}
              dialog={(onClose) => <GroupDialog {...{ group, onClose }} />}
            />
          ),
        })}
      />
    </div>
  );
}
