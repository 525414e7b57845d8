import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';

interface PaneProps {
  name: string;
  title: string;
  subtitle: ComponentChildren;
  /** From `useApps`. */
  apps?: VNode;
  children: ComponentChildren;
}

export function Pane({ name, title, subtitle, apps, children }: PaneProps): VNode {
  return (
    <section class={`pane pane-${name}`} aria-labelledby={`${name}-title`}>
      <header>
        <h2 id={`${name}-title`}>{title}</h2>
        <p class="hint">{subtitle}</p>
        {apps}
      </header>
      {children}
    </section>
  );
}

/** A pane shows one channel at a time, the first to begin with, so that a further channel takes no further column. */
export function useApps<App extends string>(...all: [App, ...App[]]): { app: App; apps: VNode } {
  const [app, setApp] = useState(all[0]);
  const buttons = all.map((name) => (
    <button key={name} type="button" class="app" aria-pressed={name === app} onClick={() => setApp(name)}>
      {name}
    </button>
  ));
  return { app, apps: <p class="apps hint">{buttons}</p> };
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

interface Choice {
  chosen: string | undefined;
  choose(id: string): void;
}

/** Which of a pane's phones or mails shows. Each `arrival` brings up the newest, unless a reply is being typed. */
export function useChoice(
  ids: string[],
  newest: string | undefined,
  arrival: unknown,
): Choice & { onDraft(id: string): (isBegun: boolean) => void } {
  const [picked, choose] = useState(newest);
  const begun = useRef(new Map<string | undefined, boolean>());
  const chosen = ids.find((id) => id === picked) ?? newest;
  useLayoutEffect(() => choose(begun.current.get(chosen) ? chosen : newest), [arrival]);
  return { chosen, choose, onDraft: (id) => (isBegun) => void begun.current.set(id, isBegun) };
}

interface PickerProps extends Choice {
  label: string;
  options: [id: string, text: string][];
}

export function Picker({ label, options, chosen, choose }: PickerProps): VNode {
  return (
    <select
      class="input picker"
      aria-label={label}
      value={chosen}
      onChange={({ currentTarget }) => choose(currentTarget.value)}
    >
      {options.map(([id, text]) => (
        <option key={id} value={id}>
          {text}
        </option>
      ))}
    </select>
  );
}

interface ComposerProps {
  label: string;
  /** A hidden box keeps what is in it. */
  isHidden?: boolean;
  tidy?(typed: string): string;
  onDraft?(isBegun: boolean): void;
  /** In the box until the visitor types. */
  suggestion?: string;
  /** The text stays in the box unless this gives true. */
  onSend(text: string): Promise<boolean>;
}

/** A box to type a reply in. Enter sends, and Shift+Enter starts a new line. */
export function Composer({
  label,
  isHidden,
  tidy = String,
  onDraft,
  suggestion = '',
  onSend,
}: ComposerProps): VNode {
  // A reply keeps the `onSend` that it began with, or a question that came meanwhile would get it.
  const [typed, setTyped] = useState<{ text: string; send: ComposerProps['onSend'] }>();
  const [offered, setOffered] = useState(suggestion);
  const begun = typed && ![offered.trim(), ''].includes(typed.text.trim()) ? typed : undefined;
  useLayoutEffect(() => {
    setOffered(suggestion);
    if (!begun) setTyped(undefined);
  }, [suggestion]);
  useLayoutEffect(() => onDraft?.(begun !== undefined));
  const text = typed?.text ?? suggestion;
  const deliver = begun?.send ?? onSend;
  const send = async (event: Event): Promise<void> => {
    event.preventDefault();
    if (!text.trim()) return;
    setTyped(undefined);
    if (!(await deliver(text))) setTyped({ text, send: deliver });
  };
  return (
    <form class="composer" hidden={isHidden} onSubmit={send}>
      <textarea
        class="input"
        rows={1}
        aria-label={label}
        placeholder={label}
        value={text}
        onInput={({ currentTarget }) => setTyped({ text: tidy(currentTarget.value), send: deliver })}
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
  const parts = text.split(/(https?:\/\/[^\s/]+\S*?\/(?:a\/aw[0-9a-v]{39}|f\/aw[0-9a-v]{39}\/\d+))/);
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
