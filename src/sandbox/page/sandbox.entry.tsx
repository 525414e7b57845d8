import { render, type VNode } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import { Brand } from '../../ui/icon.js';
import { Notice } from '../../ui/notice.js';
import { AgentPane } from './agent-pane.js';
import { INBOX_URL, PerformContext, performer, useView } from './backstage.js';
import { Copies } from './copies.js';
import { MailPane } from './mail-pane.js';
import { PhonePane } from './phone-pane.js';
import { ScenarioBar } from './scenario-bar.js';
import { SlackPane } from './slack-pane.js';

function App(): VNode {
  const { view, isLive } = useView();
  const [fault, setFault] = useState<string | null>(null);
  const perform = useMemo(() => performer(setFault), []);
  useEffect(() => setFault(null), [isLive]);
  const trouble = isLive ? fault : 'The sandbox has stopped. Start it again with npm start.';
  return (
    <PerformContext.Provider value={perform}>
      <header class="top">
        <h1>
          <Brand /> <span class="badge warning">Sandbox: simulated</span>
        </h1>
        <p class="hint">
          These panes are local stand-ins. The real channels write to them, and they answer as the providers
          would.
        </p>
        <a href={INBOX_URL}>Open the inbox</a>
      </header>
      <main>
        {view && <ScenarioBar {...view} />}
        {trouble && <Notice tone="danger">{trouble}</Notice>}
        {view && (
          <div class="panes">
            <Copies.Provider value={view.copies}>
              <AgentPane {...view} />
              <SlackPane {...view} />
              <PhonePane {...view} />
              <MailPane mails={view.email} />
            </Copies.Provider>
          </div>
        )}
      </main>
    </PerformContext.Provider>
  );
}

const root = document.getElementById('app');
if (root) render(<App />, root);
