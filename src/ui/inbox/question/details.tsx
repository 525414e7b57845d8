import type { ComponentChildren, VNode } from 'preact';
import type { InboxQuestion } from '../../../protocol/inbox.js';
import { Panel } from '../parts.js';

const TONES: Record<string, string> = { sent: 'accent', delivered: 'success', failed: 'danger' };

function Fact({ name, children }: { name: string; children: ComponentChildren }): VNode {
  return (
    <div>
      <dt>{name}</dt>
      <dd>{children}</dd>
    </div>
  );
}

function Sending({ to, status, error }: { to: string; status: string; error?: string }): VNode {
  return (
    <div class="sending">
      <bdi>{to}</bdi>
      <span class={`badge ${TONES[status] ?? ''}`}>{status}</span>
      {error && <p class="hint">{error}</p>}
    </div>
  );
}

/** Where the question went, and where its outcome goes. */
export function Details({
  id,
  routing,
}: {
  id: string;
  routing: NonNullable<InboxQuestion['routing']>;
}): VNode {
  const { to, deliveries, resume, response } = routing;
  return (
    <Panel title="Details">
      <dl class="details">
        <Fact name="Recipients">{to.join(', ') || 'Nobody. It is only in this inbox.'}</Fact>
        {deliveries.length > 0 && (
          <Fact name="Deliveries">
            {deliveries.map((each) => (
              <Sending {...each} to={each.person ? `${each.person} at ${each.to}` : each.to} />
            ))}
          </Fact>
        )}
        <Fact name="Resume">
          {resume ? (
            <Sending {...resume} to={resume.url ?? `Queue ${resume.queue}`} />
          ) : (
            'The agent polls or listens.'
          )}
        </Fact>
        {response && (
          <Fact name="Response">
            <code>{response}</code>
          </Fact>
        )}
        <Fact name="Id">
          <code>{id}</code>
        </Fact>
      </dl>
    </Panel>
  );
}
