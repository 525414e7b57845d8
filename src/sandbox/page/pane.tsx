import type { ComponentChildren, VNode } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';

interface PaneProps {
  name: string;
  title: string;
  subtitle: string;
  children: ComponentChildren;
}

export function Pane({ name, title, subtitle, children }: PaneProps): VNode {
  return (
    <section class={`pane pane-${name}`} aria-labelledby={`${name}-title`}>
      <header>
        <h2 id={`${name}-title`}>{title}</h2>
        <p class="hint">{subtitle}</p>
      </header>
      {children}
    </section>
  );
}

export function RealChannel(): VNode {
  return (
    <p class="empty">
      This channel has real settings, so it has no stand-in, and the scripted agent does not use it.
    </p>
  );
}

interface LogProps {
  label: string;
  /** The log scrolls to its end whenever this changes. */
  newest: unknown;
  children: ComponentChildren;
}

export function Log({ label, newest, children }: LogProps): VNode {
  const log = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    log.current?.scrollTo({ top: log.current.scrollHeight });
  }, [newest]);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be reachable by keyboard
    <div class="log" role="log" aria-label={label} tabIndex={0} ref={log}>
      {children}
    </div>
  );
}

interface ComposerProps {
  label: string;
  /** In the box until the visitor types. */
  suggestion?: string;
  /** The text stays in the box unless this gives true. */
  onSend(text: string): Promise<boolean>;
}

/** A box to type a reply in. Enter sends, and Shift+Enter starts a new line. */
export function Composer({ label, suggestion = '', onSend }: ComposerProps): VNode {
  // A reply keeps the `onSend` that it began with, or a question that came meanwhile would get it.
  const [typed, setTyped] = useState<{ text: string; send: ComposerProps['onSend'] }>();
  const begun = typed?.text.trim() ? typed : undefined;
  useEffect(() => setTyped((now) => (now?.text.trim() ? now : undefined)), [suggestion]);
  const text = typed?.text ?? suggestion;
  const deliver = begun?.send ?? onSend;
  const send = async (event: Event): Promise<void> => {
    event.preventDefault();
    if (!text.trim()) return;
    setTyped(undefined);
    if (!(await deliver(text))) setTyped({ text, send: deliver });
  };
  return (
    <form class="composer" onSubmit={send}>
      <textarea
        class="input"
        rows={1}
        aria-label={label}
        placeholder={label}
        value={text}
        onInput={({ currentTarget }) => setTyped({ text: currentTarget.value, send: deliver })}
        onKeyDown={(event) => event.key === 'Enter' && !event.shiftKey && !event.isComposing && send(event)}
      />
      <button type="submit" class="button">
        Send
      </button>
    </form>
  );
}

/** Plain text, with links to this server's own pages made clickable. */
export function Linked({ text }: { text: string }): VNode {
  const parts = text.split(/(https?:\/\/[^\s/]+\S*?\/a\/aw[0-9a-v]{39})/);
  return (
    <>
      {parts.map((part, index) => (index % 2 === 0 ? part : <ExternalLink href={part}>{part}</ExternalLink>))}
    </>
  );
}

export function ExternalLink({ href, children }: { href: string; children: ComponentChildren }): VNode {
  return (
    <a href={href} target="_blank" rel="noreferrer">
      {children}
    </a>
  );
}
