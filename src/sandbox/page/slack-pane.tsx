import type { VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { ADDRESSES, PERSON } from '../cast.js';
import type { SlackMessageView, SlackModalView, View } from '../view.js';
import { usePerform } from './backstage.js';
import { Unsent } from './copies.js';
import { SlackText } from './mrkdwn.js';
import { Composer, Log, Pane, RealChannel, useApps } from './pane.js';
import { SlackBlocks } from './slack-blocks.js';
import { TeamsChat } from './teams-chat.js';

const APP = 'U0ASKWIRE';

export function SlackPane({ slack, teams }: Pick<View, 'slack' | 'teams'>): VNode {
  const perform = usePerform();
  const question = slack?.messages.findLast(
    ({ user, blocks, visibleTo }) => user === APP && blocks.length > 0 && !visibleTo,
  );
  const under = question && { channel: question.channel, ts: question.ts };
  const { app, apps } = useApps('Slack', 'Teams');
  const place = !under || under.channel.startsWith('D') ? 'Direct message' : `Channel ${under.channel}`;
  return (
    <Pane name="slack" title={app} subtitle={app === 'Slack' ? place : 'Chat'} apps={apps}>
      {!(app === 'Slack' ? slack : teams) && <RealChannel />}
      <Unsent channel={app.toLowerCase()} />
      {teams && <TeamsChat messages={teams} isShown={app === 'Teams'} />}
      {slack && (
        <>
          {app === 'Slack' && (
            <Log label="Slack messages" newest={slack.messages.at(-1)?.ts}>
              {slack.messages.length === 0 && <p class="empty">No messages yet.</p>}
              {slack.messages.map((message) => (
                <Message key={message.ts} message={message} />
              ))}
            </Log>
          )}
          <Composer
            label="Reply in the thread"
            isHidden={app !== 'Slack'}
            onSend={(text) => perform({ do: 'type', text, under })}
          />
          {slack.modal && <Modal key={slack.modal.id} modal={slack.modal} />}
        </>
      )}
    </Pane>
  );
}

function Message({
  message: { channel, ts, user, text, blocks, threadTs, visibleTo, entries },
}: {
  message: SlackMessageView;
}): VNode {
  const name = { [APP]: 'askwire', [ADDRESSES.slack]: PERSON }[user] ?? user;
  const where = channel.startsWith('D') ? `With ${channel.slice(1)}` : `In ${channel}`;
  const remark = visibleTo ? 'Only visible to you' : threadTs && 'In the thread';
  return (
    <article class="slack-message">
      <span class={`avatar ${user === APP ? 'avatar-app' : ''}`} aria-hidden="true">
        {user === APP ? '?' : name[0]}
      </span>
      <div>
        <p class="sender">
          <strong>{name}</strong> {user === APP && <span class="badge">App</span>}{' '}
          <span class="hint">
            {[channel !== `D${ADDRESSES.slack}` && where, remark].filter(Boolean).join(' · ')}
          </span>
        </p>
        {blocks.length > 0 ? (
          <SlackBlocks blocks={blocks} surface={{ channel, ts }} entries={entries} />
        ) : (
          <p class="block">
            <SlackText type="mrkdwn" text={text} />
          </p>
        )}
      </div>
    </article>
  );
}

function Modal({ modal: { view, entries, errors } }: { modal: SlackModalView }): VNode {
  const perform = usePerform();
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => {
    const opener = document.activeElement;
    dialog.current?.showModal();
    return () => {
      if (opener instanceof HTMLElement) opener.focus();
    };
  }, []);
  const on = (act: 'submit' | 'close') => (event: Event) => {
    event.preventDefault();
    void perform({ do: act });
  };
  return (
    <dialog class="slack-modal card" ref={dialog} aria-labelledby="modal-title" onCancel={on('close')}>
      <form class="stack" onSubmit={on('submit')}>
        <h2 id="modal-title">
          {view.title.text} <span class="badge">Simulated Slack</span>
        </h2>
        <SlackBlocks blocks={view.blocks} surface="modal" entries={entries} errors={errors} />
        <div class="row">
          <button type="button" class="button" onClick={on('close')}>
            {view.close?.text ?? 'Close'}
          </button>
          {view.submit && (
            <button type="submit" class="button slack-primary">
              {view.submit.text}
            </button>
          )}
        </div>
      </form>
    </dialog>
  );
}
