import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { inboxLinkSchema, type Person, personSchema } from '../../protocol/directory.js';
import { Notice } from '../notice.js';
import { readPages, send } from './api.js';
import { useAction, useLive } from './live.js';
import { Blank, Dialog, Failure, Loading, useTitle } from './parts.js';
import { hrefOf, listPlace } from './place.js';

function LinkDialog({ name, onClose }: { name: string; onClose(): void }): VNode {
  const path = `api/people/${encodeURIComponent(name)}/inbox-link`;
  /** Null once it is revoked. */
  const [url, setUrl] = useState<string | null>();
  const { isBusy, error, run } = useAction();
  const make = async (): Promise<void> => setUrl(inboxLinkSchema.parse(await send('POST', path)).url);
  const revoke = (): Promise<void> => send('DELETE', path).then(() => setUrl(null));
  return (
    <Dialog title={`Inbox link for ${name}`} onClose={onClose}>
      <p>
        Whoever holds the link reads and answers this person's questions. A new link replaces the one before.
      </p>
      <div class="row">
        <button type="button" class="button primary" aria-disabled={isBusy} onClick={() => run(make)}>
          Make a new link
        </button>
        <button type="button" class="button danger" aria-disabled={isBusy} onClick={() => run(revoke)}>
          Revoke the link
        </button>
      </div>
      {url && (
        <Notice tone="success">
          <label class="field">
            Copy the link now. It is shown only this once.
            <input class="input" readOnly value={url} onFocus={(event) => event.currentTarget.select()} />
          </label>
        </Notice>
      )}
      {url === null && <Notice tone="success">No link opens this inbox now.</Notice>}
      <Failure error={error} />
    </Dialog>
  );
}

function PersonRow({ person: { name, addresses }, onLink }: { person: Person; onLink(): void }): VNode {
  return (
    <li>
      <div>
        <a href={hrefOf(listPlace('pending', { to: name }))}>
          <bdi>{name}</bdi>
        </a>
        <p class="hint">{addresses.join(' · ') || 'No address'}</p>
      </div>
      <button type="button" class="button small" aria-label={`Inbox link for ${name}`} onClick={onLink}>
        Inbox link
      </button>
    </li>
  );
}

export function PeoplePage(): VNode {
  const { data: people, error } = useLive(() => readPages(personSchema, 'api/people'), []);
  const [open, setOpen] = useState<string>();
  useTitle('People');
  return (
    <div class="column page">
      <div class="page-head">
        <div>
          <h1>People</h1>
          <p class="hint">Give a person an inbox of their own, which holds only the questions put to them.</p>
        </div>
      </div>
      {!people && <Loading error={error} />}
      {people?.data.length === 0 && (
        <Blank icon="people" title="Nobody is registered yet">
          Add someone with <code>PUT /api/people/NAME</code>.
        </Blank>
      )}
      {people && people.data.length > 0 && (
        <ul class="card people">
          {people.data.map((person) => (
            <PersonRow key={person.name} person={person} onLink={() => setOpen(person.name)} />
          ))}
        </ul>
      )}
      {open && <LinkDialog name={open} onClose={() => setOpen(undefined)} />}
    </div>
  );
}
