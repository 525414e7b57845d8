import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { ADDRESSES } from '../cast.js';
import type { MailView } from '../view.js';
import { mailUrl, usePerform } from './backstage.js';
import { Composer, Pane, RealChannel } from './pane.js';

export function MailPane({ mails }: { mails: MailView[] | null }): VNode {
  const newest = mails?.at(-1);
  const [chosenId, setChosenId] = useState<string>();
  useEffect(() => setChosenId(undefined), [newest?.id]);
  const mail = mails?.find(({ id }) => id === chosenId) ?? newest;
  return (
    <Pane name="mail" title="Mailbox" subtitle={mail?.to ?? ADDRESSES.email}>
      {!mails && <RealChannel />}
      {mails && !mail && <p class="empty">No mail yet.</p>}
      {mails && mail && (
        <>
          <select
            class="input subjects"
            aria-label="Mail"
            value={mail.id}
            onChange={({ currentTarget }) => setChosenId(currentTarget.value)}
          >
            {mails.toReversed().map(({ id, subject }) => (
              <option key={id} value={id}>
                {subject}
              </option>
            ))}
          </select>
          <OpenMail key={mail.id} mail={mail} />
        </>
      )}
    </Pane>
  );
}

function OpenMail({ mail }: { mail: MailView }): VNode {
  const perform = usePerform();
  const [suggestion, setSuggestion] = useState('');
  // The frame runs no script, so its links are followed from here. A `mailto:` fills in the reply box.
  const followLinks = ({ currentTarget }: { currentTarget: HTMLIFrameElement }): void =>
    currentTarget.contentDocument?.querySelectorAll('a').forEach((link) => {
      link.addEventListener('click', (event) => {
        event.preventDefault();
        if (link.protocol === 'mailto:')
          setSuggestion(new URL(link.href).searchParams.get('body')?.trim() ?? '');
        else window.open(link.href, '_blank', 'noreferrer');
      });
    });
  return (
    <>
      <iframe class="letter" title={mail.subject} src={mailUrl(mail.id)} onLoad={followLinks} />
      {mail.replies.map(({ text }) => (
        <p class="replied hint">You replied: {text}</p>
      ))}
      <Composer
        key={suggestion}
        label="Reply by email"
        suggestion={suggestion}
        onSend={(text) => perform({ do: 'mail', id: mail.id, text })}
      />
    </>
  );
}
